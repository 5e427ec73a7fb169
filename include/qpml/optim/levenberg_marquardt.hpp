// Levenberg–Marquardt with geodesic acceleration (Transtrum and Sethna, arXiv:1201.5885).
#pragma once

#include <limits>
#include <vector>

#include "qpml/optim/stopping.hpp"
#include "qpml/optim/verdict.hpp"

namespace qpml::optim {

template <Real S, LeastSquares<S> Problem>
class LevenbergMarquardt {
 public:
  /// Keeps both references, and changes `parameters` at each step. A `damping` of 0 is chosen to suit a poor
  /// start.
  LevenbergMarquardt(Problem& problem, Vector<S>& parameters, double damping = 0)
      : site_{problem, parameters}, first_(parameters), damping_(damping) {
    problem.residuals(parameters, site_.residuals);
  }

  [[nodiscard]] double loss() const { return site_.loss(); }

  /// Takes one step that lowers the loss, trying other dampings until there is one. False if there is none.
  bool step() {
    const double trace = site_.linearise();
    if (!(trace > 0 && std::isfinite(trace))) return false;
    // Short first steps keep a parameter that has little effect as yet from being thrown onto a plateau.
    if (damping_ == 0) damping_ = (site_.separate_units() == site_.gradients.rows() ? 30 : 1e-2) * trace;
    const double least = 1e-30 * trace;
    const double usual = std::max(damping_, least);
    // Last come the longer steps, in case all of the shorter ones were lost in rounding.
    return search(usual, trace / std::numeric_limits<S>::epsilon(), 4) || search(least, usual, 100);
  }

  /// `converged` at a minimum, `non_finite` where the Jacobian is, and else `stalled`.
  Stop verdict() { return Verdict(site_)(first_); }

 private:
  /// Tries dampings from `low` up to `high`, and leaves the one that the next step should start from.
  bool search(double low, double high, double factor) {
    for (double damping = low; damping > 0 && damping < high; damping *= factor) {
      if (!try_step(damping)) continue;
      damping_ = damping / (damping == low ? 4 : 1.5);
      return true;
    }
    return false;
  }

  bool try_step(double damping) {
    const auto cholesky = linear::Cholesky::of(site_.normal, damping);
    if (!cholesky) return false;
    const auto solve = [&](const Eigen::VectorXd& r, double factor) {  // −factor (JᵀJ + λ)⁻¹ Jᵀ r
      Eigen::VectorXd z = linear::product(site_.gradients, r);
      cholesky->divide(z.data());
      cholesky->divide_transposed(z.data());
      for (double& element : z) element *= -factor;
      return z;
    };

    // A probe along a share h of the step gives the residuals' second derivative: the bend of the valley.
    constexpr double h = 0.1;
    const Eigen::VectorXd probe = solve(site_.residuals, h);
    site_.go(probe);
    for (Index i = 0; i < site_.moved.size(); ++i) {
      site_.moved[i] -= site_.residuals[i] + linear::dot(&site_.gradients(0, i), probe.data(), probe.size());
    }
    Eigen::VectorXd rest = solve(site_.moved, 1 / (h * h));  // half the acceleration
    if (!(2 * std::sqrt(linear::squared_norm(rest) / linear::squared_norm(probe)) < 0.75 / h)) return false;

    linear::add_scaled(rest.data(), 1 / h - 1, probe.data(), probe.size());
    site_.go_further(std::move(rest));
    if (!(site_.gain() > 0)) return false;
    if (site_.separate_units() > 0) {
      for (Index j = 0; j < first_.size(); ++j) first_[j] = first_[j] == 0 ? site_.trial[j] : first_[j];
    }
    site_.accept();
    return true;
  }

  Site<S, Problem> site_;
  Vector<S> first_;  // each parameter's first value other than zero
  double damping_;
};

/// Steps until none gains, or `rule` says to stop. `parameters` is up to date at each call of `callback`.
template <Real S, LeastSquares<S> Problem, Callback C = KeepGoing>
Summary levenberg_marquardt(Problem& problem, Vector<S>& parameters, const StoppingRule& rule = {},
                            C callback = {}, double first_damping = 0) {
  LevenbergMarquardt<S, Problem> solver(problem, parameters, first_damping);
  std::vector<double> losses;
  for (int steps = 0;; ++steps) {
    const double loss = losses.emplace_back(solver.loss());
    if (!std::isfinite(loss)) return {Stop::non_finite, steps, loss};
    if (!callback(steps, loss)) return {Stop::cancelled, steps, loss};
    const std::optional<Stop> stop = rule(losses);
    if (stop && stop != Stop::stalled) return {*stop, steps, loss};
    if (stop || !solver.step()) return {solver.verdict(), steps, loss};
  }
}

}  // namespace qpml::optim
