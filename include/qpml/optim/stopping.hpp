// When to stop short of the minimum, as a model must that has enough parameters to fit noise.
#pragma once

#include <optional>
#include <vector>

#include "qpml/optim/status.hpp"

namespace qpml::optim {

/// By default none of these rules acts, and steps go on for as long as they gain.
struct StoppingRule {
  double within_errors = 0;  ///< below this loss, stop once two steps gain under 25%
  double descended = 0;      ///< below this loss, stop once three steps gain under 25%
  double exact = 0;          ///< below this loss, stop
  int max_steps = 5000;
  double least_gain = 0;  ///< give up once six steps gain under this share of the loss
  double negligible = 0;  ///< stop once two steps gain under this much, as a χ² may

  /// Why to stop, given the loss before the first step and after each since.
  [[nodiscard]] std::optional<Stop> operator()(const std::vector<double>& losses) const {
    const double loss = losses.back();
    const auto gained_under = [&](double share, std::size_t steps) {
      return losses.size() > steps && loss > (1 - share) * losses[losses.size() - 1 - steps];
    };
    if (loss <= exact || (loss < within_errors && gained_under(0.25, 2))) return Stop::converged;
    if (loss < descended && gained_under(0.25, 3)) return Stop::converged;
    if (negligible > 0 && gained_under(negligible / (loss + negligible), 2)) return Stop::converged;
    if (least_gain > 0 && gained_under(least_gain, 6)) return Stop::stalled;
    if (std::ssize(losses) > max_steps) return Stop::step_limit;
    return std::nullopt;
  }
};

}  // namespace qpml::optim
