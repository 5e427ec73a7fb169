#include "qpml/nn/resnet.hpp"
#include "qpml/ad/check.hpp"
#include "qpml/ad/functions.hpp"
#include "support/catch.hpp"

using namespace qpml;

namespace {

/// The network written out in plain Eigen.
double plain_network(const Eigen::VectorXd& weights, nn::Shape shape, double input) {
  const double* next = weights.data();
  const auto dense = [&](const Eigen::VectorXd& x, Index outputs) -> Eigen::VectorXd {
    const Eigen::Map<const Eigen::MatrixXd> Wb(next, outputs, x.size() + 1);
    next += Wb.size();
    return Wb.leftCols(x.size()).lazyProduct(x) + Wb.rightCols(1);
  };
  const auto swish = [](const Eigen::VectorXd& z) -> Eigen::VectorXd {
    return z.array() / (1 + (-z.array()).exp());
  };
  Eigen::VectorXd h = dense(Eigen::VectorXd::Constant(1, input), shape.width);
  for (int block = 0; block < shape.blocks; ++block) h += dense(swish(dense(h, shape.width)), shape.width);
  return dense(swish(dense(h, shape.width)), 1)[0];
}

const auto inputs = Eigen::Array<double, 1, 5>(-1.5, -0.2, 0.4, 1.1, 2);

}  // namespace

TEST_CASE("the papers' network has 15,937 seeded weights within ±1/√fan_in") {
  const nn::ResNet network;
  const auto weights = network.initial(Random(1));
  REQUIRE(weights.size() == 15'937);
  CHECK(weights.head(64).cwiseAbs().maxCoeff() > 0.9);
  CHECK_THAT(weights.tail(15'873).cwiseAbs().maxCoeff(), WithinRel(1 / std::sqrt(32), 1e-3));
  CHECK(weights == network.initial(Random(1)));
  CHECK(weights != network.initial(Random(2)));
}

TEST_CASE("a network of any shape gives the plain formula and its derivatives") {
  const nn::Shape shape{.width = GENERATE(1, 7, 20, 32, 65), .blocks = GENERATE(0, 3)};
  const nn::ResNet network(shape);
  const Eigen::VectorXd weights = 1.5 * network.initial(Random(2));
  ad::Tape<double> tape;
  const auto y = network(tape.constant(weights), ad::input<2>(tape.constant(inputs)));
  for (Index i = 0; i < inputs.size(); ++i) {
    constexpr double h = 1e-4;
    const auto f = [&](double shift) { return plain_network(weights, shape, inputs[i] + shift); };
    CHECK_THAT(y.value.data()[i], WithinAbs(f(0), 1e-12));
    CHECK_THAT(y.slope.value.data()[i], WithinAbs((f(h) - f(-h)) / (2 * h), 1e-6));
    CHECK_THAT(y.slope.slope.data()[i], WithinAbs((f(h) - 2 * f(0) + f(-h)) / (h * h), 1e-5));
  }
}

TEMPLATE_TEST_CASE("the output and its derivatives have the right gradients", "", double, float) {
  const nn::ResNet network({.width = GENERATE(5, 32), .blocks = 2});
  const Vector<TestType> weights = 2 * network.initial<TestType>(Random(3));
  CHECK(ad::check_gradient([&](auto w) { return network(w, w.tape().constant(inputs)); }, weights));
  CHECK(ad::check_gradient([&](auto w) { return network(w, ad::input<1>(w.tape().constant(inputs))).slope; },
                           weights));
  CHECK(ad::check_gradient(
      [&](auto w) { return network(w, ad::input<2>(w.tape().constant(inputs))).slope.slope; }, weights));
  CHECK(ad::check_gradient([&](auto x) { return network(x.tape().constant(weights), ad::input<1>(x)).slope; },
                           inputs.cast<TestType>()));
}

TEMPLATE_TEST_CASE("the fused swish does not overflow", "", double, float) {
  Eigen::Array<TestType, 1, 18> far;
  far << -1e4, -710, -40, 40, 710, 1e4, -1e4, -710, -40, 40, 710, 1e4, -1e4, -710, -40, 40, 710, 1e4;
  ad::Tape<TestType> tape;
  const auto z = tape.variable(far);
  const auto y = nn::unstacked<2>(swish(nn::stacked(ad::input<2>(z))));
  tape.backward(y.value + y.slope.value + y.slope.slope);
  CHECK(((y.value.value() - far.max(0)).abs() < 1e-12).all());
  CHECK(((z.adjoint() - (far > 0).template cast<TestType>()).abs() < 1e-12).all());
}

TEST_CASE("the Jacobian's Gram matrix and transpose match one sweep to a point") {
  const nn::ResNet network({.width = 9, .blocks = 2});
  const Eigen::VectorXd weights = network.initial(Random(4));
  const Eigen::ArrayXXd points = Eigen::ArrayXd::LinSpaced(19, -2, 2).transpose();
  Eigen::MatrixXd K(points.size(), weights.size());
  ad::Tape<double> tape;
  for (Index i = 0; i < points.size(); ++i) {
    const auto w = tape.variable(weights);
    tape.backward(network(w, tape.constant(points(i))));
    K.row(i) = w.adjoint().transpose();
  }

  nn::Jacobian<double> jacobian;
  jacobian.find(
      network(nn::Weights<double>{tape.constant(weights), &jacobian}, nn::stacked(tape.constant(points)))
          .columns);
  CHECK(jacobian.gram().isApprox(K.lazyProduct(K.transpose())));
  const Eigen::VectorXd v = points.transpose().max(0);
  Eigen::VectorXd sum = weights;
  jacobian.add_transposed(v, sum.data());
  CHECK(sum.isApprox(weights + K.transpose().lazyProduct(v)));
}

TEST_CASE("impossible shapes are refused") {
  CHECK_THROWS_WITH(nn::ResNet({.width = 0}), says("width"));
  CHECK_THROWS_WITH(nn::ResNet({.blocks = 1'000'000}), says("blocks"));
  ad::Tape<double> tape;
  CHECK_THROWS_WITH(nn::ResNet()(tape.variable(1.0), tape.constant(inputs)), says("weights"));
}
