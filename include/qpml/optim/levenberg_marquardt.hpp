// Levenberg–Marquardt with geodesic acceleration (Transtrum and Sethna, arXiv:1201.5885).
#pragma once

#include <vector>

#include "qpml/optim/linear.hpp"
#include "qpml/optim/stopping.hpp"

namespace qpml::optim {

/// A sum of squared residuals, seen through orthonormal coordinates z that span the useful steps. With many
/// more parameters than the data can tell apart, there are few of these (see RowSpace).
template <class P, class S>
concept LeastSquares = requires(P& problem, const Vector<S>& point, Vector<S>& step, Eigen::VectorXd& z,
                                linear::Matrix& gradients) {
  problem.residuals(point, z);          // sets its second argument to the residuals
  problem.linearise(point, gradients);  // Jᵀ: a column to a residual, at the point whose residuals came last
  problem.add_step(z, step);            // adds the change of parameters that z stands for
};

template <Real S, LeastSquares<S> Problem>
class LevenbergMarquardt {
 public:
  /// Keeps both references, and changes `parameters` at each step.
  LevenbergMarquardt(Problem& problem, Vector<S>& parameters) : problem_(problem), parameters_(parameters) {
    problem_.residuals(parameters_, residuals_);
  }

  [[nodiscard]] double loss() const { return linear::squared_norm(residuals_); }

  /// Takes one step that lowers the loss, raising the damping until there is one. False if there is none.
  bool step() {
    problem_.linearise(parameters_, gradients_);
    normal_ = linear::gram(gradients_);
    const double trace = linear::dot(gradients_.data(), gradients_.data(), gradients_.size());
    if (!(trace > 0)) return false;
    if (damping_ == 0) damping_ = 1e-2 * trace;
    for (int attempt = 0; attempt < 20; ++attempt) {
      if (try_step()) {
        damping_ /= attempt == 0 ? 4 : 1.5;
        return true;
      }
      damping_ *= 4;
    }
    return false;
  }

 private:
  bool try_step() {
    const auto cholesky = linear::Cholesky::of(normal_, damping_);
    if (!cholesky) return false;
    const auto solve = [&](const Eigen::VectorXd& r, double factor) {  // −factor (JᵀJ + λ)⁻¹ Jᵀ r
      Eigen::VectorXd z = linear::product(gradients_, r);
      cholesky->divide(z.data());
      cholesky->divide_transposed(z.data());
      for (double& element : z) element *= -factor;
      return z;
    };

    // A probe along a share h of the step gives the residuals' second derivative: the bend of the valley.
    constexpr double h = 0.1;
    const Eigen::VectorXd probe = solve(residuals_, h);
    trial_ = parameters_;
    problem_.add_step(probe, trial_);
    problem_.residuals(trial_, moved_);
    for (Index i = 0; i < moved_.size(); ++i) {
      moved_[i] -= residuals_[i] + linear::dot(&gradients_(0, i), probe.data(), probe.size());
    }
    Eigen::VectorXd rest = solve(moved_, 1 / (h * h));  // half the acceleration
    if (!(2 * std::sqrt(linear::squared_norm(rest) / linear::squared_norm(probe)) < 0.75 / h)) return false;

    linear::add_scaled(rest.data(), 1 / h - 1, probe.data(), probe.size());
    problem_.add_step(rest, trial_);
    problem_.residuals(trial_, moved_);
    if (!(linear::squared_norm(moved_) < loss())) return false;
    parameters_.swap(trial_);
    residuals_.swap(moved_);
    return true;
  }

  Problem& problem_;
  Vector<S>& parameters_;
  Vector<S> trial_;
  Eigen::VectorXd residuals_, moved_;
  linear::Matrix gradients_, normal_;
  double damping_ = 0;
};

/// Steps until `rule` says to stop. `parameters` is up to date at each call of `callback`.
template <Real S, LeastSquares<S> Problem, Callback C = KeepGoing>
Summary levenberg_marquardt(Problem& problem, Vector<S>& parameters, const StoppingRule& rule = {},
                            C callback = {}) {
  LevenbergMarquardt<S, Problem> solver(problem, parameters);
  std::vector<double> losses;
  for (int steps = 0;; ++steps) {
    const double loss = losses.emplace_back(solver.loss());
    if (!std::isfinite(loss)) return {Stop::non_finite, steps, loss};
    if (!callback(steps, loss)) return {Stop::cancelled, steps, loss};
    if (const auto stop = rule(losses)) return {*stop, steps, loss};
    if (!solver.step()) return {Stop::stalled, steps, loss};
  }
}

}  // namespace qpml::optim
