// Levenberg–Marquardt with geodesic acceleration (Transtrum and Sethna, arXiv:1201.5885).
#pragma once

#include <Eigen/Cholesky>
#include <vector>

#include "qpml/ad/simd.hpp"
#include "qpml/optim/stopping.hpp"

namespace qpml::optim {

/// A sum of squared residuals, seen through orthonormal coordinates z that span the useful steps. With many
/// more parameters than the data can tell apart, there are few of these (see RowSpace).
template <class P, class S>
concept LeastSquares = requires(P& problem, const Vector<S>& point, Vector<S>& step, Eigen::VectorXd& z,
                                Eigen::MatrixXd& jacobian) {
  problem.residuals(point, z);         // sets its second argument to the residuals
  problem.linearise(point, jacobian);  // d residuals/dz, at the point whose residuals were found last
  problem.add_step(z, step);           // adds the change of parameters that z stands for
};

template <Real S, LeastSquares<S> Problem>
class LevenbergMarquardt {
 public:
  /// Keeps both references, and changes `parameters` at each step.
  LevenbergMarquardt(Problem& problem, Vector<S>& parameters) : problem_(problem), parameters_(parameters) {
    problem_.residuals(parameters_, residuals_);
  }

  [[nodiscard]] double loss() const { return residuals_.squaredNorm(); }

  /// Takes one step that lowers the loss, raising the damping until there is one. False if there is none.
  bool step() {
    problem_.linearise(parameters_, jacobian_);
    normal_.setZero(jacobian_.cols(), jacobian_.cols());
    normal_.selfadjointView<Eigen::Lower>().rankUpdate(jacobian_.transpose());
    if (!(normal_.trace() > 0)) return false;
    if (damping_ == 0) damping_ = 1e-2 * normal_.trace();
    for (int attempt = 0; attempt < 40; ++attempt) {
      if (try_step()) {
        damping_ /= 3;
        return true;
      }
      damping_ *= 2;
    }
    return false;
  }

 private:
  bool try_step() {
    Eigen::MatrixXd damped = normal_;
    damped.diagonal().array() += damping_;
    const Eigen::LLT<Eigen::MatrixXd> cholesky(damped);
    if (cholesky.info() != Eigen::Success) return false;
    const auto solve = [&](const Eigen::VectorXd& r) -> Eigen::VectorXd {  // −(JᵀJ + λ)⁻¹ Jᵀ r
      const Eigen::VectorXd gradient = jacobian_.transpose() * r;
      return -cholesky.solve(gradient);
    };

    // A short probe along the step gives the residuals' second derivative, and so the bend of the valley.
    constexpr double h = 0.1;
    const Eigen::VectorXd velocity = solve(residuals_);
    trial_ = parameters_;
    problem_.add_step(h * velocity, trial_);
    problem_.residuals(trial_, moved_);
    moved_ = (moved_ - residuals_) / h;
    moved_.noalias() -= jacobian_ * velocity;
    const Eigen::VectorXd acceleration = 2 / h * solve(moved_);
    if (!(acceleration.norm() < 0.75 * velocity.norm())) return false;

    problem_.add_step((1 - h) * velocity + acceleration / 2, trial_);
    problem_.residuals(trial_, moved_);
    if (!(moved_.squaredNorm() < loss())) return false;
    parameters_.swap(trial_);
    residuals_.swap(moved_);
    return true;
  }

  Problem& problem_;
  Vector<S>& parameters_;
  Vector<S> trial_;
  Eigen::VectorXd residuals_, moved_;
  Eigen::MatrixXd jacobian_, normal_;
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
