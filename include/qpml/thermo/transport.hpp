// Transport coefficients in the relaxation-time approximation, on numbers or on the tape.
#pragma once

#include "qpml/core/units.hpp"
#include "qpml/thermo/gas.hpp"

namespace qpml {

/// One species at one temperature.
template <ad::Number X>
struct BasicKinetics {
  X x{};           ///< m/T
  X mass_slope{};  ///< m′ = dm/dT
  X tau_T{};       ///< the relaxation time, times T
};
using Kinetics = BasicKinetics<double>;

template <ad::Number X>
struct BasicTransport {
  X shear{};         ///< η/T³
  X bulk{};          ///< ζ/T³, which has a meaning in kinetic theory only
  X conductivity{};  ///< σ/T
};
using Transport = BasicTransport<double>;

/// With w = d τ T and F = f (1 + a f)/E²:
///
///     η/T³ = (1/15) Σ w ⟨u⁴ F⟩
///     ζ/T³ = Σ w ⟨(c_s² (E² − x m′) − u²/3)² F⟩ = Σ w ⟨(α u² + β)² F⟩
///     σ/T  = (e²/3) Σ w q̄² ⟨u² F⟩
template <ad::Number X = double>
BasicTransport<X> transport(const Gas& gas, const std::vector<BasicKinetics<X>>& kinetics,
                            const std::type_identity_t<X>& cs2) {
  if (kinetics.size() != gas.species().size()) fail("transport needs one Kinetics to a species");
  constexpr double e2 = 4 * std::numbers::pi * fine_structure;
  const X zero = ad::chain(cs2, 0);
  BasicTransport<X> total{zero, zero, zero};
  for (std::size_t i = 0; i < kinetics.size(); ++i) {
    const auto& [x, mass_slope, tau_T] = kinetics[i];
    const auto [F, u2_F, u4_F] = gas.mode(i).moments(x);
    const Species& species = gas.species()[i];
    const X w = species.degeneracy * tau_T;
    const X alpha = cs2 - 1.0 / 3;
    const X beta = cs2 * x * (x - mass_slope);
    total.shear = total.shear + w * u4_F / 15;
    total.bulk = total.bulk + w * (alpha * (alpha * u4_F + 2 * beta * u2_F) + beta * beta * F);
    total.conductivity = total.conductivity + e2 / 3 * species.charge_squared * w * u2_F;
  }
  return total;
}

}  // namespace qpml
