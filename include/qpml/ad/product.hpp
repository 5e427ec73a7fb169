// The matrix product, blocked for registers. At 32 × 32, a general library spends its time packing.
#pragma once

#include <array>
#include <utility>

#include "qpml/ad/simd.hpp"

namespace qpml::simd {

/// out = start + a b. All but b are stored by columns; b has any strides.
template <Real S>
struct Product {
  Index rows, depth, cols;
  const S* a;
  const S* b;
  Index b_row_stride, b_col_stride;
  const S* start;  ///< null for zero; may be `out`
  S* out;
  Index a_col_stride = rows;
  Index out_col_stride = rows;
};

namespace detail {

inline constexpr int block_cols = 6;

/// `Cols` columns of the product, from `row` down to `end`, holding `Packs` × `Cols` sums in registers.
template <Real S, int Width, int Packs, int Cols>
void multiply_columns(const Product<S>& product, Index row, Index end, Index col) {
  const Product<S> p = product;
  using At = Lanes<S, Width>;
  using Pack = typename At::Pack;
  for (; row < end; row += Packs * Width) {
    const auto place = [&](int n) {
      return At{row + n % Packs * Width + (col + n / Packs) * p.out_col_stride};
    };
    std::array<Pack, Packs * Cols> sum;
#pragma GCC unroll 24
    for (int n = 0; n < Packs * Cols; ++n) sum[n] = p.start ? place(n).load(p.start) : Pack{};
    const S* a = p.a + row;
    const S* b = p.b + col * p.b_col_stride;
    for (Index k = 0; k < p.depth; ++k, a += p.a_col_stride, b += p.b_row_stride) {
#pragma GCC unroll 24
      for (int n = 0; n < Packs * Cols; ++n) {
        sum[n] += At{n % Packs * Width}.load(a) * b[n / Packs * p.b_col_stride];
      }
    }
#pragma GCC unroll 24
    for (int n = 0; n < Packs * Cols; ++n) place(n).store(p.out, sum[n]);
  }
}

/// Every row from `row` on: as many as fit with the tallest block, then the rest with ever shorter ones.
template <Real S, int Width, int Packs>
void multiply_rows(const Product<S>& p, Index row) {
  constexpr auto kernels = []<int... Cols>(std::integer_sequence<int, Cols...>) {
    return std::array{&multiply_columns<S, Width, Packs, Cols + 1>...};
  }
  (std::make_integer_sequence<int, block_cols>{});
  const Index end = p.rows - (p.rows - row) % (Packs * Width);
  for (Index col = 0; row < end && col < p.cols;) {
    // The last two blocks share their columns: a narrow one would wait on its own sums.
    const Index left = p.cols - col;
    const Index cols = left <= block_cols ? left : std::min<Index>(block_cols, (left + 1) / 2);
    kernels[cols - 1](p, row, end, col);
    col += cols;
  }
  if constexpr (Packs > 1) {
    if (end < p.rows) multiply_rows<S, Width, Packs / 2>(p, end);
  } else if constexpr (Width > 1) {
    if (end < p.rows) multiply_rows<S, (Width * sizeof(S) > 16 ? Width / 2 : 1), 1>(p, end);
  }
}

/// Swaps the off-diagonal blocks of side `Block` in every square of twice that side, and so on upwards.
template <int Block, class Pack, int... Lane>
[[gnu::always_inline]] inline void transpose_square(std::array<Pack, sizeof...(Lane)>& square,
                                                    std::integer_sequence<int, Lane...> lane_list) {
  constexpr int side = sizeof...(Lane);
#pragma GCC unroll 16
  for (int k = 0; k < side; ++k) {
    if ((k & Block) != 0) continue;
    const Pack upper = square[k];
    const Pack lower = square[k + Block];
    square[k] = __builtin_shufflevector(upper, lower, ((Lane & Block) != 0 ? side + Lane - Block : Lane)...);
    square[k + Block] =
        __builtin_shufflevector(upper, lower, ((Lane & Block) != 0 ? side + Lane : Lane + Block)...);
  }
  if constexpr (2 * Block < side) transpose_square<2 * Block>(square, lane_list);
}

}  // namespace detail

template <Real S>
[[gnu::noinline]] void multiply(const Product<S>& product) {
  constexpr int packs = lanes<double> == 8 ? 4 : 2;  // AVX-512 has 32 registers, the others 16
  detail::multiply_rows<S, lanes<S>, packs>(product, 0);
}

/// out = aᵀ, for a `rows` × `cols` matrix a.
template <Real S>
void transpose(Index rows, Index cols, const S* a, S* out) {
  constexpr int side = lanes<S>;
  using At = Lanes<S, side>;
  const Index whole_rows = rows - rows % side;
  const Index whole_cols = cols - cols % side;
  for (Index j = 0; j < whole_cols; j += side) {
    for (Index i = 0; i < whole_rows; i += side) {
      std::array<typename At::Pack, side> square;
#pragma GCC unroll 16
      for (int k = 0; k < side; ++k) square[k] = At{i + (j + k) * rows}.load(a);
      detail::transpose_square<1>(square, std::make_integer_sequence<int, side>{});
#pragma GCC unroll 16
      for (int k = 0; k < side; ++k) At{j + (i + k) * cols}.store(out, square[k]);
    }
  }
  for (Index j = 0; j < cols; ++j) {
    for (Index i = j < whole_cols ? whole_rows : 0; i < rows; ++i) out[j + i * cols] = a[i + j * rows];
  }
}

}  // namespace qpml::simd
