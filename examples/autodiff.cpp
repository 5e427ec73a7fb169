// The tape alone: gradients, a derivative that is differentiated again, and an operation of your own.
#include <iostream>
#include <qpml/ad/check.hpp>
#include <qpml/ad/functions.hpp>
#include <qpml/ad/matrix.hpp>

namespace ad = qpml::ad;

/// An operation is a value, and a closure that passes the adjoint back.
ad::Var<double> norm(const ad::Var<double>& x) {
  const double length = std::sqrt(x.value().square().sum());
  return x.tape().record(length,
                         [=](const auto& adjoint) { x.adjoint() += adjoint(0) * x.value() / length; });
}

int main() {
  ad::Tape<double> tape;
  const auto a = tape.variable(2.0);
  const auto T = ad::input(tape.constant(Eigen::Array3d(0.1, 0.2, 0.3)));

  const auto m = sqrt(1 + square(a * T));  // m.value is m(T), and m.slope is dm/dT
  tape.backward(norm(m.slope));
  std::cout << "dm/dT = " << m.slope.value().transpose() << "\nd|dm/dT|/da = " << a.adjoint() << '\n';

  return ad::check_gradient(norm, Eigen::Array3d(1, -2, 2)) ? 0 : 1;
}
