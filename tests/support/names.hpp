// Short names for the thermodynamic observables.
#pragma once

#include "qpml/observables/catalogue.hpp"

namespace short_names {
inline const qpml::Observable& p = qpml::Observable::p;
inline const qpml::Observable& I = qpml::Observable::I;
inline const qpml::Observable& e = qpml::Observable::e;
inline const qpml::Observable& s = qpml::Observable::s;
inline const qpml::Observable& cs2 = qpml::Observable::cs2;
}  // namespace short_names
