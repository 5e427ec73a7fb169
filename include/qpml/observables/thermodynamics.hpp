// The equation of state.
#pragma once

#include "qpml/core/error.hpp"
#include "qpml/core/macros.hpp"
#include "qpml/observables/observable.hpp"
#include "qpml/thermo/identities.hpp"

namespace qpml {

namespace observables {
inline const Defined p(
    {.name = "p", .label = "p/T^4", .over_T = 4, .headings = {"pres", "press", "pressure"}},
    [](const auto& gas) { return gas.p(); });

inline const Defined I({.name = "I",
                        .label = "I/T^4",
                        .over_T = 4,
                        .headings = {"e-3p", "eps-3p", "epsilon-3p", "varepsilon-3p", "e3p", "Delta", "Theta",
                                     "Theta_mu^mu", "trace", "TraceA", "trace anomaly", "anomaly",
                                     "interaction measure"}},
                       [](const auto& gas) { return gas.I(); });

inline const Defined e({.name = "e",
                        .label = "e/T^4",
                        .over_T = 4,
                        .headings = {"eps", "epsilon", "varepsilon", "edens", "energy", "energy density"}},
                       [](const auto& gas) { return gas.e(); });

inline const Defined s(
    {.name = "s", .label = "s/T^3", .over_T = 3, .headings = {"sdens", "entropy", "entropy density"}},
    [](const auto& gas) { return gas.s(); });

inline const Defined cs2({.name = "cs2",
                          .label = "c_s^2",
                          .title = "Speed of sound",
                          .headings = {"c2s", "vs2", "cs_sq", "cs squared", "speed of sound squared",
                                       "sound speed squared"}},
                         [](const auto& gas) { return gas.cs2(); });
}  // namespace observables

inline const Observable& Observable::p = observables::p;
inline const Observable& Observable::I = observables::I;
inline const Observable& Observable::e = observables::e;
inline const Observable& Observable::s = observables::s;
inline const Observable& Observable::cs2 = observables::cs2;

/// p, I, e and s are each a sum of p and its slope.
inline bool is_linear_in_pressure(const Observable& one) {
  return one == Observable::p || one == Observable::I || one == Observable::e || one == Observable::s;
}

/// Whether it follows from the pressure alone.
inline bool is_thermodynamic(const Observable& one) {
  return is_linear_in_pressure(one) || one == Observable::cs2;
}

/// A thermodynamic observable from p/T⁴, I/T⁴ = (p/T⁴)′ and (I/T⁴)′. Only c_s² reads the last.
template <class X>
X from_pressure(const Observable& observable, const X& p, const X& I, const X& I_slope) {
  if (observable == Observable::p) return p;
  if (observable == Observable::I) return I;
  if (observable == Observable::e) return energy_density(p, I);
  if (observable == Observable::s) return entropy_density(p, I);
  if (observable != Observable::cs2) fail(observable.name, " does not follow from the pressure");
  return sound_speed_squared(entropy_density(p, I), entropy_density(I, I_slope));
}

}  // namespace qpml
