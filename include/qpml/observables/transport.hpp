// The transport coefficients.
#pragma once

#include "qpml/observables/observable.hpp"

namespace qpml::observables {

inline const Defined eta_s(
    {.name = "eta_s", .label = "η/s", .title = "Shear viscosity", .positive = true, .headings = {"eta/s"}},
    [](const auto& gas) { return gas.shear() / gas.s(); });

inline const Defined zeta_s(
    {.name = "zeta_s", .label = "ζ/s", .title = "Bulk viscosity", .positive = true, .headings = {"zeta/s"}},
    [](const auto& gas) { return gas.bulk() / gas.s(); });

inline const Defined sigma_T({.name = "sigma_T",
                              .label = "σ/T",
                              .title = "Electric conductivity",
                              .positive = true,
                              .headings = {"sigma/T"}},
                             [](const auto& gas) { return gas.conductivity(); });

}  // namespace qpml::observables
