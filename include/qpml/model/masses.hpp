// The masses at some temperatures, as formulas are given them.
#pragma once

#include <vector>

#include "qpml/core/error.hpp"

namespace qpml {

/// Names a species of the model that `add`ed it.
struct SpeciesId {
  std::size_t index = 0;
};

/// `m[species]` and `m.T`, in GeV.
template <class X>
struct Masses {
  X T{};
  std::vector<X> values{};

  const X& operator[](SpeciesId species) const {
    if (species.index >= values.size()) fail("species ", species.index, " is not one of this model's");
    return values[species.index];
  }
};

}  // namespace qpml
