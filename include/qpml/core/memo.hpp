// The latest values of a costly function of one number.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <vector>

#include "qpml/core/units.hpp"

namespace qpml {

template <std::size_t N>
class Memo {
 public:
  using Values = std::array<double, N>;

  /// f(x), which must be the same function at every call.
  const Values& operator()(double x, const std::invocable<double> auto& f) {
    entries_.resize(std::size_t{1} << bits);
    Entry& entry = entries_[(std::bit_cast<std::uint64_t>(x) * 0x9e3779b97f4a7c15) >> (64 - bits)];
    if (entry.x != x) entry = {x, f(x)};
    return entry.values;
  }

 private:
  static constexpr unsigned bits = 10;

  struct Entry {
    double x = undefined;
    Values values{};
  };
  std::vector<Entry> entries_;
};

}  // namespace qpml
