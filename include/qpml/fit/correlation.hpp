// A correlation matrix made safe to invert.
#pragma once

#include "qpml/core/error.hpp"
#include "qpml/optim/linear.hpp"

namespace qpml::fitting {

/// No combination of values is trusted to have less than this share of one value's variance. Below it lie the
/// table's rounding and exact relations, such as p being the integral of I.
inline constexpr double least_eigenvalue = 1e-3;

/// The Cholesky factor of (1 − shrinkage) R + shrinkage 1.
inline linear::Cholesky shrunk_root(linear::Matrix correlation, double shrinkage) {
  for (Index i = 0; i < correlation.size(); ++i) correlation.data()[i] *= 1 - shrinkage;
  auto root = linear::Cholesky::of(std::move(correlation), shrinkage);
  if (!root)
    fail("the covariance has a negative eigenvalue, beyond what rounding to five digits could explain");
  return std::move(*root);
}

}  // namespace qpml::fitting
