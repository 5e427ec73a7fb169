// Classic least-squares problems, from their formulas: the test functions of Moré, Garbow and Hillstrom (ACM
// TOMS 7, 1981), and curves of the forms in NIST's reference set, here on exact data.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "qpml/ad/functions.hpp"
#include "qpml/ad/matrix.hpp"
#include "qpml/optim/levenberg_marquardt.hpp"
#include "qpml/optim/residuals.hpp"

namespace classics {

using V = qpml::ad::Var<double>;
using Vs = std::vector<V>;
using Numbers = std::vector<double>;

struct Problem {
  std::string name;
  std::function<V(const Vs&)> residuals;
  Numbers truth, start;
};

inline V row(const Vs& parts) {
  V all = parts[0];
  for (std::size_t i = 1; i < parts.size(); ++i) all = side_by_side(all, parts[i]);
  return all;
}

/// Fits `model(b, t)` to its own values at `truth`, plus `noise`, on an even grid of t.
inline Problem curve(std::string name, const std::function<V(const Vs&, const V&)>& model,
                     const Numbers& truth, Numbers start, double low, double high, int points,
                     double noise = 0) {
  const Eigen::ArrayXd t = Eigen::ArrayXd::LinSpaced(points, low, high);
  qpml::ad::Tape<double> tape;
  Vs known;
  for (const double value : truth) known.push_back(tape.constant(value));
  Eigen::ArrayXd y = model(known, tape.constant(t)).value();
  qpml::Random random(points);
  for (double& value : y) value *= 1 + noise * random.normal();
  const auto residuals = [=](const Vs& b) {
    return model(b, b[0].tape().constant(t)) - b[0].tape().constant(y);
  };
  return {std::move(name), residuals, truth, std::move(start)};
}

inline V peak(const V& height, const V& centre, const V& width, const V& t) {
  return height * exp(-square((t - centre) / width));
}

// clang-format off
#define CURVE(name, formula, ...) curve(name, [](const Vs& b, const V& t) { return formula; }, __VA_ARGS__, noise)
#define FUNCTION(name, parts, ...) Problem{name, [](const Vs& x) { return row(Vs parts); }, __VA_ARGS__}

inline std::vector<Problem> curves(double noise = 0) {
  return {
      CURVE("decay", b[0] * exp(-b[1] * t), {2000, 0.3}, {1000, 0.2}, 0, 9, 10),
      CURVE("faint decay", b[0] * exp(-b[1] * t), {2e-6, 0.3}, {1e-6, 0.2}, 0, 9, 10),
      CURVE("correlator", b[0] * cosh(b[1] * (t - 24)), {3e-9, 0.45}, {1e-7, 0.2}, 4, 24, 21),
      CURVE("two exponentials", b[0] * exp(-b[1] * t) + b[2] * exp(-b[3] * t), {5, 0.2, 40, 1.5}, {1, 0.1, 10, 1}, 0, 15, 31),
      CURVE("Lanczos", b[0] * exp(-b[1] * t) + b[2] * exp(-b[3] * t) + b[4] * exp(-b[5] * t),
            {0.0951, 1, 0.8607, 3, 1.5576, 5}, {1.2, 0.3, 5.6, 5.5, 6.5, 7.6}, 0, 1.15, 24),
      CURVE("Osborne", b[0] + b[1] * exp(-b[3] * t) + b[2] * exp(-b[4] * t),
            {0.375, 1.94, -1.46, 0.0129, 0.0221}, {0.5, 1.5, -1, 0.01, 0.02}, 0, 320, 33),
      CURVE("Box", exp(-b[0] * t) - exp(-b[1] * t) - b[2] * (exp(-t) - exp(-10 * t)), {1, 10, 1}, {0, 10, 20}, 0.1, 1, 10),
      CURVE("Meyer", b[0] * exp(b[1] / (t + b[2])), {0.00561, 6181, 345.2}, {0.02, 4000, 250}, 50, 125, 16),
      CURVE("Meyer, from afar", b[0] * exp(b[1] / (t + b[2])), {0.00561, 6181, 345.2}, {2, 4e5, 2.5e4}, 50, 125, 16),
      CURVE("Misra", b[0] * (1 - exp(-b[1] * t)), {239, 5.5e-4}, {500, 1e-4}, 77, 790, 14),
      CURVE("oxygen demand", b[0] * (1 - exp(-b[1] * t)), {213.8, 0.547}, {1, 1}, 1, 10, 6),
      CURVE("Michaelis and Menten", b[0] * t / (b[1] + t), {212, 0.064}, {100, 1}, 0.02, 1.1, 12),
      CURVE("logistic", b[0] / (1 + exp(b[1] - b[2] * t)), {72.5, 2.62, 0.0674}, {100, 1, 0.1}, 9, 79, 9),
      CURVE("Richards", b[0] / pow(1 + exp(b[1] - b[2] * t), 1 / b[3]), {700, 5.28, 0.76, 1.28}, {100, 10, 1, 1}, 1, 15, 15),
      CURVE("Bennett", b[0] * pow(b[1] + t, -1 / b[2]), {-2523, 46.7, 0.932}, {-2000, 50, 0.8}, 7.4, 12.3, 50),
      CURVE("power law", b[0] * pow(t, b[1]), {0.769, 3.86}, {1, 5}, 1.3, 1.7, 6),
      CURVE("Chwirut", exp(-b[0] * t) / (b[1] + b[2] * t), {0.19, 0.0061, 0.0105}, {0.1, 0.01, 0.02}, 0.5, 6, 23),
      CURVE("Kowalik and Osborne", b[0] * t * (t + b[1]) / (t * t + b[2] * t + b[3]),
            {0.193, 0.191, 0.123, 0.136}, {0.25, 0.39, 0.415, 0.39}, 0.0625, 4, 30),
      CURVE("Kirby", (b[0] + t * (b[1] + t * b[2])) / (1 + t * (b[3] + t * b[4])),
            {1.67, -0.139, 2.6e-3, -1.72e-3, 2.17e-5}, {2, -0.1, 0.003, -0.001, 1e-5}, 10, 370, 60),
      CURVE("Thurber", (b[0] + t * (b[1] + t * (b[2] + t * b[3]))) / (1 + t * (b[4] + t * (b[5] + t * b[6]))),
            {1288, 1491, 583, 75.4, 0.966, 0.398, 0.0497}, {1000, 1000, 400, 40, 0.7, 0.3, 0.03}, -3, 2.2, 37),
      CURVE("one peak", peak(b[0], b[1], b[2], t), {0.38, 451.5, 5.8}, {0.3, 450, 7}, 400, 500, 35),
      CURVE("two peaks on a slope", b[0] * exp(-b[1] * t) + peak(b[2], b[3], b[4], t) + peak(b[5], b[6], b[7], t),
            {98.9, 0.0109, 100.7, 111.6, 23.3, 73.7, 147.8, 19.7}, {94.9, 0.009, 90.1, 113, 20, 73.8, 140, 20}, 1, 250, 80),
  };
}

inline std::vector<Problem> functions() {
  return {
      FUNCTION("Rosenbrock", ({10 * (x[1] - square(x[0])), 1 - x[0]}), {1, 1}, {-1.2, 1}),
      FUNCTION("Powell's singular",
               ({x[0] + 10 * x[1], std::sqrt(5) * (x[2] - x[3]), square(x[1] - 2 * x[2]), std::sqrt(10) * square(x[0] - x[3])}),
               {0, 0, 0, 0}, {3, -1, 0, 1}),
      FUNCTION("Powell's badly scaled", ({1e4 * x[0] * x[1] - 1, exp(-x[0]) + exp(-x[1]) - 1.0001}),
               {1.09815933e-5, 9.10614674}, {0, 1}),
      FUNCTION("Brown's badly scaled", ({x[0] - 1e6, x[1] - 2e-6, x[0] * x[1] - 2}), {1e6, 2e-6}, {1, 1}),
      FUNCTION("Beale", ({1.5 - x[0] * (1 - x[1]), 2.25 - x[0] * (1 - square(x[1])), 2.625 - x[0] * (1 - pow(x[1], 3))}),
               {3, 0.5}, {1, 1}),
      FUNCTION("Wood", ({10 * (x[1] - square(x[0])), 1 - x[0], std::sqrt(90) * (x[3] - square(x[2])), 1 - x[2],
                         std::sqrt(10) * (x[1] + x[3] - 2), (x[1] - x[3]) / std::sqrt(10)}),
               {1, 1, 1, 1}, {-3, -1, -3, -1}),
      FUNCTION("Freudenstein and Roth's local minimum",
               ({x[0] - 13 + ((5 - x[1]) * x[1] - 2) * x[1], x[0] - 29 + ((x[1] + 1) * x[1] - 14) * x[1]}),
               {11.4127790, -0.89680525}, {0.5, -2}),
      Problem{"Brown and Dennis", [](const Vs& x) {
                const V t = x[0].tape().constant(Eigen::ArrayXd::LinSpaced(20, 0.2, 4));
                return square(x[0] + t * x[1] - exp(t)) + square(x[2] + x[3] * sin(t) - cos(t));
              }, {-11.594440, 13.203630, -0.4034395, 0.2367788}, {25, 5, -5, -1}},
  };
}
#undef CURVE
#undef FUNCTION
// clang-format on

struct Outcome {
  qpml::optim::Summary summary;
  Numbers found;  ///< in the problem's own units
};

/// Runs the defaults on parameters that are counted in `units`.
inline Outcome solve(const Problem& problem, Numbers units = {}) {
  units.resize(problem.start.size(), 1);
  const auto size = std::ssize(units);
  auto least_squares = qpml::optim::least_squares([&](const V& all) {
    Vs parts;
    for (qpml::Index j = 0; j < size; ++j) parts.push_back(element(all, j) * units[j]);
    return problem.residuals(parts);
  });
  Eigen::VectorXd point(size);
  for (qpml::Index j = 0; j < size; ++j) point[j] = problem.start[j] / units[j];
  Outcome outcome{qpml::optim::levenberg_marquardt(least_squares, point), units};
  for (qpml::Index j = 0; j < size; ++j) outcome.found[j] *= point[j];
  return outcome;
}

}  // namespace classics
