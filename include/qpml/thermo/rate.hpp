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

inline double collision_logarithm(double g2, double k, Rate rate) {
  return rate == Rate::regular ? std::log1p(2 * k / g2) : std::log(2 * k / g2);
}

/// The k that gives that logarithm the value L.
inline double k_for_logarithm(double g2, double L, Rate rate) {
  return g2 / 2 * (rate == Rate::regular ? std::expm1(L) : std::exp(L));
}

/// τ in 1/GeV, from 1/τ = (C/4π) g² T L. Undefined where that is not positive.
inline double relaxation_time(double casimir, double T, double g2, double k, Rate rate) {
  const double collisions = casimir / (4 * std::numbers::pi) * g2 * T * collision_logarithm(g2, k, rate);
  return collisions > 0 ? 1 / collisions : undefined;
}

}  // namespace qpml
