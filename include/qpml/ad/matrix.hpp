// Operations on the tape that mix an array's elements.
#pragma once

#include "qpml/ad/arithmetic.hpp"
#include "qpml/ad/product.hpp"

namespace qpml::ad {

namespace detail {
/// Passes the adjoint of y = a b back to b: db += aᵀ dy.
template <Real S>
void product_back_to_right(const S* a, const Var<S>& b, const ConstView<S>& dy) {
  S* const a_transposed = b.tape().scratch(dy.rows() * b.rows());
  simd::transpose(dy.rows(), b.rows(), a, a_transposed);
  const auto [sum, so_far] = b.adjoint_to_set();
  simd::multiply<S>({b.rows(), dy.rows(), dy.cols(), a_transposed, dy.data(), 1, dy.rows(), so_far, sum});
}

/// Passes the adjoint of y = a b back to a: da += dy bᵀ.
template <Real S>
void product_back_to_left(S* da, const Var<S>& b, const ConstView<S>& dy) {
  simd::multiply<S>({dy.rows(), dy.cols(), b.rows(), dy.data(), b.data(), b.rows(), 1, da, da});
}
}  // namespace detail

/// The matrix product a b.
template <Real S>
Var<S> matmul(const Var<S>& a, const Var<S>& b) {
  Tape<S>& tape = common_tape(a, b);
  if (a.cols() != b.rows()) {
    fail("cannot multiply a ", a.rows(), " x ", a.cols(), " by a ", b.rows(), " x ", b.cols(), " matrix");
  }
  S* const out = tape.allocate(a.rows() * b.cols());
  simd::multiply<S>({a.rows(), a.cols(), b.cols(), a.data(), b.data(), 1, b.rows(), nullptr, out});
  return tape.record(out, a.rows(), b.cols(), [=](const ConstView<S>& dy) {
    if (!a.constant()) detail::product_back_to_left(a.adjoint_data(), b, dy);
    if (!b.constant()) detail::product_back_to_right(a.data(), b, dy);
  });
}

template <Real S>
Var<S> transpose(const Var<S>& x) {
  return x.tape().record(x.value().transpose(),
                         [=](const ConstView<S>& dy) { x.adjoint() += dy.transpose(); });
}

/// The `rows` × `cols` elements from (row, col) on.
template <Real S>
Var<S> block(const Var<S>& x, Index row, Index col, Index rows, Index cols) {
  if (std::min({row, col, rows, cols}) < 0 || row + rows > x.rows() || col + cols > x.cols()) {
    fail("a ", rows, " x ", cols, " block at (", row, ", ", col, ") is outside a ", x.rows(), " x ", x.cols(),
         " array");
  }
  return x.tape().record(x.value().block(row, col, rows, cols),
                         [=](const ConstView<S>& dy) { x.adjoint().block(row, col, rows, cols) += dy; });
}

/// Element i, counting down the columns, as a scalar.
template <Real S>
Var<S> element(const Var<S>& x, Index i) {
  if (i < 0 || i >= x.size()) fail("element ", i, " is outside an array of ", x.size());
  return x.tape().record(x.data() + i, 1, 1,
                         [=](const ConstView<S>& dy) { x.adjoint_data()[i] += *dy.data(); });
}

/// The columns of a, then those of b.
template <Real S>
Var<S> side_by_side(const Var<S>& a, const Var<S>& b) {
  Tape<S>& tape = common_tape(a, b);
  if (a.rows() != b.rows())
    fail("arrays of ", a.rows(), " and ", b.rows(), " rows cannot stand side by side");
  S* const out = tape.allocate(a.size() + b.size());
  std::copy_n(b.data(), b.size(), std::copy_n(a.data(), a.size(), out));
  return tape.record(out, a.rows(), a.cols() + b.cols(), [=](const ConstView<S>& dy) {
    a.adjoint() += dy.leftCols(a.cols());
    b.adjoint() += dy.rightCols(b.cols());
  });
}

template <Real S>
Var<S> sum(const Var<S>& x) {
  return x.tape().record(x.value().sum(), [=](const ConstView<S>& dy) { x.adjoint() += *dy.data(); });
}

template <Real S>
Var<S> mean(const Var<S>& x) {
  return sum(x) / static_cast<S>(x.size());
}

template <Real S>
Var<S> mean_squared_error(const Var<S>& prediction, const Var<S>& target) {
  if (prediction.rows() != target.rows() || prediction.cols() != target.cols()) {
    fail("a ", prediction.rows(), " x ", prediction.cols(), " prediction has a ", target.rows(), " x ",
         target.cols(), " target");
  }
  const Var<S> residual = prediction - target;
  return mean(residual * residual);
}

}  // namespace qpml::ad
