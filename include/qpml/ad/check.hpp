// The gradient checker: the tape against central differences.
#pragma once

#include <cmath>
#include <limits>

#include "qpml/ad/tape.hpp"
#include "qpml/core/random.hpp"

namespace qpml::ad {

struct GradientCheck {
  double error = 0;      ///< the worst difference, over the gradient's largest element; ∞ if not finite
  double tolerance = 0;  ///< what rounding in the differences can explain
  Index worst = 0;       ///< where that difference is

  explicit operator bool() const { return error <= tolerance; }
};

/// Checks `gradient` against differences of `value(point)`, at up to `samples` elements: the largest, and
/// a seeded choice of the rest.
template <Real S, std::invocable<const Vector<S>&> Value>
GradientCheck check_gradient(const Value& value, const Vector<S>& gradient, Vector<S> point,
                             Index samples = 200) {
  const double relative_step = std::cbrt(std::numeric_limits<S>::epsilon());
  GradientCheck check{.tolerance = std::same_as<S, double> ? 1e-6 : 5e-3};
  Index largest = 0;
  const double scale =
      std::max<double>(gradient.cwiseAbs().maxCoeff(&largest), std::numeric_limits<S>::min());
  Random random(0);
  for (Index n = 0; n < std::min(samples, point.size()); ++n) {
    const auto sampled = n == 0 ? largest : static_cast<Index>(random.bits() % point.size());
    const Index i = point.size() <= samples ? n : sampled;
    const S centre = point[i];
    const auto step = static_cast<S>(relative_step * std::max<double>(std::abs(centre), 0.1));
    point[i] = centre + step;
    const double above = value(point);
    point[i] = centre - step;
    const double below = value(point);
    const double difference = (above - below) / (double{centre + step} - double{point[i]});
    point[i] = centre;
    double error = std::abs(difference - gradient[i]) / scale;
    if (!std::isfinite(error)) error = std::numeric_limits<double>::infinity();
    if (error > check.error) check = {error, check.tolerance, i};
  }
  return check;
}

/// Checks the tape's gradient of `formula(x)` at `point`, an Eigen array or matrix. The elements of the
/// result are summed with seeded weights, so that errors in them cannot cancel.
template <class Derived, std::invocable<Var<typename Derived::Scalar>> Formula>
GradientCheck check_gradient(const Formula& formula, const Eigen::DenseBase<Derived>& point) {
  using S = typename Derived::Scalar;
  Tape<S> tape;
  const Vector<S> flat = Eigen::Map<const Vector<S>>(tape.constant(point).data(), point.size());
  Vector<S> gradient = Vector<S>::Zero(flat.size());
  const auto value = [&](const Vector<S>& x) {
    tape.rewind();
    const Var<S> y = formula(tape.parameters(x.data(), gradient.data(), point.rows(), point.cols()));
    Random random(1);
    S* const weight = y.adjoint_data();
    double total = 0;
    for (Index i = 0; i < y.size(); ++i) {
      weight[i] = static_cast<S>(random.uniform(0.5, 1.5));
      total += double{weight[i]} * y.data()[i];
    }
    return total;
  };
  value(flat);
  tape.backward();
  return check_gradient<S>(value, Vector<S>(gradient), flat);
}

}  // namespace qpml::ad
