// The few directions in parameter space that a Jacobian can see.
#pragma once

#include <vector>

#include "qpml/ad/simd.hpp"

namespace qpml::optim {

/// Writes K ≈ C Qᵀ, with Q orthonormal and as few columns as rounding allows, knowing only K Kᵀ.
/// A step Q z then has the length of z and changes the outputs by C z.
class RowSpace {
 public:
  /// A Cholesky factorisation that always takes the largest remaining pivot.
  void factorise(const Eigen::MatrixXd& gram) {
    const Index n = gram.rows();
    factor_.resize(n, n);
    pivots_.clear();
    Eigen::VectorXd remaining = gram.diagonal();
    const double negligible = 1e-14 * gram.trace();
    for (Index k = 0; k < n; ++k) {
      Index pivot = 0;
      if (!(remaining.maxCoeff(&pivot) > negligible)) break;
      auto column = factor_.col(k);
      column = gram.col(pivot);
      for (Index j = 0; j < k; ++j) column -= factor_(pivot, j) * factor_.col(j);
      column /= std::sqrt(remaining[pivot]);
      remaining -= column.cwiseAbs2();
      remaining[pivot] = 0;
      pivots_.push_back(pivot);
    }
  }

  [[nodiscard]] Index rank() const { return std::ssize(pivots_); }

  /// C.
  [[nodiscard]] auto factor() const { return factor_.leftCols(rank()); }

  /// The v with Q z = Kᵀ v, which is an ordinary gradient: that of Σ v[i] output[i].
  [[nodiscard]] Eigen::VectorXd seeds(const Eigen::Ref<const Eigen::VectorXd>& z) const {
    Eigen::VectorXd v = Eigen::VectorXd::Zero(factor_.rows());
    for (Index k = rank() - 1; k >= 0; --k) {  // solves Cᵀ v = z, which is triangular in the pivots
      v[pivots_[k]] = (z[k] - factor_.col(k).dot(v)) / factor_(pivots_[k], k);
    }
    return v;
  }

 private:
  Eigen::MatrixXd factor_;
  std::vector<Index> pivots_;
};

}  // namespace qpml::optim
