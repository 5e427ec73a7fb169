// The two straight lines by which MUSIC, JETSCAPE, vHLLE and CLVisc parametrise a viscosity.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

#include "qpml/core/error.hpp"

namespace qpml {

struct Kink {
  double temperature = 0;  ///< GeV
  double value = 0;        ///< at that temperature
  double low_slope = 0;    ///< per GeV
  double high_slope = 0;   ///< per GeV
  double residual = 0;     ///< root mean square over the rows

  [[nodiscard]] double operator()(double T) const {
    return value + (T < temperature ? low_slope : high_slope) * (T - temperature);
  }
};

namespace detail {
/// Least squares with the kink held at `corner`. Each slope sees its own side alone, so both can be
/// eliminated. A side that would sink through a `floor` is held level, and the corner is held above it.
inline Kink kink_at(double corner, std::span<const double> T, std::span<const double> y,
                    std::optional<double> floor) {
  struct Side {
    double outward = 0;
    double n = 0, x = 0, y = 0, xx = 0, xy = 0;
    bool level = false;

    [[nodiscard]] double slope(double value) const { return level ? 0 : (xy - value * x) / xx; }
    [[nodiscard]] double weight() const { return level ? n : n - x * x / xx; }
    [[nodiscard]] double sum() const { return level ? y : y - x * xy / xx; }
  };
  Side low{-1};
  Side high{1};
  for (std::size_t i = 0; i < T.size(); ++i) {
    const double x = T[i] - corner;
    Side& s = x < 0 ? low : high;
    s = {s.outward, s.n + 1, s.x + x, s.y + y[i], s.xx + x * x, s.xy + x * y[i]};
  }
  double value = 0;
  for (int round = 0; round < 3; ++round) {  // each but the last may level one side more
    value = (low.sum() + high.sum()) / (low.weight() + high.weight());
    if (!floor) break;
    value = std::max(value, *floor);
    for (Side* side : {&low, &high}) side->level = side->level || side->outward * side->slope(value) < 0;
  }
  Kink kink{corner, value, low.slope(value), high.slope(value)};
  double squares = 0;
  for (std::size_t i = 0; i < T.size(); ++i) squares += std::pow(kink(T[i]) - y[i], 2);
  kink.residual = std::sqrt(squares / (low.n + high.n));
  return kink;
}
}  // namespace detail

/// The least-squares kink through y(T), with T rising. Its corner is found to a twentieth of a row. With a
/// `floor`, it is the best of those that stay above that at every temperature, in the table or not.
inline Kink best_kink(std::span<const double> T, std::span<const double> y,
                      std::optional<double> floor = {}) {
  if (T.size() < 4 || y.size() != T.size())
    fail("a kink needs at least four temperatures, with a value for each");
  constexpr int steps = 20;
  Kink best = detail::kink_at(T[1], T, y, floor);
  for (std::size_t row = 1; row + 2 < T.size(); ++row) {
    for (int step = 1; step <= steps; ++step) {
      const Kink kink = detail::kink_at(T[row] + (T[row + 1] - T[row]) * step / steps, T, y, floor);
      if (kink.residual < best.residual) best = kink;
    }
  }
  return best;
}

}  // namespace qpml
