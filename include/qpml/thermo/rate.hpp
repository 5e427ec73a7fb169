// The collision rate of the relaxation-time approximation.
#pragma once

#include <array>
#include <cmath>
#include <numbers>

#include "qpml/core/units.hpp"

namespace qpml {

/// The logarithm in the rate: ln(1 + 2k/g²), or ln(2k/g²) as both papers print it.
enum class Rate { regular, printed };
constexpr auto spellings(Rate /*unused*/) { return std::array{"regular", "printed"}; }

/// τ in 1/GeV, from 1/τ = (C/4π) g² T L. Undefined where that is not positive.
inline double relaxation_time(double casimir, double T, double g2, double k, Rate rate) {
  const double L = rate == Rate::regular ? std::log1p(2 * k / g2) : std::log(2 * k / g2);
  const double collisions = casimir / (4 * std::numbers::pi) * g2 * T * L;
  return collisions > 0 ? 1 / collisions : undefined;
}

}  // namespace qpml
