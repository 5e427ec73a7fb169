// Many fits: a few to the unshifted data, of which the most typical is the central one, and the members.
#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <vector>

#include "qpml/core/parallel.hpp"
#include "qpml/fit/notes.hpp"
#include "qpml/fit/pointwise.hpp"
#include "qpml/fit/replicas.hpp"
#include "qpml/fit/trainer.hpp"

namespace qpml {

/// A fit as independent, numbered tasks, which may run anywhere and in any order.
class Ensemble {
 public:
  /// One entry to a task, empty until it has finished.
  using Results = std::vector<std::optional<Member>>;

  Ensemble(const Model& model, const Measurements& data, const FitOptions& options)
      : problem_(model, data, checked(model, options)) {
    fitting::require_pointwise(model, problem_.range);
    require_enough_modes();
    if (paper() || !problem_.targets.weighted) return;
    if (problem_.targets.table.covariance) {
      covariant_.emplace(problem_.targets);
    } else {
      smooth_.emplace(problem_.targets, problem_.range, options.correlation_length);
    }
  }

  [[nodiscard]] std::size_t tasks() const { return first_member() + problem_.options.members; }

  /// Runs the tasks `first`, `first + stride` … with networks in the precision S. There may be more such
  /// shares than tasks, and the spare ones are empty.
  template <Real S>
  [[nodiscard]] Results run(std::size_t first = 0, std::size_t stride = 1) const {
    if (stride == 0) fail("the stride between tasks must be at least 1");
    if (first >= std::max(tasks(), stride))
      fail<OutOfRange>("there is no task ", first, ": the fit has ", tasks(), ", counted from 0");
    Results results(tasks());
    std::mutex reporting;
    Progress progress{.total = first < tasks() ? 1 + (tasks() - 1 - first) / stride : 0};
    std::atomic<bool> going = true;
    const auto report = [&](int step, double loss, std::size_t newly_finished) {
      if (!problem_.options.progress) return true;
      const std::lock_guard lock(reporting);
      progress = {progress.finished + newly_finished, progress.total, step, loss};
      return going = going && problem_.options.progress(progress);
    };
    parallel_for(progress.total, problem_.options.threads, [&] {
      return [&, trainer = std::make_unique<fitting::Trainer<S>>(problem_)](std::size_t i) {
        if (!going) return;
        const std::size_t task = first + i * stride;
        Member member =
            trainer->train(assignment(task), [&](int step, double loss) { return report(step, loss, 0); });
        if (member.summary.stop == optim::Stop::cancelled) return;
        report(member.summary.steps, member.summary.loss, 1);
        member.index = static_cast<int>(task < first_member() ? task : task - first_member());
        if (task >= candidates()) drop_details(member);
        results[task] = std::move(member);
      };
    });
    return results;
  }

  /// The fit that the results of `run<S>` make up.
  template <Real S>
  [[nodiscard]] Fit assemble(Results results) const {
    if (results.size() != tasks()) fail("the fit has ", tasks(), " tasks, not ", results.size());
    if (paper()) drop_poor_runs(results);
    Fit fit{.model = problem_.model.name,
            .species = problem_.model.species(),
            .precision = std::same_as<S, float> ? "float" : "double",
            .data = problem_.targets.table,
            .options = options_as_used(),
            .central = medoid(results),
            .notes = problem_.notes};
    for (const Mass& mass : problem_.model.masses()) fit.networks.push_back(mass.networks());
    for (const Constraint& constraint : problem_.model.constraints())
      fit.constraints.push_back(constraint.softness);
    for (std::size_t task = 0; task < results.size(); ++task) {
      fit.interrupted = fit.interrupted || !results[task];
      if (task >= first_member() && results[task])
        drop_details(fit.members.emplace_back(std::move(*results[task])));
    }
    fit.agreement =
        fitting::agreement_of(fit.central.profile, problem_.targets, problem_.options.observables);
    if (smooth_) {
      fit.notes.push_back(text("The table has no covariance: replicas take its errors as correlated over ",
                               rounded_text(smooth_->length(), 2), " in ln T."));
    }
    fitting::note_the_members(fit);
    fitting::note_the_split(problem_.model, fit);
    fitting::note_the_constraints(problem_.model, fit);
    fitting::note_transport(problem_.model, fit);
    fit.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    return fit;
  }

 private:
  [[nodiscard]] bool paper() const { return problem_.options.recipe == Recipe::paper; }

  // The candidates for the central fit are the first tasks. In the papers' recipe they are members too.
  [[nodiscard]] std::size_t candidates() const {
    return paper() ? std::min(problem_.options.members, 20) : 9;
  }
  [[nodiscard]] std::size_t first_member() const { return paper() ? 0 : candidates(); }

  static void drop_details(Member& member) {
    member.parameters = std::vector<double>();
    member.history = std::vector<Member::Step>();
  }

  static const FitOptions& checked(const Model& model, const FitOptions& options) {
    require_within("members", options.members, 1, FitOptions::max_members);
    require_within("threads", options.threads, 0, 1024);
    require_within("epochs", options.epochs, 1, 1e7);
    require_within("the learning rate", options.schedule.rate, 1e-12, 10);
    require_within("the learning rate's factor", options.schedule.factor, 1e-6, 1);
    require_within("the epochs between changes of the learning rate", options.schedule.every, 1, 1e9);
    require_within("the power of T in the residuals", options.temperature_power, -8, 8);
    require_within("the limit on chi2/N", options.chi2_limit, 1e-6, 1e12);
    require_within("the limit on the loss", options.loss_limit, 1e-12, 1e12);
    require_within("the correlation length", options.correlation_length.value_or(1), 0.05, 100);
    require_within("the number of quadrature nodes", options.nodes, 10, GaussLaguerre::max_order);
    if (options.k || model.uses_k()) {
      require_within("k in the collision rate", fitting::calibration(model, options), 1e-6, 1e6);
    }
    return options;
  }

  /// Masses can only lower the ideal quantity, so it must not lie above that of the massless gas.
  void require_enough_modes() const {
    const Closure closure = problem_.options.closure;
    const double most = problem_.gas.massless(closure);
    const fitting::Targets& targets = problem_.targets;
    for (const fitting::FittedSeries& series : targets.fitted) {
      if (series.observable != (closure == Closure::pressure ? Observable::p : Observable::s)) continue;
      for (const fitting::Datum& datum : series.data) {
        const double value = datum.of(targets.values);
        const double slack = std::isnan(targets.error(datum)) ? 1e-3 * most : 5 * targets.error(datum);
        if (value <= most + slack) continue;
        fail<PhysicsError>("the model ", problem_.model.name, " has too few modes: at T = ", datum.T,
                           " GeV the table has ", name_of(series.observable), " = ", value,
                           ", and even massless species give only ", most);
      }
    }
  }

  [[nodiscard]] fitting::Assignment assignment(std::size_t task) const {
    const auto& constraints = problem_.model.constraints();
    fitting::Assignment result{Random(problem_.options.seed, 2 * task), problem_.targets.values,
                               std::vector<double>(constraints.size())};
    if (paper() || task < first_member()) return result;
    Random random(problem_.options.seed, 2 * task + 1);
    if (smooth_) smooth_->shift(problem_.targets, random, result.values);
    if (covariant_) {
      covariant_->shift(problem_.targets, random, result.values);
      result.noise = 2;  // the table's own noise, and the replica's
    }
    for (std::size_t c = 0; c < constraints.size(); ++c) {
      const Softness& softness = constraints[c].softness;
      if (softness.bound == Bound::equal) result.offsets[c] = softness.width * random.normal();
    }
    return result;
  }

  static void drop_poor_runs(Results& results) {
    std::vector<double> losses;
    for (const auto& result : results) {
      if (result) losses.push_back(result->summary.loss);
    }
    const double limit = 10 * quantile(losses, 0.5);
    for (auto& result : results) {
      if (!result || result->failed() || !(result->summary.loss > limit)) continue;
      result->failure = text("its loss, ", result->summary.loss, ", is over ten times the median");
      result->profile = {};
    }
  }

  /// The candidate whose ln m is nearest to all the others', unless it stopped far short of them.
  [[nodiscard]] Member medoid(const Results& results) const {
    std::vector<const Member*> sound;
    std::vector<std::vector<double>> log_masses;
    std::vector<double> losses;
    std::string failure;
    for (std::size_t task = 0; task < candidates(); ++task) {
      if (!results[task]) continue;
      if (results[task]->failed()) {
        failure = results[task]->failure;
        continue;
      }
      sound.push_back(&*results[task]);
      losses.push_back(sound.back()->summary.loss);
      log_masses.emplace_back();
      for (const double T : log_spaced(problem_.range, 32)) {
        for (const double m : sound.back()->profile.at(T).mass)
          log_masses.back().push_back(std::log(m / T + 1e-6));
      }
    }
    if (sound.empty() && failure.empty())
      fail<Error>("the fit was interrupted before any member had finished");
    if (sound.empty())
      fail<PhysicsError>("the model ", problem_.model.name, " cannot reach the data: ", failure);

    std::vector<double> distance(sound.size());
    const double usual_loss = quantile(losses, 0.5);
    for (std::size_t a = 0; a < sound.size(); ++a) {
      if (losses[a] > 2 * usual_loss) distance[a] = infinity;
      for (const auto& other : log_masses) {
        for (std::size_t i = 0; i < other.size(); ++i) distance[a] += std::abs(log_masses[a][i] - other[i]);
      }
    }
    return *sound[std::min_element(distance.begin(), distance.end()) - distance.begin()];
  }

  [[nodiscard]] FitOptions options_as_used() const {
    FitOptions options = problem_.options;
    options.progress = nullptr;
    options.range = problem_.range;
    options.observables = problem_.targets.observables();
    options.correlation_length = smooth_ ? std::optional(smooth_->length()) : std::nullopt;
    options.k = problem_.model.uses_k()
                    ? std::optional(fitting::calibration(problem_.model, problem_.options))
                    : std::nullopt;
    return options;
  }

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  fitting::Problem problem_;
  std::optional<fitting::CovariantShifts> covariant_;
  std::optional<fitting::SmoothShifts> smooth_;
};

/// Fits `model` to `data`. `fit<float>` runs the networks in single precision.
template <Real S = double>
Fit fit(const Model& model, const Measurements& data, const FitOptions& options = {}) {
  const Ensemble ensemble(model, data, options);
  return ensemble.assemble<S>(ensemble.run<S>());
}

}  // namespace qpml
