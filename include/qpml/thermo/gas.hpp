// A gas of several species whose masses depend on T.
//
// Each function takes x = m/T for every species. Where x is a jet, its derivatives are taken in ln T, and
// so are those of the result.
#pragma once

#include <vector>

#include "qpml/thermo/ideal_gas.hpp"

namespace qpml {

class Gas {
 public:
  explicit Gas(std::vector<Species> species, const GaussLaguerre& rule = GaussLaguerre())
      : species_(std::move(species)) {
    if (species_.empty()) fail("a gas needs at least one species");
    for (const Species& one : species_) modes_.emplace_back(one.statistics, rule);
  }

  [[nodiscard]] const std::vector<Species>& species() const { return species_; }
  [[nodiscard]] const IdealGas& mode(std::size_t i) const { return modes_[i]; }

  /// Σ d φ: the pressure closure's p/T⁴.
  template <ad::Number X>
  [[nodiscard]] X pressure(const std::vector<X>& x) const {
    return sum(x, [](const IdealGas& phi, const X& xi) { return phi(xi); });
  }

  /// Σ d (4φ − x φ′): the entropy closure's s/T³.
  template <ad::Number X>
  [[nodiscard]] X entropy(const std::vector<X>& x) const {
    return sum(x, [](const IdealGas& mode, const X& xi) { return mode.entropy(xi); });
  }

 private:
  template <class X, class PerMode>
  X sum(const std::vector<X>& x, const PerMode& per_mode) const {
    if (x.size() != species_.size())
      fail("a gas of ", species_.size(), " species was given ", x.size(), " masses");
    X total = species_[0].degeneracy * per_mode(modes_[0], x[0]);
    for (std::size_t i = 1; i < x.size(); ++i)
      total = total + species_[i].degeneracy * per_mode(modes_[i], x[i]);
    return total;
  }

  std::vector<Species> species_;
  std::vector<IdealGas> modes_;
};

}  // namespace qpml
