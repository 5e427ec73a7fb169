// One mode of an ideal gas at a chemical potential: the mean of a particle and its antiparticle.
#pragma once

#include <array>

#include "qpml/ad/functions.hpp"
#include "qpml/thermo/ideal_gas.hpp"

namespace qpml {

namespace detail {
/// f = 1/(e^E − a) and its first five derivatives in −E, which are those in μ̂, from f and n = 1 + a f.
template <class X>
std::array<X, 6> occupation_slopes(const X& f, const X& n) {
  const X g = f * n;
  const X w = n * (n - 1);
  return {
      f, g, g * (2 * n - 1), g * (1 + 6 * w), g * (2 * n - 1) * (1 + 12 * w), g * (1 + 30 * w * (1 + 4 * w))};
}

/// ⟨(u²/3E) h⟩ and its first two derivatives in x, from h and its derivatives in −E.
template <class X>
std::array<X, 3> pressure_slopes(double x, const X& u2, const X& E, const X& h, const X& h1, const X& h2) {
  const X r = 1 / E;
  const X w = u2 * r * (1.0 / 3);
  const X first = -w * r * (h1 + r * h);
  return {w * h, x * first, first + x * x * w * r * r * (h2 + 3 * r * (h1 + r * h))};
}
}  // namespace detail

/// φ(x, μ̂) with μ̂ = μ/T, and its derivatives to second order. Bosons need |μ̂| < x.
struct DenseMode {
  double value, by_x, by_mu, by_x_x, by_x_mu, by_mu_mu;

  DenseMode(const IdealGas& mode, double x, double mu) {
    const auto sums = mode.average<6>(x, [&](auto u2, auto E, auto f, auto n) {
      std::array<decltype(f), 6> total{};
      for (const double sign : {1.0, -1.0}) {
        const auto boltzmann = std::exp(sign * mu) * f / n;
        const auto enhancement = 1 / (1 - mode.sign() * boltzmann);
        const auto h = detail::occupation_slopes(boltzmann * enhancement, enhancement);
        const auto even = detail::pressure_slopes(x, u2, E, h[0], h[1], h[2]);
        const auto odd = detail::pressure_slopes(x, u2, E, h[1], h[2], h[3]);
        const std::array terms{even[0], even[1], sign * odd[0], even[2], sign * odd[1], u2 / (3 * E) * h[2]};
        for (std::size_t i = 0; i < 6; ++i) total[i] += terms[i] / 2;
      }
      return total;
    });
    std::tie(value, by_x, by_mu, by_x_x, by_x_mu, by_mu_mu) = std::tuple_cat(sums);
  }

  /// φ along a path through this point.
  [[nodiscard]] ad::Jet<double, 2> along(const ad::Jet<double, 2>& x, const ad::Jet<double, 2>& mu) const {
    const double dx = x.slope.value;
    const double dmu = mu.slope.value;
    return {value,
            {by_x * dx + by_mu * dmu, by_x * x.slope.slope + by_mu * mu.slope.slope + by_x_x * dx * dx +
                                          2 * by_x_mu * dx * dmu + by_mu_mu * dmu * dmu}};
  }
};

/// φ(x, μ̂), on numbers or on the tape.
inline double pressure(const IdealGas& mode, double x, double mu) { return DenseMode(mode, x, mu).value; }

template <Real S>
ad::Var<S> pressure(const IdealGas& mode, const ad::Var<S>& x, const ad::Var<S>& mu) {
  return ad::elementwise(
      x, mu, [&mode](S a, S b) { return DenseMode(mode, a, b).value; },
      [&mode](S a, S b) { return DenseMode(mode, a, b).by_x; },
      [&mode](S a, S b) { return DenseMode(mode, a, b).by_mu; });
}

/// At μ̂ = 0: φ, φ′ and φ″; ∂²φ/∂μ̂² and its slope in x; ∂⁴φ/∂μ̂⁴. After those six come their slopes in x.
inline std::array<double, 12> expansion_in_mu(const IdealGas& mode, double x) {
  const auto phi = mode.derivatives<3>(x);
  const auto [second, slope, curvature, fourth, its_slope] =
      mode.average<5>(x, [x](auto u2, auto E, auto f, auto n) {
        const auto h = detail::occupation_slopes(f, n);
        const auto two = detail::pressure_slopes(x, u2, E, h[2], h[3], h[4]);
        const auto four = detail::pressure_slopes(x, u2, E, h[4], h[5], h[5]);  // without its curvature
        return std::array{two[0], two[1], two[2], four[0], four[1]};
      });
  return {phi[0], phi[1], phi[2], second, slope, fourth, phi[1], phi[2], phi[3], slope, curvature, its_slope};
}

}  // namespace qpml
