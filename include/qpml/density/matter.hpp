// One member's gas at finite chemical potentials, wherever its law reaches.
#pragma once

#include <array>
#include <vector>

#include "qpml/core/macros.hpp"
#include "qpml/eos/profile.hpp"
#include "qpml/response/law.hpp"
#include "qpml/thermo/dense_gas.hpp"
#include "qpml/thermo/gas.hpp"

namespace qpml::density {

/// p/T⁴ and its derivatives by z = (ln T, μ̂_B, μ̂_Q, μ̂_S) at one point.
struct Expansion {
  double T = 0;
  Charges mu{};  ///< over T
  double p = 0;
  std::array<double, 4> slope{};
  std::array<std::array<double, 4>, 4> curvature{};
  std::vector<double> mass{};  ///< GeV

  [[nodiscard]] Charges n() const { return {slope[1], slope[2], slope[3]}; }
  [[nodiscard]] double s() const { return entropy_density(p, slope[0]) - potential_of(n(), mu); }
  [[nodiscard]] double e() const { return energy_density(p, slope[0]); }

  /// The second derivatives of p by (T, μ_B, μ_Q, μ_S), over T².
  [[nodiscard]] std::array<std::array<double, 4>, 4> hessian() const {
    std::array<std::array<double, 4>, 4> H = curvature;
    // T ∂/∂T at fixed μ is ∂/∂ln T − Σ μ̂ ∂/∂μ̂.
    const auto at_fixed_mu = [&](std::size_t b) {
      return curvature[0][b] - potential_of({curvature[1][b], curvature[2][b], curvature[3][b]}, mu);
    };
    for (std::size_t a = 1; a < 4; ++a) H[0][a] = H[a][0] = 3 * slope[a] + at_fixed_mu(a);
    H[0][0] = 3 * s() + 4 * (slope[0] - potential_of(n(), mu)) + at_fixed_mu(0) + potential_of(n(), mu) -
              potential_of({at_fixed_mu(1), at_fixed_mu(2), at_fixed_mu(3)}, mu);
    return H;
  }

  /// dp/de at fixed s/n for each `conserved` charge, and at fixed μ for the others. NaN where the gas is
  /// unstable.
  [[nodiscard]] double sound_speed_squared(const BasicCharges<bool>& conserved) const {
    auto H = hessian();
    std::array<double, 4> y{s(), slope[1], slope[2], slope[3]};
    double sum = 0;  // yᵀ H⁻¹ y, by elimination, whose pivots are positive in a stable gas
    for (std::size_t a = 0; a < 4; ++a) {
      if (a > 0 && !conserved[a - 1]) continue;
      if (!(H[a][a] > 0)) return undefined;
      sum += y[a] * y[a] / H[a][a];
      for (std::size_t b = a + 1; b < 4; ++b) {
        y[b] -= H[b][a] / H[a][a] * y[a];
        for (std::size_t c = a + 1; c < 4; ++c) H[b][c] -= H[b][a] / H[a][a] * H[a][c];
      }
    }
    return sum / (e() + p);
  }
};

/// It keeps both references.
class Matter {
 public:
  Matter(const Gas& gas, const Profile& profile) : gas_(gas), profile_(profile) {
    if (profile.response.size() != kappa + 1)
      fail("the fit was made without ", option("density"), ", and holds at mu = 0 only");
  }

  [[nodiscard]] double kappa_value() const { return profile_.response[kappa][0].value; }

  /// T*, at which the law reads the masses.
  [[nodiscard]] double scaled_temperature(double T, const Charges& mu) const {
    return T * std::exp(warming(kappa_value(), flavour_squares(invariants(mu))));
  }

  /// `mu` is over T. Throws if T* is outside the profile.
  [[nodiscard]] Expansion operator()(double T, const Charges& mu) const {
    const double star = scaled_temperature(T, mu);
    Frozen at;
    for (std::size_t k = 0; k < kappa; ++k)
      at.response[k] = jet_values(profile_.interpolate(profile_.response[k], star));
    Expansion result{T, mu};
    double exponent = 0;
    for (std::size_t k = 0; k < kappa; ++k) exponent += at.response[k][0] * invariants(mu)[k];
    for (std::size_t i = 0; i < profile_.mass.size(); ++i) {
      const Taylor m = profile_.mass_at(i, star);
      at.x.push_back(jet_values(
          {m.value / star, (m.slope - m.value) / star, (m.curvature - 2 * m.slope + m.value) / star}));
      const double x = at.x.back()[0] * std::exp(-exponent);
      result.mass.push_back(x * T);
      for (const Charges& particle : charges_of(gas_.species()[i]))
        at.modes.emplace_back(gas_.mode(i), x, potential_of(particle, mu));
    }
    for (std::size_t a = 0; a < 4; ++a) {
      for (std::size_t b = a + 1; b-- > 0;) {  // along each axis, and between it and each earlier one
        std::array<double, 4> step{};
        step[a] = step[b] = 1;
        const Jet p = along(at, mu, step);
        auto& c = result.curvature;
        if (a == b) {
          result.p = p.value;
          result.slope[a] = p.slope.value;
        }
        c[a][b] = c[b][a] = a == b ? p.slope.slope : (p.slope.slope - c[a][a] - c[b][b]) / 2;
      }
    }
    return result;
  }

 private:
  using Jet = ad::Jet<double, 2>;

  /// What is looked up or integrated once for a point.
  struct Frozen {
    std::array<std::array<double, 3>, kappa> response{};
    std::vector<std::array<double, 3>> x;
    std::vector<DenseMode> modes;
  };

  static std::array<double, 3> jet_values(const Taylor& f) { return {f.value, f.slope, f.curvature}; }

  [[nodiscard]] Jet along(const Frozen& at, const Charges& point, const std::array<double, 4>& step) const {
    const BasicCharges<Jet> mu{{point.B, {step[1], 0}}, {point.Q, {step[2], 0}}, {point.S, {step[3], 0}}};
    const std::array<Jet, 4> q = invariants(mu);
    const Jet log_star = Jet{0, {step[0], 0}} + warming(flavour_squares(q), kappa_value());
    Jet exponent{};
    for (std::size_t k = 0; k < kappa; ++k) exponent += ad::compose(at.response[k].data(), log_star) * q[k];
    const Jet factor = exp(-exponent);
    Jet p{};
    const DenseMode* mode = at.modes.data();
    for (std::size_t i = 0; i < at.x.size(); ++i) {
      const Species& species = gas_.species()[i];
      const Jet x = ad::compose(at.x[i].data(), log_star) * factor;
      const std::size_t kinds = std::max<std::size_t>(species.charges.size(), 1);
      for (std::size_t c = 0; c < kinds; ++c)
        p += species.degeneracy / static_cast<double>(kinds) *
             mode++->along(x, species.charges.empty() ? Jet{} : potential_of(species.charges[c], mu));
    }
    return p;
  }

  const Gas& gas_;
  const Profile& profile_;
};

}  // namespace qpml::density
