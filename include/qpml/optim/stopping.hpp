// When to stop a model that has enough parameters to fit noise.
#pragma once

#include <optional>
#include <vector>

#include "qpml/optim/status.hpp"

namespace qpml::optim {

struct StoppingRule {
  double within_errors = 0;  ///< below this loss, stop once two steps gain under 25%
  double descended = 0;      ///< below this loss, stop once three steps gain under 25%
  double exact = 0;          ///< below this loss, stop
  int max_steps = 200;

  /// Why to stop, given the loss before the first step and after each since.
  [[nodiscard]] std::optional<Stop> operator()(const std::vector<double>& losses) const {
    const double loss = losses.back();
    const auto gained_under = [&](double share, std::size_t steps) {
      return losses.size() > steps && loss > (1 - share) * losses[losses.size() - 1 - steps];
    };
    if (loss <= exact || (loss < within_errors && gained_under(0.25, 2))) return Stop::converged;
    if (loss < descended && gained_under(0.25, 3)) return Stop::converged;
    if (gained_under(0.05, 6)) return Stop::stalled;
    if (std::ssize(losses) > max_steps) return Stop::step_limit;
    return std::nullopt;
  }
};

}  // namespace qpml::optim
