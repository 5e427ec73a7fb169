// What the two papers have in common.
#pragma once

#include "qpml/model/model.hpp"
#include "qpml/model/options.hpp"

namespace qpml::models {

/// A model with the settings to fit it by.
struct Study {
  Model model;
  FitOptions options;
};

/// The gluon paper's recipe for any model: m = softplus(network(T)) for each mass that is a default
/// network, 32 wide with 7 blocks unless it says otherwise, and 20 runs of Adam at 10⁻⁴.
inline Study as_in_paper(Model model) {
  for (std::size_t i = 0; i < model.masses().size(); ++i) {
    const Mass& mass = model.masses()[i];
    if (!mass.scaled_input()) continue;
    const auto softplus_of_network = [](const auto& /*T*/, const auto& net) { return softplus(net[0]); };
    model.set_mass(
        {i}, Mass::of_networks(1, softplus_of_network, mass.any_shape() ? nn::Shape() : mass.networks()[0]));
  }
  return {model,
          {.members = 20, .recipe = Recipe::paper, .solver = Solver::adam, .schedule = {.rate = 1e-4}}};
}

}  // namespace qpml::models
