// Vector registers as numbers, so that one loop serves every instruction set.
#pragma once

#include <Eigen/Core>
#include <cmath>
#include <concepts>
#include <cstring>

#if __FINITE_MATH_ONLY__
#error "qpml's training must see NaN: compile this file without -ffast-math or -ffinite-math-only"
#endif

namespace qpml {

using Eigen::Index;

template <class S>
concept Real = std::same_as<S, float> || std::same_as<S, double>;

template <Real S>
using Vector = Eigen::Matrix<S, Eigen::Dynamic, 1>;

namespace simd {

/// How many numbers the widest register holds.
template <Real S>
inline constexpr int lanes = std::max(EIGEN_IDEAL_MAX_ALIGN_BYTES, 16) / static_cast<int>(sizeof(S));

template <Real S, int Width>
struct Register {
  using Type [[gnu::vector_size(Width * sizeof(S))]] = S;
};
template <Real S>
struct Register<S, 1> {
  using Type = S;
};

/// `Width` numbers, starting at `index`, of whichever array is named.
template <Real S, int Width>
struct Lanes {
  using Pack = typename Register<S, Width>::Type;

  Index index = 0;

  [[gnu::always_inline]] Pack load(const S* array) const {
    Pack pack;
    std::memcpy(&pack, array + index, sizeof pack);
    return pack;
  }
  [[gnu::always_inline]] void store(S* array, const Pack& pack) const {
    std::memcpy(array + index, &pack, sizeof pack);
  }
  [[gnu::always_inline]] void add(S* array, const Pack& pack) const { store(array, load(array) + pack); }

  [[gnu::always_inline]] static Pack exp(const Pack& x) { return packed(Array(unpacked(x).exp())); }
  [[gnu::always_inline]] static Pack sqrt(const Pack& x) { return packed(Array(unpacked(x).sqrt())); }
  [[gnu::always_inline]] static S sum(const Pack& x) { return unpacked(x).sum(); }

 private:
  using Array = Eigen::Array<S, Width, 1>;

  [[gnu::always_inline]] static Pack packed(const Array& array) { return Lanes{}.load(array.data()); }
  [[gnu::always_inline]] static Array unpacked(const Pack& pack) {
    Array array;
    Lanes{}.store(array.data(), pack);
    return array;
  }
};

/// Calls `body(at)` over 0 … size − 1, with `at` a whole register wide for as long as one fits.
template <Real S, class Body>
[[gnu::flatten]] void for_each(Index size, const Body body) {
  Index i = 0;
  for (; i + lanes<S> <= size; i += lanes<S>) body(Lanes<S, lanes<S>>{i});
  for (; i < size; ++i) body(Lanes<S, 1>{i});
}

}  // namespace simd
}  // namespace qpml
