// Any formula on the tape as a problem for either optimiser.
#pragma once

#include "qpml/ad/tape.hpp"
#include "qpml/optim/row_space.hpp"
#include "qpml/optim/scales.hpp"

namespace qpml::optim {

/// The loss Σ r², where `formula(parameters)` takes a Var (one column) and returns the residuals r.
template <Real S, std::invocable<ad::Var<S>> Formula>
class Residuals {
 public:
  explicit Residuals(Formula formula) : formula_(std::move(formula)) {}

  double operator()(const Vector<S>& parameters, Vector<S>& gradient) {
    const ad::Var<S> r = record(parameters, gradient.data());
    r.adjoint() += 2 * r.value();
    tape_.backward();
    return r.value().square().sum();
  }

  void residuals(const Vector<S>& parameters, Eigen::VectorXd& out) {
    out = record(parameters, nullptr).value().reshaped().template cast<double>();
  }

  /// One sweep to a residual gives the full Jacobian, which is reduced to its row space if it is wide.
  void linearise(const Vector<S>& parameters, linear::Matrix& gradients) {
    Vector<S> gradient(parameters.size());
    const ad::Var<S> r = record(parameters, gradient.data());
    gradients.resize(parameters.size(), r.size());
    for (Index i = 0; i < r.size(); ++i) {
      gradient.setZero();
      r.adjoint_data()[i] += 1;
      tape_.backward();
      gradients.col(i) = gradient.template cast<double>();
    }
    size_ = parameters.size();
    wide_ = size_ > gradients.cols();
    if (!wide_) return;
    full_.swap(gradients);
    scales_.apply(full_, full_.rows());
    const linear::Matrix gram = linear::gram(linear::transposed(full_));
    space_.factorise(gram);
    gradients = std::isfinite(gram.trace()) ? linear::transposed(space_.factor()) : gram;
  }

  [[nodiscard]] Index separate_units() const { return wide_ ? 0 : size_; }

  void add_step(Eigen::VectorXd z, Vector<S>& parameters) const {
    if (wide_) {
      z = linear::product(full_, space_.seeds(z.data()));
      scales_.restore(z.data());
    }
    parameters += z.template cast<S>();
  }

 private:
  ad::Var<S> record(const Vector<S>& parameters, S* gradient) {
    tape_.rewind();
    return formula_(tape_.parameters(parameters.data(), gradient, parameters.size()));
  }

  Formula formula_;
  ad::Tape<S> tape_;
  Index size_ = 0;
  bool wide_ = false;
  linear::Matrix full_;  // this and the rest serve a wide Jacobian
  Scales scales_;
  RowSpace space_;
};

template <Real S = double, std::invocable<ad::Var<S>> Formula>
Residuals<S, Formula> least_squares(Formula formula) {
  return Residuals<S, Formula>(std::move(formula));
}

}  // namespace qpml::optim
