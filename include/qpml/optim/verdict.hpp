// Whether a point from which no step gains is a minimum. No test depends on a unit.
#pragma once

#include <limits>

#include "qpml/core/random.hpp"
#include "qpml/optim/site.hpp"
#include "qpml/optim/status.hpp"

namespace qpml::optim {

template <Real S, LeastSquares<S> Problem>
class Verdict {
 public:
  explicit Verdict(Site<S, Problem>& site) : site_(site) {}

  /// `first` holds each parameter's first value other than zero.
  [[gnu::cold]] Stop operator()(const Vector<S>& first) {
    site_.problem.residuals(site_.parameters, site_.residuals);
    const double trace = site_.linearise();
    if (!std::isfinite(trace)) return Stop::non_finite;
    const Eigen::VectorXd blur = rounding_blur();
    bool exact = true;
    double noise = 0;  // in the loss
    for (Index i = 0; i < blur.size(); ++i) {
      exact = exact && std::abs(site_.residuals[i]) <= blur[i];
      noise += blur[i] * std::abs(site_.residuals[i]);
    }
    const bool minimum =
        exact || (stationary(blur, noise) && !running_away(first, trace) && !lower_nearby(trace, noise));
    return minimum ? Stop::converged : Stop::stalled;
  }

 private:
  static constexpr double epsilon = std::numeric_limits<S>::epsilon();

  /// How far each residual moves when the parameters change in the last third of their digits.
  [[gnu::cold]] Eigen::VectorXd rounding_blur() {
    Eigen::VectorXd blur = Eigen::VectorXd::Zero(site_.residuals.size());
    Random random(0);
    for (int probe = 0; probe < 4; ++probe) {
      site_.trial = site_.parameters;
      for (S& parameter : site_.trial)
        parameter *= static_cast<S>(1 + std::pow(epsilon, 2.0 / 3) * random.normal());
      site_.problem.residuals(site_.trial, site_.moved);
      for (Index i = 0; i < blur.size(); ++i) {
        if (std::isfinite(site_.moved[i]))
          blur[i] = std::max(blur[i], std::abs(site_.moved[i] - site_.residuals[i]));
      }
    }
    return blur;
  }

  /// Whether the residuals' pulls on each coordinate cancel. Where they have only faded, as they do on a
  /// plateau too, the loss must rise to either side.
  [[gnu::cold]] bool stationary(const Eigen::VectorXd& blur, double noise) {
    for (Index j = 0; j < site_.gradients.rows(); ++j) {
      double pull = 0;
      double slack = 0;
      for (Index i = 0; i < site_.residuals.size(); ++i) {
        pull += site_.gradients(j, i) * site_.residuals[i];
        slack +=
            std::abs(site_.gradients(j, i)) * (std::cbrt(epsilon) * std::abs(site_.residuals[i]) + blur[i]);
      }
      if (!(std::abs(pull) < slack) && !(rises(j, 1, noise) && rises(j, -1, noise))) return false;
    }
    return true;
  }

  /// Whether the first change of the loss beyond `noise`, along coordinate j, is upwards.
  [[gnu::cold]] bool rises(Index j, double sign, double noise) {
    Eigen::VectorXd z = Eigen::VectorXd::Zero(site_.gradients.rows());
    for (int power = -50; power < 10; ++power) {
      z[j] = sign * std::ldexp(std::sqrt(site_.loss()), power);
      site_.go(z);
      if (!(std::abs(site_.gain()) <= noise)) return site_.gain() < 0;
    }
    return false;
  }

  /// Whether a parameter has grown a thousandfold, to where J is singular: down a valley that has no end.
  [[nodiscard]] bool running_away(const Vector<S>& first, double trace) const {
    bool grown = false;
    for (Index j = 0; j < first.size(); ++j)
      grown = grown || (first[j] != 0 && std::abs(site_.parameters[j]) > 1e3 * std::abs(first[j]));
    return grown && !linear::Cholesky::of(site_.normal, -std::pow(epsilon, 0.75) * trace);
  }

  /// Looks around for the saddle or the sloping valley that the gradient cannot show, and most of all in the
  /// directions that J hardly sees.
  [[gnu::cold]] bool lower_nearby(double trace, double noise) {
    const auto cholesky = linear::Cholesky::of(site_.normal, std::sqrt(epsilon) * trace);
    Random random(1);
    Eigen::VectorXd z(site_.normal.rows());
    for (int probe = 0; cholesky && probe < 64; ++probe) {
      const double reach = std::sqrt(site_.loss()) * std::pow(10, random.uniform(-7, -1));
      for (double& element : z) element = reach * random.normal();
      cholesky->divide_transposed(z.data());
      site_.go(z);
      if (site_.gain() > noise) return true;
    }
    return false;
  }

  Site<S, Problem>& site_;
};

}  // namespace qpml::optim
