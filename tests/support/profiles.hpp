// Profiles made from closed forms, and the same forms to compare with.
#pragma once

#include <cmath>
#include <concepts>
#include <limits>
#include <numbers>

#include "qpml/ad/functions.hpp"
#include "qpml/ad/jet.hpp"
#include "qpml/eos/profile.hpp"

namespace closed_form {

using Jet = qpml::ad::Jet<double, 2>;
using Curve = Jet (*)(const Jet& T);  ///< p/T⁴

inline constexpr double pi2 = std::numbers::pi * std::numbers::pi;
inline constexpr double three_flavours = 95 * pi2 / 180;
inline constexpr double gluons = 16 * pi2 / 90;
inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

/// HotQCD's parametrisation: arXiv:1407.6387, eq. 16 and Table II.
inline Jet hotqcd(const Jet& T) {
  const Jet u = 0.154 / T;
  const Jet step = 1 / (1 + exp(-2 * 3.8706 * (1 / u - 0.9761)));  // (1 + tanh)/2
  return step * (three_flavours + u * (-8.7704 + u * (3.92 + u * u * 0.3419))) /
         (1 + u * (-1.26 + u * (0.8425 - u * u * 0.0475)));
}

inline Jet massless(const Jet& T) { return 0 * T + three_flavours; }

/// Like SU(3) above Tc = 0.27 GeV: little pressure, and a knee 0.03 wide in ln T.
inline Jet glue(const Jet& T) {
  const Jet y = log(T / 0.27);
  return 1.6 - 1.62 * exp(-2 * y) + 0.04 * exp(-y / 0.03);
}

inline Jet mass(const Jet& T) { return 0.8 * T + 0.02 / T; }
inline double bag(double T) { return -0.01 / (T * T); }
inline double eta_s(double T) { return 0.07 + 0.3 * std::log(T / 0.2) * std::log(T / 0.2); }
inline double zeta_s(double T) { return 0.002 / T; }

inline qpml::Taylor taylor(Curve curve, double T) {
  const Jet f = curve(exp(qpml::ad::input<2>(std::log(T))));
  return {f.value, f.slope.value, f.slope.slope};
}

inline qpml::Row row(Curve curve, double T) { return qpml::thermodynamics(T, taylor(curve, T)); }

/// One species, with the mass and coefficients above and no conductivity. Nodes crowd at the low end.
inline qpml::Profile profile(Curve curve, qpml::Range range, double ideal_limit = three_flavours,
                             int nodes = 200) {
  qpml::Profile result{.species = {"parton"}, .closure = qpml::Closure::entropy, .ideal_limit = ideal_limit};
  result.mass.resize(1);
  result.columns = {{"B"}, {"g2", true}, {"eta_s", true}, {"zeta_s", true}, {"sigma_T", true}};
  for (int i = 0; i < nodes; ++i) {
    const double z = i / (nodes - 1.0);
    const double T =
        i + 1 < nodes ? range.low * std::pow(range.high / range.low, z * (1 + 3 * z) / 4) : range.high;
    result.temperature.push_back(T);
    result.pressure.push_back(taylor(curve, T));
    result.mass[0].push_back(taylor(mass, T));
    auto column = result.columns.begin();
    for (const double value : {bag(T), 4.0, eta_s(T), zeta_s(T), 0.0}) column++->values.push_back(value);
  }
  return result;
}

inline std::vector<double>& shear_of(qpml::Profile& profile) { return profile.columns.at(2).values; }

inline qpml::Profile hotqcd_profile() { return profile(hotqcd, {0.13, 0.4}); }
inline qpml::Profile glue_profile() { return profile(glue, {0.2754, 2.7}, gluons); }

}  // namespace closed_form
