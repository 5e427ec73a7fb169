// From a model and its options to laws and formulas.
#pragma once

#include "qpml/model/model.hpp"
#include "qpml/model/options.hpp"

namespace qpml::fitting {

inline Laws laws_of(const Model& model, const FitOptions& options) {
  Laws laws{Gas(model.species(), GaussLaguerre(options.nodes)),
            options.closure,
            options.rate,
            model.coupling,
            model.relaxation_time,
            model.response ? model.response->functions.size() : 0};
  if (model.response && !laws.local_pressure()) {
    fail(
        "density needs the pressure closure: in the entropy closure the susceptibilities alone fix the quark "
        "masses, and below 0.23 GeV ",
        "those quarks exceed the lattice's entropy");
  }
  return laws;
}

/// The k of the collision rate before any data move it: the one asked for, or the model's for that rate.
inline double nominal_k(const Model& model, const FitOptions& options) {
  return options.k.value_or(options.rate == Rate::regular ? model.k.regular : model.k.printed);
}

[[gnu::cold]] inline void require_sound(const Model& model, const FitOptions& options) {
  require_within("members", options.members, 1, FitOptions::max_members);
  require_within("threads", options.threads, 0, 1024);
  require_within("epochs", options.epochs, 1, 1e7);
  require_within("the learning rate", options.schedule.rate, 1e-12, 10);
  require_within("the learning rate's factor", options.schedule.factor, 1e-6, 1);
  require_within("the epochs between changes of the learning rate", options.schedule.every, 1, 1e9);
  require_within("the power of T in the residuals", options.temperature_power, -8, 8);
  require_within("the limit on chi2/N", options.chi2_limit.value_or(1), 1e-6, 1e12);
  require_within("the limit on the loss", options.loss_limit.value_or(1), 1e-12, 1e12);
  require_within("the correlation length", options.correlation_length.value_or(1), 0.05, 100);
  require_within("the width of the prior on the split", options.split_width, 1e-3, 2);
  require_within("the number of quadrature nodes", options.nodes, 10, GaussLaguerre::max_order);
  if (options.k || model.uses_k())
    require_within("k in the collision rate", nominal_k(model, options), 1e-6, 1e6);
  if (model.response && options.recipe == Recipe::paper) fail("the papers' recipes hold at zero density");
  if (const auto& shear = model.k.eta_s) {
    require_within("the temperature of k's calibration", shear->T, 1e-9, 1e9);
    require_within("the eta/s of k's calibration", shear->value, 1e-3, 1e3);
    require_within("the error of k's calibration", shear->error, 0, shear->value);
  }
}

[[gnu::cold]] inline Formula formula_of(const Model& model, const std::string& name) {
  Formula found;
  observables::for_each([&](const auto& one) {
    if (one.name == name) found = one.formula;
  });
  for (const Defined<Formula>& own : model.own_observables()) {
    if (own.name == name) found = own.formula;
  }
  if (const auto chi = Susceptibility::of({name});
      chi && model.response && chi->order() <= Susceptibility::max_fitted_order)
    found = model.response->susceptibility(*chi);
  if (found) return found;
  const std::vector<std::string> species =
      named<Observable>(name, "an observable of this model", model.observables()).masses;
  if (species.empty()) fail(name, " can only be a check, and neither fitted nor constrained");
  return [a = model[species.front()], b = model[species.back()]](const Medium& m) {
    return a.index == b.index ? m[a] : m[a] / m[b];
  };
}

inline Formula deviation_of(const Model& model, const Constraint& constraint) {
  if (constraint.deviation) return constraint.deviation;
  return [curve = formula_of(model, constraint.softness.observable),
          value = constraint.softness.value](const Medium& m) { return curve(m) - value; };
}

/// What a profile stores: the observables that follow neither from its pressure nor from its masses.
[[gnu::cold]] inline std::vector<Defined<Formula>> stored_columns(const Model& model,
                                                                  const Observables& more = {}) {
  std::vector<Defined<Formula>> columns;
  for (const Observable& one : observables::built_in()) {
    if (!is_thermodynamic(one)) columns.emplace_back(one, formula_of(model, one.name));
  }
  for (const Defined<Formula>& own : model.own_observables()) columns.push_back(own);
  for (const Observable& one : more) columns.emplace_back(one, formula_of(model, one.name));
  return columns;
}

}  // namespace qpml::fitting
