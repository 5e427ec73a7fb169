// The two straight lines by which MUSIC, JETSCAPE, vHLLE and CLVisc parametrise a viscosity.
#pragma once

#include <algorithm>
#include <cmath>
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
/// eliminated.
inline Kink kink_at(double corner, std::span<const double> T, std::span<const double> y) {
  struct Sums {
    double n = 0, x = 0, y = 0, xx = 0, xy = 0;
  };
  Sums low;
  Sums high;
  for (std::size_t i = 0; i < T.size(); ++i) {
    const double x = T[i] - corner;
    Sums& s = x < 0 ? low : high;
    s = {s.n + 1, s.x + x, s.y + y[i], s.xx + x * x, s.xy + x * y[i]};
  }
  const double value = (low.y - low.x * low.xy / low.xx + high.y - high.x * high.xy / high.xx) /
                       (low.n - low.x * low.x / low.xx + high.n - high.x * high.x / high.xx);
  Kink kink{corner, value, (low.xy - value * low.x) / low.xx, (high.xy - value * high.x) / high.xx};
  double squares = 0;
  for (std::size_t i = 0; i < T.size(); ++i) squares += std::pow(kink(T[i]) - y[i], 2);
  kink.residual = std::sqrt(squares / (low.n + high.n));
  return kink;
}
}  // namespace detail

/// The least-squares kink through y(T), with T rising. Its corner is found to a twentieth of a row.
inline Kink best_kink(std::span<const double> T, std::span<const double> y) {
  if (T.size() < 4 || y.size() != T.size())
    fail("a kink needs at least four temperatures, with a value for each");
  constexpr int steps = 20;
  Kink best = detail::kink_at(T[1], T, y);
  for (std::size_t row = 1; row + 2 < T.size(); ++row) {
    for (int step = 1; step <= steps; ++step) {
      const Kink kink = detail::kink_at(T[row] + (T[row + 1] - T[row]) * step / steps, T, y);
      if (kink.residual < best.residual) best = kink;
    }
  }
  return best;
}

}  // namespace qpml
