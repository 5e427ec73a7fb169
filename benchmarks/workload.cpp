// Prints, as JSON, the gluon paper's problem on argv[1] rows: its table, seeded weights, and qpml's loss and
// gradient for them. The peers read it.
#include <iostream>
#include <nlohmann/json.hpp>

#include "tables.hpp"

int main(int argc, char** argv) {
  using namespace qpml;
  const Measurements table = gluon_table(argc > 1 ? std::stoul(argv[1]) : 25);
  const auto [model, options] = models::glue_paper();
  const fitting::Problem problem(model, table, options);
  const Eigen::VectorXd weights = problem.ansatz.initial<double>(Random(1));
  Eigen::VectorXd gradient = Eigen::VectorXd::Zero(weights.size());
  const double loss = fitting::Loss<double>(problem)(weights, gradient);
  std::cout << nlohmann::json{{"T", table.series[0].temperature},
                              {"p", table.find(Observable::p)->value},
                              {"I", table.find(Observable::I)->value},
                              {"weights", std::vector(weights.begin(), weights.end())},
                              {"loss", loss},
                              {"gradient", std::vector(gradient.begin(), gradient.end())}};
}
