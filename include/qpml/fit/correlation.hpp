// A correlation matrix made safe to invert.
#pragma once

#include <Eigen/Cholesky>

#include "qpml/ad/simd.hpp"
#include "qpml/core/error.hpp"

namespace qpml::fitting {

/// No combination of values is trusted to have less than this share of one value's variance. Below it lie the
/// table's rounding and exact relations, such as p being the integral of I.
inline constexpr double least_eigenvalue = 1e-3;

inline bool nearly_singular(Eigen::MatrixXd correlation) {
  correlation.diagonal().array() -= least_eigenvalue;
  return Eigen::LLT<Eigen::MatrixXd>(correlation).info() != Eigen::Success;
}

/// The lower triangle L with L Lᵀ = (1 − shrinkage) R + shrinkage 1.
inline Eigen::MatrixXd shrunk_root(Eigen::MatrixXd correlation, double shrinkage) {
  correlation *= 1 - shrinkage;
  correlation.diagonal().setOnes();
  const Eigen::LLT<Eigen::MatrixXd> cholesky(correlation);
  if (cholesky.info() != Eigen::Success) {
    fail("the covariance has a negative eigenvalue, beyond what rounding to five digits could explain");
  }
  return cholesky.matrixL();
}

}  // namespace qpml::fitting
