// The definitions of what ensemble.hpp declares.
#pragma once

#include <chrono>
#include <mutex>
#include <vector>

#include "qpml/core/parallel.hpp"
#include "qpml/ensemble/assembly.hpp"
#include "qpml/ensemble/ensemble.hpp"
#include "qpml/ensemble/tasks.hpp"

namespace qpml {

struct Ensemble::State {
  std::chrono::steady_clock::time_point start;
  fitting::Problem problem;
};

// NOLINTBEGIN(misc-definitions-in-headers): inline, or else in one unit
QPML_ENGINE Ensemble::Ensemble(const Model& model, const Tables& tables, const FitOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  fitting::require_sound(model, options);
  fitting::Evidence evidence(tables, model, options);
  fitting::require_smooth_rows(evidence, options);
  fitting::require_enough_modes(evidence, model);
  fitting::require_enough_charges(evidence, model);
  state_.reset(new State{start, {model, std::move(evidence), options}});
}

QPML_ENGINE std::size_t Ensemble::tasks() const {
  return fitting::first_member(state_->problem) + state_->problem.options.members;
}

template <Real S>
Ensemble::Results Ensemble::run(std::size_t first, std::size_t stride) const {
  if (stride == 0) fail("the stride between tasks must be at least 1");
  if (first >= std::max(tasks(), stride))
    fail<OutOfRange>("there is no task ", first, ": the fit has ", tasks(), ", counted from 0");
  const fitting::Problem& problem = state_->problem;
  Results results(tasks());
  if (first >= tasks()) return results;

  std::mutex reporting;
  Progress progress{.total = 1 + (tasks() - 1 - first) / stride};
  std::atomic<bool> going = true;
  const auto report = [&](int step, double loss, std::size_t newly_finished) {
    if (!problem.options.progress) return true;
    const std::lock_guard lock(reporting);
    progress = {progress.finished + newly_finished, progress.total, step, loss};
    return going = going && problem.options.progress(progress);
  };
  const fitting::Tasks<S> tasks(problem, [&](int step, double loss) { return report(step, loss, 0); });
  parallel_for(progress.total, problem.options.threads, [&] {
    return [&, trainer = std::make_unique<fitting::Trainer<S>>(problem)](std::size_t i) {
      if (!going) return;
      Member member = tasks.run(first + i * stride, *trainer);
      if (member.summary.stop == optim::Stop::cancelled) return;
      report(member.summary.steps, member.summary.loss, 1);
      results[first + i * stride] = std::move(member);
    };
  });
  return results;
}

QPML_ENGINE Fit Ensemble::assemble(Results results, const char* precision) const {
  if (results.size() != tasks()) fail("the fit has ", tasks(), " tasks, not ", results.size());
  Fit fit = fitting::assembled(state_->problem, std::move(results));
  fit.precision = precision;
  fit.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - state_->start).count();
  return fit;
}

QPML_ENGINE Profile predict(const Model& model, Range range, const FitOptions& options) {
  using namespace fitting;
  require_within("the lowest temperature", range.low, 1e-9, 1e9);
  require_within("the highest temperature over the lowest", range.high / range.low, 1.001, 1e6);
  const Laws laws = laws_of(model, options);
  require_pointwise(model, laws, range);
  const Ansatz ansatz(model, range);
  Sampler sampler(laws, ansatz);
  auto [profile, flaw] = tabulate(model, sampler, ansatz.initial<double>(Random(options.seed)), range);
  if (!flaw.empty()) fail<PhysicsError>("the model is not physical: ", flaw);
  if (const auto& anchor = options.anchor; anchor && !laws.local_pressure())
    raise_pressure(profile, (anchor->p - profile.pressure_at(anchor->T).value) * std::pow(anchor->T, 4));
  Observables susceptibilities;
  for (const Susceptibility& chi : Susceptibility::all()) {
    if (model.response && chi.order() <= Susceptibility::max_fitted_order)
      susceptibilities.push_back(chi.observable());
  }
  ColumnMaker(model, laws, susceptibilities)(profile, nominal_k(model, options));
  return std::move(profile);
}
// NOLINTEND(misc-definitions-in-headers)

}  // namespace qpml
