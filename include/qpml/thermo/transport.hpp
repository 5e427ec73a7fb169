// Transport coefficients in the relaxation-time approximation.
#pragma once

#include "qpml/core/units.hpp"
#include "qpml/thermo/gas.hpp"

namespace qpml {

/// One species at one temperature.
struct Kinetics {
  double x = 0;           ///< m/T
  double mass_slope = 0;  ///< m′ = dm/dT
  double tau_T = 0;       ///< the relaxation time, times T
};

struct Transport {
  double shear = 0;         ///< η/T³
  double bulk = 0;          ///< ζ/T³, which has a meaning in the entropy closure only
  double conductivity = 0;  ///< σ/T
};

/// With w = d τ T and F = f (1 + a f)/E²:
///
///     η/T³ = (1/15) Σ w ⟨u⁴ F⟩
///     ζ/T³ = Σ w ⟨(c_s² (E² − x m′) − u²/3)² F⟩
///     σ/T  = (4πα/3) Σ w q̄² ⟨u² F⟩
inline Transport transport(const Gas& gas, const std::vector<Kinetics>& kinetics, double cs2) {
  if (kinetics.size() != gas.species().size()) fail("transport needs one Kinetics to a species");
  Transport total;
  for (std::size_t i = 0; i < kinetics.size(); ++i) {
    const Kinetics& k = kinetics[i];
    const auto [shear, bulk, current] =
        gas.mode(i).average<3>(k.x, [&](auto u2, auto E, auto f, auto enhancement) {
          const auto F = f * enhancement / (E * E);
          const auto source = cs2 * (E * E - k.x * k.mass_slope) - u2 / 3;
          return std::array{u2 * u2 * F, source * source * F, u2 * F};
        });
    const Species& species = gas.species()[i];
    const double w = species.degeneracy * k.tau_T;
    total.shear += w * shear / 15;
    total.bulk += w * bulk;
    total.conductivity += 4 * std::numbers::pi * fine_structure / 3 * w * species.charge_squared * current;
  }
  return total;
}

}  // namespace qpml
