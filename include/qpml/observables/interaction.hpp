// What the masses say of the interaction.
#pragma once

#include "qpml/observables/observable.hpp"

namespace qpml::observables {

inline const Defined B({.name = "B", .label = "B/T^4", .title = "Bag term", .over_T = 4},
                       [](const auto& gas) { return gas.B(); });

inline const Defined g2({.name = "g2", .label = "g^2", .title = "Coupling", .positive = true},
                        [](const auto& gas) { return gas.g2(); });

}  // namespace qpml::observables
