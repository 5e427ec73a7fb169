// Seeded random numbers that are the same under every standard library.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

namespace qpml {

/// The SplitMix64 generator of Steele, Lea and Flood (2014). Streams of one seed are independent.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed + golden) + stream)) {}

  std::uint64_t bits() { return mix(state_ += golden); }

  /// Uniform in [0, 1).
  double uniform() { return static_cast<double>(static_cast<std::int64_t>(bits() >> 11U)) * 0x1p-53; }

  double uniform(double low, double high) { return low + (high - low) * uniform(); }

  /// Standard normal, by the Box–Muller transform.
  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

 private:
  static constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;

  static constexpr std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111eb;
    return z ^ (z >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace qpml
