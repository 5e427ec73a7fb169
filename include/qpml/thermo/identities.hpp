// Thermodynamics at zero density, for any number type. A prime is T d/dT.
#pragma once

#include "qpml/core/macros.hpp"
#include "qpml/thermo/species.hpp"

namespace qpml {

/// I, e and s are all I + k p, in powers of T. This is k.
constexpr double pressures_in(Observable observable) {
  return observable == Observable::s ? 4 : (observable == Observable::e ? 3 : 0);
}

/// c_s² = s/(T ds/dT), from s/T³ and (s/T³)′.
template <class X>
X sound_speed_squared(const X& s, const X& s_slope) {
  return s / (3 * s + s_slope);
}

/// An observable from p/T⁴, I/T⁴ = (p/T⁴)′ and (I/T⁴)′. Only c_s² reads the last.
template <class X>
X from_pressure(Observable observable, const X& p, const X& I, const X& I_slope) {
  if (observable == Observable::p) return p;
  if (observable == Observable::I) return I;
  if (observable == Observable::cs2) return sound_speed_squared(I + 4 * p, I_slope + 4 * I);
  return I + pressures_in(observable) * p;
}

}  // namespace qpml
