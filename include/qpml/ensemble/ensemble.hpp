// Fitting a model to tables.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "qpml/core/compiled.hpp"
#include "qpml/ensemble/fit.hpp"
#include "qpml/model/model.hpp"

namespace qpml {

/// One table, or several.
struct Tables : std::vector<Measurements> {
  using vector::vector;
  Tables(Measurements one) { push_back(std::move(one)); }
  Tables(std::vector<Measurements> several) : vector(std::move(several)) {}
};

/// A fit as independent, numbered tasks, which may run anywhere and in any order.
class Ensemble {
 public:
  /// One entry to a task, empty until it has finished.
  using Results = std::vector<std::optional<Member>>;

  Ensemble(const Model& model, const Tables& tables, const FitOptions& options);

  [[nodiscard]] std::size_t tasks() const;

  /// Runs the tasks `first`, `first + stride` … with networks in the precision S. There may be more such
  /// shares than tasks, and the spare ones are empty.
  template <Real S>
  [[nodiscard]] Results run(std::size_t first = 0, std::size_t stride = 1) const;

  /// The fit that the results of `run<S>` make up.
  template <Real S>
  [[nodiscard]] Fit assemble(Results results) const {
    return assemble(std::move(results), std::same_as<S, float> ? "float" : "double");
  }

 private:
  struct State;

  [[nodiscard]] Fit assemble(Results results, const char* precision) const;

  std::shared_ptr<const State> state_;
};

/// Fits `model` to one table or to a list of them. `fit<float>` runs the networks in single precision.
template <Real S = double>
Fit fit(const Model& model, const Tables& tables, const FitOptions& options = {}) {
  const Ensemble ensemble(model, tables, options);
  return ensemble.assemble<S>(ensemble.run<S>());
}

/// What a model gives over `range` without being fitted: its fixed masses, or its formulas at their first
/// parameters. Where p is an integral, B is zero at the low end, unless `options` has an anchor.
QPML_ENGINE Profile predict(const Model& model, Range range, const FitOptions& options = {});

}  // namespace qpml

#ifndef QPML_COMPILED
#include "qpml/ensemble/engine.hpp"
#endif
