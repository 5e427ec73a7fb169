// A quasiparticle model: species, their masses, soft constraints and what transport needs.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "qpml/fit/mass.hpp"
#include "qpml/fit/softness.hpp"
#include "qpml/thermo/species.hpp"

namespace qpml {

/// Names a species of the model that `add`ed it.
struct SpeciesId {
  std::size_t index = 0;
};

/// What a constraint or a coupling is given: `m[species]` and `m.T`, in GeV.
template <class X>
struct Masses {
  X T{};
  std::vector<X> values{};

  const X& operator[](SpeciesId species) const {
    if (species.index >= values.size()) fail("species ", species.index, " is not one of this model's");
    return values[species.index];
  }
};

struct Constraint {
  std::function<Field(const Masses<Field>&)> deviation;
  Softness softness;
};

class Model {
 public:
  static constexpr std::size_t max_species = 32;
  static constexpr std::size_t max_constraints = 64;

  /// The calibration k in the built-in collision rate, for each of its two forms.
  struct Calibration {
    double regular = 0;
    double printed = 0;
  };

  std::string name = "custom";
  double valid_above = 0;               ///< GeV; rows at or below it are left out
  std::optional<double> ideal_limit{};  ///< the physical p/T⁴ at infinite T, if not that of these species

  /// g². Without it there are no transport coefficients.
  std::function<double(const Masses<double>&)> coupling{};
  Calibration k{};
  /// τ in 1/GeV, in place of the built-in one.
  std::function<double(SpeciesId, const Masses<double>&, double g2)> relaxation_time{};

  SpeciesId add(const Species& species, const Mass& mass = Mass::network()) {
    const auto same_name = [&](const Species& other) { return other.name == species.name; };
    if (species_.size() == max_species) fail("a model has at most ", max_species, " species");
    if (species.name.empty() || species.name.size() > 64) fail("a species needs a name of 1 to 64 bytes");
    if (std::any_of(species_.begin(), species_.end(), same_name))
      fail("two species are named '", species.name, "'");
    for (const char* ending : {"_lo", "_hi", "_min", "_max"}) {
      if (species.name.ends_with(ending))
        fail("'", species.name, "' ends in ", ending, ", which marks a column of a band");
    }
    require_within(text("the degeneracy of '", species.name, "'"), species.degeneracy, 1e-9, 1e9);
    require_within(text("the Casimir of '", species.name, "'"), species.casimir, 0, 1e9);
    require_within(text("the squared charge of '", species.name, "'"), species.charge_squared, 0, 1e9);
    species_.push_back(species);
    masses_.push_back(mass);
    return {species_.size() - 1};
  }

  /// Asks that `deviation(m)`, a generic lambda, be zero within `softness.width`.
  template <std::invocable<const Masses<Field>&> Deviation>
  void constrain(const Deviation& deviation, Softness softness) {
    if (constraints_.size() == max_constraints) fail("a model has at most ", max_constraints, " constraints");
    if (softness.name.empty()) softness.name = text("constraint ", constraints_.size() + 1);
    require_within(text("the width of ", softness.name), softness.width, 1e-9, 1e9);
    require_within(text("the temperature above which ", softness.name, " holds"), softness.above, 0, 1e9);
    require_within(text("the weight of ", softness.name), softness.weight.value_or(0), 0, 1e18);
    if (!(softness.steepness > 0)) fail("the steepness of ", softness.name, " must be positive");
    constraints_.push_back({deviation, std::move(softness)});
  }

  /// The species called `species_name`.
  [[nodiscard]] SpeciesId operator[](std::string_view species_name) const {
    for (std::size_t i = 0; i < species_.size(); ++i) {
      if (species_[i].name == species_name) return {i};
    }
    fail("the model has no species named '", species_name, "'");
  }

  [[nodiscard]] const std::vector<Species>& species() const { return species_; }
  [[nodiscard]] const std::vector<Mass>& masses() const { return masses_; }
  [[nodiscard]] const std::vector<Constraint>& constraints() const { return constraints_; }

  /// Whether transport takes the built-in collision rate.
  [[nodiscard]] bool uses_k() const { return coupling && !relaxation_time; }

  void set_mass(SpeciesId species, const Mass& mass) {
    if (species.index >= masses_.size()) fail("species ", species.index, " is not one of this model's");
    masses_[species.index] = mass;
  }
  void clear_constraints() { constraints_.clear(); }

 private:
  std::vector<Species> species_;
  std::vector<Mass> masses_;
  std::vector<Constraint> constraints_;
};

}  // namespace qpml
