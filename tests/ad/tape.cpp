#include "qpml/ad/check.hpp"
#include "qpml/ad/functions.hpp"
#include "qpml/ad/matrix.hpp"
#include "support/catch.hpp"

using namespace qpml;

TEST_CASE("a user's operation joins the tape, and the checker catches a wrong one") {
  const auto cube = [](double factor) {
    return [=](const ad::Var<double>& x) {
      return x.tape().record(x.value().cube(),
                             [=](const auto& dy) { x.adjoint() += factor * x.value().square() * dy; });
    };
  };
  const Eigen::Array3d point(0.5, -1, 2);
  CHECK(ad::check_gradient(cube(3), point));
  const ad::GradientCheck wrong = ad::check_gradient(cube(3.001), point);
  CHECK_FALSE(wrong);
  CHECK(wrong.worst == 2);
  CHECK_FALSE(ad::check_gradient(cube(std::nan("")), point));
}

TEST_CASE("a user's function of one number works on jets as well") {
  const auto error_function = [](const auto& x) {
    return elementwise(
        x, [](auto v) { return std::erf(v); },
        [](auto v) { return std::numbers::inv_sqrtpi * 2 * ad::exp(-v * v); });
  };
  CHECK(ad::check_gradient([&](auto x) { return error_function(ad::input<2>(x)).slope.slope; },
                           Eigen::Array2d(0.3, 1)));
}

TEST_CASE("variables add up over sweeps, and one record can be swept from several outputs") {
  ad::Tape<double> tape;
  const auto x = tape.variable(Eigen::ArrayXd::Constant(40, 3));
  const auto y = x * x;
  const auto z = 5 * y;
  tape.backward(y);
  CHECK((x.adjoint() == 6).all());
  tape.backward(z);
  CHECK((x.adjoint() == 36).all());
}

TEST_CASE("the tape's memory is flat over many epochs, also when some of them throw") {
  ad::Tape<float> tape;
  std::size_t first = 0;
  for (int epoch = 0; epoch < 300; ++epoch) {
    tape.rewind();
    const auto x = tape.variable(Eigen::ArrayXXf::Constant(100, 300, 2));
    if (epoch % 3 == 1) CHECK_THROWS_WITH(matmul(x * x, x), says("cannot multiply"));
    tape.backward(sum(x * x));
    REQUIRE(x.adjoint()(7, 7) == 4);
    if (epoch == 1) first = tape.capacity();
  }
  CHECK(tape.capacity() == first);
}

TEST_CASE("misuse is an error, not a wrong number") {
  ad::Tape<double> tape;
  ad::Tape<double> other;
  const auto x = tape.variable(Eigen::Array3d::Ones());
  CHECK_THROWS_WITH(x + other.variable(1.0), says("two different tapes"));
  CHECK_THROWS_WITH(other.backward(x), says("another tape"));
  CHECK_THROWS_WITH(x + tape.constant(Eigen::Array2d::Ones()), says("3 x 1") && says("2 x 1"));
  CHECK_THROWS_WITH(block(x, 2, 0, 2, 1), says("outside"));
  CHECK_THROWS_WITH(x.item(), says("scalar"));
  CHECK_THROWS_WITH(ad::Var<double>{} * 2, says("before it had a value"));
  tape.rewind();
  CHECK_THROWS_WITH(x * 2, says("rewound"));
}
