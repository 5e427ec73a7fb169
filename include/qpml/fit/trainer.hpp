// One fit from first weights to a judged, tabulated member.
#pragma once

#include <functional>
#include <optional>

#include "qpml/fit/linearisation.hpp"
#include "qpml/fit/result.hpp"
#include "qpml/fit/tabulate.hpp"
#include "qpml/optim/adam.hpp"
#include "qpml/optim/levenberg_marquardt.hpp"

namespace qpml::fitting {

/// What sets one fit apart from the others.
struct Assignment {
  Random weights;               ///< draws the first weights
  Eigen::VectorXd values;       ///< the table's, or a replica of them
  std::vector<double> offsets;  ///< of the constraints' centres
  double noise = 1;             ///< the χ²/N of a perfect fit to noisy `values`
};

/// Holds the tapes, so each thread has its own.
template <Real S>
class Trainer {
 public:
  using Report = std::function<bool(int step, double loss)>;

  explicit Trainer(const Problem& problem)
      : problem_(problem),
        loss_(problem),
        linearisation_(loss_),
        observer_(problem.model, problem.gas, problem.ansatz, problem.options) {}

  Member train(const Assignment& assignment, const Report& report) {
    Member member;
    Vector<S> parameters;
    const int stride = adam() ? 1 + problem_.options.epochs / 500 : 1;
    member.summary = minimise(assignment, parameters, [&](int step, double loss) {
      if (step % stride == 0) member.history.push_back({step, loss});
      return report(step, loss);
    });
    if (member.summary.stop == optim::Stop::cancelled) return member;

    Tabulation table = tabulated(parameters);
    if (!table.flaw.empty() && !adam()) step_back(assignment, member, parameters, table);
    member.failure = member.summary.stop == optim::Stop::non_finite ? "the loss or its gradient is not finite"
                                                                    : table.flaw;
    if (!member.failed() && problem_.options.recipe == Recipe::standard)
      member.failure = misfit(parameters, assignment.noise);
    if (!member.failed() && problem_.options.closure == Closure::entropy) {
      fix_the_constant(table.profile, assignment.values);
      member.failure = negative_pressure(table.profile);
    }
    if (member.failed()) return member;

    member.profile = std::move(table.profile);
    member.parameters.assign(parameters.begin(), parameters.end());
    return member;
  }

 private:
  [[nodiscard]] bool adam() const { return problem_.options.solver == Solver::adam; }

  /// A loss without errors is this times a mean squared error.
  [[nodiscard]] double unit_of_loss() const {
    return std::pow(problem_.range.high, 2 * problem_.options.temperature_power);
  }

  optim::Summary minimise(const Assignment& assignment, Vector<S>& parameters, const Report& report) {
    loss_.restart(problem_.aims(assignment.values, assignment.offsets));
    parameters = problem_.ansatz.template initial<S>(assignment.weights);
    if (adam()) {
      return optim::adam(loss_, parameters,
                         {.epochs = problem_.options.epochs, .schedule = problem_.options.schedule}, report);
    }
    linearisation_.restart();
    return optim::levenberg_marquardt(linearisation_, parameters, stopping_rule(assignment.noise), report);
  }

  /// Networks could fit noise, and stop early. A few trainable numbers go on to their minimum.
  [[nodiscard]] optim::StoppingRule stopping_rule(double noise) const {
    if (problem_.ansatz.numbers() == problem_.ansatz.unknowns()) return {.max_steps = 500};
    optim::StoppingRule rule{.max_steps = 200, .least_gain = 0.05};
    if (problem_.targets.weighted) {
      rule.within_errors = 1.5 * noise;
      rule.exact = 1e-3;
    } else {
      rule.descended = 1e-4 * unit_of_loss();
      rule.exact = 1e-11 * unit_of_loss();
    }
    return rule;
  }

  Tabulation tabulated(const Vector<S>& parameters) {
    return tabulate(observer_, parameters.template cast<double>(), problem_.range);
  }

  /// Retraces a fit that ended unphysical, to its last physical step. That is rare, and checking every step
  /// of every fit would cost more than the steps.
  void step_back(const Assignment& assignment, Member& member, Vector<S>& parameters, Tabulation& table) {
    Vector<S> current;
    minimise(assignment, current, [&](int step, double loss) {
      if (Tabulation trial = tabulated(current); trial.flaw.empty()) {
        table = std::move(trial);
        parameters = current;
        member.summary = {optim::Stop::turned_back, step, loss};
      }
      return true;
    });
    member.history.resize(member.summary.steps + 1);
  }

  /// How the fit misses the data, or nothing if it does not.
  std::string misfit(const Vector<S>& parameters, double noise) {
    Eigen::VectorXd residuals;
    loss_.residuals(parameters, residuals);
    const bool weighted = problem_.targets.weighted;
    const double* const r = residuals.data();
    const double miss = weighted ? linear::dot(r, r, problem_.data_count) / noise
                                 : linear::squared_norm(residuals) / unit_of_loss();
    const double limit = weighted ? problem_.options.chi2_limit : problem_.options.loss_limit;
    if (miss <= limit) return {};

    const Index worst =
        std::max_element(r, r + problem_.data_count, [](double a, double b) { return a * a < b * b; }) - r;
    const Term* term = problem_.terms.data();
    while (worst >= term->first + std::ssize(term->point)) ++term;
    return text(weighted ? "chi2/N" : "the loss", " is ", rounded_text(miss, 3), ", over the ",
                weighted ? "chi2" : "loss", " limit of ", limit, "; the worst miss is in ",
                name_of(*term->observable),
                " at T = ", problem_.temperatures[term->point[worst - term->first]], " GeV");
  }

  /// The entropy closure's free constant in p and B: from the anchor, or by least squares.
  void fix_the_constant(Profile& profile, const Eigen::VectorXd& values) const {
    if (problem_.options.anchor) return meet(profile, *problem_.options.anchor);
    const Targets& targets = problem_.targets;
    double overlap = 0;
    double norm = 0;
    for (const Observable observable : targets.for_the_constant) {
      Index i = targets.start_of(observable) - 1;
      for (const double T : targets.table.find(observable)->temperature) {
        const double error = std::isnan(targets.errors[++i]) || !targets.weighted ? 1 : targets.errors[i];
        if (!problem_.range.contains(T)) continue;
        const double response = from_pressure(observable, 1.0, -4.0, 0.0) / std::pow(T, 4) / error;
        overlap += response * (values[i] - thermodynamics(T, profile.pressure_at(T))[observable]) / error;
        norm += response * response;
      }
    }
    raise_pressure(profile, overlap / norm);
  }

  /// An error in that constant grows as 1/T⁴ towards the low end.
  [[nodiscard]] std::string negative_pressure(const Profile& profile) const {
    if (profile.pressure[0].value > 0) return {};
    return text("p/T^4 is ", rounded_text(profile.pressure[0].value, 3), " at T = ", profile.temperature[0],
                " GeV",
                problem_.options.anchor ? "; an anchor at a lower temperature would hold it better" : "");
  }

  const Problem& problem_;
  Loss<S> loss_;
  Linearisation<S> linearisation_;
  Observer observer_;
};

}  // namespace qpml::fitting
