// Whether measurements that are no equation of state have smooth errors.
#pragma once

#include <vector>

#include "qpml/noise/points.hpp"

namespace qpml::noise {

/// How far a row typically lies from the cubic through its four neighbours, over what independent errors
/// would give.
[[gnu::cold]] inline double scatter_over_errors(const Series& series) {
  const std::vector<Index> order = order_of(series.temperature);
  Numbers pulls;
  for (std::size_t first = 0; first + 5 <= order.size(); ++first) {
    double difference = 0;  // the fourth divided one
    double variance = 0;
    for (std::size_t a = first; a < first + 5; ++a) {
      double product = 1;
      for (std::size_t b = first; b < first + 5; ++b)
        product *= a == b ? 1 : std::log(series.temperature[order[a]] / series.temperature[order[b]]);
      difference += series.value[order[a]] / product;
      variance += std::pow(series.error[order[a]] / product, 2);
    }
    pulls.push_back(std::isfinite(variance) ? std::abs(difference) / std::sqrt(variance) : infinity);
  }
  return median(pulls) / 0.6745;  // a normal deviate's median size
}

/// So they are if every series has enough rows to tell, and scatters by under a third of its errors.
[[gnu::cold]] inline bool looks_smooth(const Measurements& table) {
  for (const Series& series : table.series) {
    if (series.size() < 10 || series.error.empty() || scatter_over_errors(series) > 1.0 / 3) return false;
  }
  return true;
}

}  // namespace qpml::noise
