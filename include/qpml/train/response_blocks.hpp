// The priors on how masses respond to density.
#pragma once

#include <numbers>
#include <vector>

#include "qpml/response/law.hpp"
#include "qpml/train/block.hpp"

namespace qpml::fitting {

inline constexpr double response_size = 0.2;

/// Each aₖ is a smooth curve about zero, of a size and a curvature in ln T that the lattice's own stay
/// within. κ is the crossover's curvature, unless a χ of fourth order measures it.
[[gnu::cold]] inline std::vector<Block> response_blocks(const Model& model, const std::vector<double>& T,
                                                        const Observables& fitted) {
  constexpr double bend = 3;
  constexpr double length = 0.5;  // in ln T, of the curves that members draw
  const Response& response = *model.response;
  const auto function = [&](std::size_t k, int derivative) -> Formula {
    return [place = model.species().size() + k, derivative](const Medium& medium) {
      return medium.function(place, derivative)[derivative];
    };
  };
  const Block::Replica waves = [T](Random& random, double* aims) {
    constexpr int count = 8;
    for (int wave = 0; wave < count; ++wave) {
      const double wavenumber = random.normal() / length;
      const double phase = random.uniform(0, 2 * std::numbers::pi);
      for (std::size_t i = 0; i < T.size(); ++i) {
        const double a =
            response_size * std::sqrt(2.0 / count) * std::cos(wavenumber * std::log(T[i]) + phase);
        aims[i] += a;
        aims[T.size() + i] -= wavenumber * wavenumber * a;
      }
    }
  };
  const std::vector<double> stretch = stretches_of(T);
  std::vector<Block> blocks;
  for (std::size_t k = 0; k < density::kappa; ++k) {
    if (response.functions[k].networks().empty()) continue;
    Block& block =
        blocks.emplace_back(Block{Block::Kind::constraint, {{function(k, 0)}, {function(k, 2)}}, {}, waves});
    for (std::size_t i = 0; i < T.size();
         ++i) {  // a value counts once in a length, and a curvature five times
      block.terms[0].add(T[i], 0, std::sqrt(stretch[i] / length) / response_size);
      block.terms[1].add(T[i], 0, std::sqrt(5 * stretch[i] / length) / bend);
    }
  }
  if (response.functions[density::kappa].unknowns() == 0) return blocks;

  double error = response.kappa_error;
  for (const Observable& one : fitted) {
    if (const auto chi = Susceptibility::of(one); chi && chi->order() > 2) error = response.kappa;
  }
  const double mean = response.kappa;
  blocks.push_back({Block::Kind::constraint,
                    {{function(density::kappa, 0), {}, {T.front()}, {mean}, {1 / error}}},
                    {},
                    [=](Random& random, double* aims) { *aims = mean + error * random.normal(); }});
  return blocks;
}

}  // namespace qpml::fitting
