// Lists of numbers: making an even one, and ranking any.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "qpml/core/units.hpp"

namespace qpml {

/// `count` temperatures from end to end of `range`, evenly spaced in ln T.
inline std::vector<double> log_spaced(Range range, std::size_t count) {
  std::vector<double> temperatures(count, range.high);
  for (std::size_t i = 0; i + 1 < count; ++i) {
    temperatures[i] =
        range.low * std::pow(range.high / range.low, static_cast<double>(i) / static_cast<double>(count - 1));
  }
  return temperatures;
}

/// The value that a `fraction` of `values` lies below, by linear interpolation. NaN ranks above every number:
/// a transport coefficient becomes undefined by growing without bound.
inline double quantile(std::vector<double> values, double fraction) {
  if (values.empty()) return undefined;
  const auto numbers = std::partition(values.begin(), values.end(), [](double v) { return !std::isnan(v); });
  std::sort(values.begin(), numbers);
  const double rank = fraction * static_cast<double>(values.size() - 1);
  const double below = values[static_cast<std::size_t>(rank)];
  return below + (rank - std::floor(rank)) * (values[static_cast<std::size_t>(std::ceil(rank))] - below);
}

}  // namespace qpml
