// What each hydrodynamics code makes of P(e) between the rows of a table. None checks it, so the writer must.
#pragma once

#include <algorithm>
#include <vector>

#include "qpml/eos/check.hpp"

namespace qpml::detail {

using States = std::vector<State>;

inline double chord(const State& left, const State& right) {
  return (right.pressure - left.pressure) / (right.energy_density - left.energy_density);
}

/// Checks dP/de over a cubic between two rows, given P″ at both. Its extremes are at the ends or where P″ =
/// 0.
inline void check_cubic(const State& left, const State& right, double a, double b) {
  const double h = right.energy_density - left.energy_density;
  for (const double z : {0.0, 1.0, a * b < 0 ? a / (a - b) : 0}) {
    const double slope = chord(left, right) + h / 6 * (b * (3 * z * z - 1) - a * (3 * (1 - z) * (1 - z) - 1));
    require_causal(slope, std::lerp(left.temperature, right.temperature, z));
  }
}

/// vHLLE: a natural cubic spline.
inline void check_natural_spline(const States& rows) {
  const std::size_t last = rows.size() - 1;
  std::vector<double> curvature(rows.size());
  std::vector<double> upper(rows.size());
  for (std::size_t i = 1; i < last; ++i) {
    const double before = rows[i].energy_density - rows[i - 1].energy_density;
    const double after = rows[i + 1].energy_density - rows[i].energy_density;
    const double bend = 6 * (chord(rows[i], rows[i + 1]) - chord(rows[i - 1], rows[i]));
    const double pivot = 2 * (before + after) - before * upper[i - 1];
    upper[i] = after / pivot;
    curvature[i] = (bend - before * curvature[i - 1]) / pivot;
  }
  for (std::size_t i = last; i-- > 0;) {
    curvature[i] -= upper[i] * curvature[i + 1];
    check_cubic(rows[i], rows[i + 1], curvature[i], curvature[i + 1]);
  }
}

/// OSU: the cubic through four evenly spaced rows (a parabola at each end), and P = e/3 + a eᵇ past the last.
inline void check_local_cubics(const States& rows) {
  const std::size_t last = rows.size() - 1;
  const double step = rows[1].energy_density - rows[0].energy_density;
  const auto curvature = [&](std::size_t row) {
    const std::size_t i = std::clamp<std::size_t>(row, 1, last - 1);
    return (rows[i - 1].pressure - 2 * rows[i].pressure + rows[i + 1].pressure) / (step * step);
  };
  for (std::size_t i = 0; i < last; ++i) check_cubic(rows[i], rows[i + 1], curvature(i), curvature(i + 1));

  const auto [T, p, e, s, cs2] = rows[last - 1];
  const double b = e * (1 - 3 * chord(rows[last - 2], rows[last])) / (e - 3 * p);
  if (std::abs(e - 3 * p) < 1e-6 * e || !(b < 1)) {
    fail<PhysicsError>("OSU extrapolates P = e/3 + a e^b from T = ", T,
                       " GeV, which needs e - 3P != 0 and b < 1,", " but (e - 3P)/e = ", 1 - 3 * p / e,
                       " and b = ", b);
  }
}

}  // namespace qpml::detail
