// Masses and their ratios, which each model has its own of.
#pragma once

#include "qpml/observables/observable.hpp"

namespace qpml::observables {

/// m_<species>, in GeV.
inline Observable mass(const std::string& species) {
  return {.name = "m_" + species, .in_GeV = 1, .headings = {"mass_" + species}, .masses = {species}};
}

/// m_<above>/m_<below>.
inline Observable ratio(const std::string& above, const std::string& below) {
  return {.name = mass(above).name + '/' + mass(below).name, .masses = {above, below}};
}

}  // namespace qpml::observables
