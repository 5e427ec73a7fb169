// Coordinates in which a step means the same whatever the parameters' units.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "qpml/optim/linear.hpp"

namespace qpml::optim {

/// Measures each parameter by how strongly it moves the residuals (Moré, 1978). A strength is remembered for
/// some steps, so that a parameter is not thrown far the moment that it begins to lose its effect.
class Scales {
 public:
  /// Rescales the first `count` rows of Jᵀ. They become as long as the longest of the other rows, or else 1.
  void apply(linear::Matrix& gradients, Index count) {
    if (count == 0) return;
    std::vector<double> length(gradients.rows());
    for (Index i = 0; i < gradients.cols(); ++i) {
      for (Index j = 0; j < gradients.rows(); ++j) length[j] += gradients(j, i) * gradients(j, i);
    }
    for (double& one : length) one = std::sqrt(one);
    if (strength_.empty() && count < gradients.rows())
      target_ = std::max(*std::max_element(length.begin() + count, length.end()), 1e-100);
    strength_.resize(count);
    for (Index j = 0; j < count; ++j) strength_[j] = std::max(length[j], memory * strength_[j]);
    for (Index i = 0; i < gradients.cols(); ++i) restore(&gradients(0, i));
  }

  /// Turns a step in the new coordinates into one in the old.
  void restore(double* step) const {
    for (Index j = 0; j < std::ssize(strength_); ++j)
      step[j] = strength_[j] == 0 ? 0 : step[j] / strength_[j] * target_;
  }

 private:
  static constexpr double memory = 0.95;  // the share of a strength that lasts to the next step

  std::vector<double> strength_;
  double target_ = 1;
};

}  // namespace qpml::optim
