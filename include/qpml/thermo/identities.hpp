// Thermodynamics at zero density, for any number type. p, I and e are over T⁴, and s is over T³. A prime is
// T d/dT, so that I = p′.
#pragma once

#include "qpml/core/macros.hpp"

namespace qpml {

template <class X>
X energy_density(const X& p, const X& I) {
  return I + 3 * p;
}

/// s = dp/dT. It is linear, so it also gives s′ from I and I′.
template <class X>
X entropy_density(const X& p, const X& I) {
  return I + 4 * p;
}

/// The inverse of that.
template <class X>
X trace_anomaly(const X& p, const X& s) {
  return s - 4 * p;
}

/// c_s² = s/(T ds/dT), from s and s′.
template <class X>
X sound_speed_squared(const X& s, const X& s_slope) {
  return s / (3 * s + s_slope);
}

}  // namespace qpml
