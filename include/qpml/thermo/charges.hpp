// Conserved charges and their chemical potentials.
#pragma once

#include <array>

namespace qpml {

/// Baryon number, electric charge and strangeness; or their densities, or their chemical potentials.
template <class X>
struct BasicCharges {
  X B{}, Q{}, S{};

  X& operator[](std::size_t i) { return i == 0 ? B : (i == 1 ? Q : S); }
  const X& operator[](std::size_t i) const { return i == 0 ? B : (i == 1 ? Q : S); }
  bool operator==(const BasicCharges&) const = default;
};
using Charges = BasicCharges<double>;

/// The chemical potential of a particle with these charges.
template <class X>
X potential_of(const Charges& particle, const BasicCharges<X>& mu) {
  return particle.B * mu.B + particle.Q * mu.Q + particle.S * mu.S;
}

namespace quarks {
inline constexpr Charges u{1.0 / 3, 2.0 / 3, 0};
inline constexpr Charges d{1.0 / 3, -1.0 / 3, 0};
inline constexpr Charges s{1.0 / 3, -1.0 / 3, -1};

/// The μ_B, μ_Q and μ_S that give the three flavours these potentials.
constexpr Charges potentials(double mu_u, double mu_d, double mu_s) {
  return {mu_u + 2 * mu_d, mu_u - mu_d, mu_d - mu_s};
}
}  // namespace quarks

}  // namespace qpml
