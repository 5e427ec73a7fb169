// Learning-rate schedules. Adam takes any function of the epoch.
#pragma once

#include <cmath>
#include <numbers>

namespace qpml::optim {

/// `rate`, multiplied by `factor` after every `every` epochs. By default it is constant.
struct StepDecay {
  double rate = 1e-3;
  double factor = 1;
  int every = 1000;

  double operator()(int epoch) const { return rate * std::pow(factor, std::floor(1.0 * epoch / every)); }
  bool operator==(const StepDecay&) const = default;
};

/// Half a cosine, from `rate` down to zero at `epochs`.
struct CosineDecay {
  double rate = 1e-3;
  int epochs = 1000;

  double operator()(int epoch) const { return rate * (1 + std::cos(std::numbers::pi * epoch / epochs)) / 2; }
};

}  // namespace qpml::optim
