// Any formula on the tape as a problem for either optimiser.
#pragma once

#include "qpml/ad/tape.hpp"
#include "qpml/optim/row_space.hpp"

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
    full_.resize(r.size(), parameters.size());
    for (Index i = 0; i < r.size(); ++i) {
      gradient.setZero();
      r.adjoint_data()[i] += 1;
      tape_.backward();
      full_.row(i) = gradient.template cast<double>();
    }
    if (wide()) space_.factorise(linear::gram(full_));
    gradients = linear::transposed(wide() ? space_.factor() : full_);
  }

  void add_step(const Eigen::VectorXd& z, Vector<S>& parameters) const {
    parameters +=
        (wide() ? linear::product(linear::transposed(full_), space_.seeds(z.data())) : z).template cast<S>();
  }

 private:
  [[nodiscard]] bool wide() const { return full_.cols() > full_.rows(); }

  ad::Var<S> record(const Vector<S>& parameters, S* gradient) {
    tape_.rewind();
    return formula_(tape_.parameters(parameters.data(), gradient, parameters.size()));
  }

  Formula formula_;
  ad::Tape<S> tape_;
  linear::Matrix full_;
  RowSpace space_;
};

template <Real S = double, std::invocable<ad::Var<S>> Formula>
Residuals<S, Formula> least_squares(Formula formula) {
  return Residuals<S, Formula>(std::move(formula));
}

}  // namespace qpml::optim
