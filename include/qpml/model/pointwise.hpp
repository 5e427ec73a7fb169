// Trying a model's formulas before they are used. They are given a few temperatures at a time, so none may
// mix one temperature with another.
#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "qpml/core/random.hpp"
#include "qpml/core/samples.hpp"
#include "qpml/model/formulas.hpp"

namespace qpml::fitting {

/// Tries `formula(T, others)` on several temperatures at once and on each alone, with `count` random others.
[[gnu::cold]] inline void require_pointwise(
    const std::string& name, Range range, std::size_t count,
    const std::function<Field(const Field&, const std::vector<Field>&)>& formula) {
  constexpr Index points = 8;
  std::vector<double> numbers = log_spaced(range, points);
  Random random(0);
  for (std::size_t i = 0; i < count * points; ++i) numbers.push_back(random.uniform(0.1, 2));
  ad::Tape<double> tape;
  const auto evaluate = [&](Index first, Index size) {
    std::vector<Field> others(count);
    for (std::size_t k = 0; k < count; ++k)
      others[k] = tape.constant(&numbers[(k + 1) * points + first], size, 1);
    return formula(tape.constant(&numbers[first], size, 1), others);
  };
  const Field together = evaluate(0, points);
  for (Index i = 0; i < points; ++i) {
    const Field alone = evaluate(i, 1);
    if (together.size() != points || alone.size() != 1 ||
        std::abs(together.data()[i] - alone.item()) > 1e-9 * (1 + std::abs(alone.item()))) {
      fail(name, " must give one value to a temperature, from that temperature alone: ",
           "it cannot use mean, sum or any other function that mixes them");
    }
  }
}

/// What a formula asks of a medium, found by trying it.
[[gnu::cold]] inline Medium::Needs needs_of(const std::string& name, const Formula& formula, const Laws& laws,
                                            Range range) {
  Medium medium(laws);
  require_pointwise(name, range, laws.gas.species().size() + laws.responses,
                    [&](const Field& T, const std::vector<Field>& masses) {
                      medium.reset(T, 2, T, T);
                      for (const Field& m : masses) medium.add(m, T, T);
                      return formula(medium);
                    });
  return medium.take_needs();
}

[[gnu::cold]] inline void require_pointwise(const Model& model, const Laws& laws, Range range) {
  using Jet = ad::Jet<Field>;
  for (std::size_t i = 0; i < model.masses().size(); ++i) {
    const Mass& mass = model.masses()[i];
    require_pointwise("the mass of " + model.species()[i].name, range, mass.unknowns(),
                      [&](const Field& T, const std::vector<Field>& values) {
                        std::vector<Jet> unknowns(values.size());
                        for (std::size_t k = 0; k < values.size(); ++k) unknowns[k] = {values[k], values[k]};
                        return mass(Jet{T, T}, Unknowns<Jet>{unknowns}).value;
                      });
  }
  for (const Constraint& constraint : model.constraints())
    needs_of(constraint.softness.name, deviation_of(model, constraint), laws, range);
  for (const Defined<Formula>& own : model.own_observables()) needs_of(own.name, own.formula, laws, range);
}

}  // namespace qpml::fitting
