// The hadron resonance gas.
#pragma once

#include <utility>
#include <vector>

#include "qpml/eos/hadrons.hpp"
#include "qpml/thermo/ideal_gas.hpp"

namespace qpml {

class HadronGas {
 public:
  explicit HadronGas(std::vector<Hadron> hadrons) : hadrons_(std::move(hadrons)) {
    if (hadrons_.empty()) fail("the list of hadrons is empty");
    for (const Hadron& hadron : hadrons_) require_valid(hadron);
  }

  /// p/T⁴ = Σ d φ(m/T)
  template <ad::Number X>
  [[nodiscard]] X pressure(const X& T) const {
    X sum = 0 * T;
    for (const Hadron& hadron : hadrons_) {
      sum += hadron.degeneracy * phi_[static_cast<std::size_t>(hadron.statistics)](hadron.mass / T);
    }
    return sum;
  }

 private:
  std::vector<Hadron> hadrons_;
  std::array<IdealGas, 3> phi_{IdealGas(Statistics::bose), IdealGas(Statistics::fermi),
                               IdealGas(Statistics::boltzmann)};
};

}  // namespace qpml
