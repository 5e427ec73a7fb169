// Levenberg–Marquardt with geodesic acceleration (Transtrum and Sethna, arXiv:1201.5885).
#pragma once

#include <limits>
#include <vector>

#include "qpml/core/random.hpp"
#include "qpml/optim/scales.hpp"
#include "qpml/optim/stopping.hpp"

namespace qpml::optim {

/// A sum of squared residuals, seen through coordinates z that span the useful steps. With many more
/// parameters than the data can tell apart, there are few of these (see RowSpace).
///
/// Each coordinate is taken to have a unit of its own. If only the first few have, and the rest share one,
/// the problem says how many with `separate_units()`.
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
  LevenbergMarquardt(Problem& problem, Vector<S>& parameters)
      : problem_(problem), parameters_(parameters), first_(parameters) {
    problem_.residuals(parameters_, residuals_);
  }

  [[nodiscard]] double loss() const { return linear::squared_norm(residuals_); }

  /// Takes one step that lowers the loss, trying other dampings until there is one. False if there is none.
  bool step() {
    const double trace = linearise();
    if (!(trace > 0 && std::isfinite(trace))) return false;
    // Short first steps keep a parameter that has little effect as yet from being thrown onto a plateau.
    if (damping_ == 0) damping_ = (separate_units() == gradients_.rows() ? 30 : 1e-2) * trace;
    const double least = 1e-30 * trace;
    const double usual = std::max(damping_, least);
    // Last come the longer steps, in case all of the shorter ones were lost in rounding.
    return search(usual, trace / epsilon, 4) || search(least, usual, 100);
  }

  /// What to say of the present point: `converged` at a minimum, `non_finite` where the Jacobian is, and
  /// else `stalled`.
  Stop verdict() {
    problem_.residuals(parameters_, residuals_);
    const double trace = linearise();
    if (!std::isfinite(trace)) return Stop::non_finite;
    const Eigen::VectorXd blur = rounding_blur();
    bool exact = true;
    double noise = 0;  // in the loss
    for (Index i = 0; i < blur.size(); ++i) {
      exact = exact && std::abs(residuals_[i]) <= blur[i];
      noise += blur[i] * std::abs(residuals_[i]);
    }
    const bool minimum =
        exact || (stationary(blur, noise) && !running_away(trace) && !lower_nearby(trace, noise));
    return minimum ? Stop::converged : Stop::stalled;
  }

 private:
  static constexpr double epsilon = std::numeric_limits<S>::epsilon();

  [[nodiscard]] Index separate_units() const {
    if constexpr (requires { problem_.separate_units(); }) return problem_.separate_units();
    return gradients_.rows();
  }

  /// Returns the trace of JᵀJ.
  double linearise() {
    problem_.linearise(parameters_, gradients_);
    scales_.apply(gradients_, separate_units());
    normal_ = linear::gram(gradients_);
    return linear::dot(gradients_.data(), gradients_.data(), gradients_.size());
  }

  /// Moves the trial point by z, and finds its residuals.
  void move(Eigen::VectorXd z) {
    scales_.restore(z.data());
    problem_.add_step(z, trial_);
    problem_.residuals(trial_, moved_);
  }

  /// How much lower the trial point's loss is. Residuals that have not moved cost it no digits.
  [[nodiscard]] double gain() const {
    double sum = 0;
    for (Index i = 0; i < moved_.size(); ++i)
      sum += (residuals_[i] - moved_[i]) * (residuals_[i] + moved_[i]);
    return sum;
  }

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
    const auto cholesky = linear::Cholesky::of(normal_, damping);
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
    move(probe);
    for (Index i = 0; i < moved_.size(); ++i) {
      moved_[i] -= residuals_[i] + linear::dot(&gradients_(0, i), probe.data(), probe.size());
    }
    Eigen::VectorXd rest = solve(moved_, 1 / (h * h));  // half the acceleration
    if (!(2 * std::sqrt(linear::squared_norm(rest) / linear::squared_norm(probe)) < 0.75 / h)) return false;

    linear::add_scaled(rest.data(), 1 / h - 1, probe.data(), probe.size());
    move(std::move(rest));
    if (!(gain() > 0)) return false;
    for (Index j = 0; j < first_.size(); ++j) first_[j] = first_[j] == 0 ? trial_[j] : first_[j];
    parameters_.swap(trial_);
    residuals_.swap(moved_);
    return true;
  }

  /// How far each residual moves when the parameters change in the last third of their digits.
  Eigen::VectorXd rounding_blur() {
    Eigen::VectorXd blur = Eigen::VectorXd::Zero(residuals_.size());
    Random random(0);
    for (int probe = 0; probe < 4; ++probe) {
      trial_ = parameters_;
      for (S& parameter : trial_)
        parameter *= static_cast<S>(1 + std::pow(epsilon, 2.0 / 3) * random.normal());
      problem_.residuals(trial_, moved_);
      for (Index i = 0; i < blur.size(); ++i) {
        if (std::isfinite(moved_[i])) blur[i] = std::max(blur[i], std::abs(moved_[i] - residuals_[i]));
      }
    }
    return blur;
  }

  /// Whether the residuals' pulls on each coordinate cancel. Where they have only faded, as they do on a
  /// plateau too, the loss must rise to either side.
  bool stationary(const Eigen::VectorXd& blur, double noise) {
    for (Index j = 0; j < gradients_.rows(); ++j) {
      double pull = 0;
      double slack = 0;
      for (Index i = 0; i < residuals_.size(); ++i) {
        pull += gradients_(j, i) * residuals_[i];
        slack += std::abs(gradients_(j, i)) * (std::cbrt(epsilon) * std::abs(residuals_[i]) + blur[i]);
      }
      if (!(std::abs(pull) < slack) && !(rises(j, 1, noise) && rises(j, -1, noise))) return false;
    }
    return true;
  }

  /// Whether the first change of the loss beyond `noise`, along coordinate j, is upwards.
  bool rises(Index j, double sign, double noise) {
    Eigen::VectorXd z = Eigen::VectorXd::Zero(gradients_.rows());
    for (int power = -50; power < 10; ++power) {
      z[j] = sign * std::ldexp(std::sqrt(loss()), power);
      trial_ = parameters_;
      move(z);
      if (!(std::abs(gain()) <= noise)) return gain() < 0;
    }
    return false;
  }

  /// Whether a parameter has grown a thousandfold, to where J is singular: down a valley that has no end.
  [[nodiscard]] bool running_away(double trace) const {
    bool grown = false;
    for (Index j = 0; j < first_.size(); ++j)
      grown = grown || std::abs(parameters_[j]) > 1e3 * std::abs(first_[j]);
    return grown && !linear::Cholesky::of(normal_, -std::pow(epsilon, 0.75) * trace);
  }

  /// Looks around for the saddle or the sloping valley that the gradient cannot show, and most of all in the
  /// directions that J hardly sees.
  bool lower_nearby(double trace, double noise) {
    const auto cholesky = linear::Cholesky::of(normal_, std::sqrt(epsilon) * trace);
    Random random(1);
    Eigen::VectorXd z(normal_.rows());
    for (int probe = 0; cholesky && probe < 64; ++probe) {
      const double reach = std::sqrt(loss()) * std::pow(10, random.uniform(-7, -1));
      for (double& element : z) element = reach * random.normal();
      cholesky->divide_transposed(z.data());
      trial_ = parameters_;
      move(z);
      if (gain() > noise) return true;
    }
    return false;
  }

  Problem& problem_;
  Vector<S>& parameters_;
  Vector<S> first_;  // each parameter's first value other than zero
  Vector<S> trial_;
  Eigen::VectorXd residuals_, moved_;
  linear::Matrix gradients_, normal_;
  Scales scales_;
  double damping_ = 0;
};

/// Steps until none gains, or `rule` says to stop. `parameters` is up to date at each call of `callback`.
template <Real S, LeastSquares<S> Problem, Callback C = KeepGoing>
Summary levenberg_marquardt(Problem& problem, Vector<S>& parameters, const StoppingRule& rule = {},
                            C callback = {}) {
  LevenbergMarquardt<S, Problem> solver(problem, parameters);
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
