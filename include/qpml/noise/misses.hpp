// Where a fit is further from a table than its noise allows.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "qpml/noise/noise.hpp"

namespace qpml::noise {

/// A row, or a run of neighbouring rows.
struct Miss {
  Observable observable = Observable::p;
  Range where{};
  std::size_t rows = 0;
  double sigmas = 0;  ///< fit − table, over the standard deviation of the rows' mean
};

/// The most significant miss among runs of 1, 2, 4, … rows, if an honest table would show one as large less
/// than once in 200. Values without an error are passed over, and one that is not finite misses infinitely.
[[gnu::cold]] inline std::optional<Miss> worst_miss(const Measurements& table, const Noise& noise,
                                                    const Eigen::VectorXd& fitted_values) {
  const double length = noise.correlation_length();
  Miss worst;
  double chances = 0;  // of an honest miss
  Index start = 0;
  for (const Series& series : table.series) {
    const Index first_value = start;
    const Index n = std::ssize(series.value);
    start += n;
    if (n == 0 || std::isnan(noise.error(first_value))) continue;
    const std::vector<Index> order = order_of(series.temperature);
    Numbers pulls(n + 1);  // summed over the rows so far, in units of their errors
    Numbers resolutions(n + 1);
    for (Index k = 0; k < n; ++k) {
      const Index i = first_value + order[k];
      const double T = series.temperature[order[k]];
      if (!std::isfinite(fitted_values[i])) return Miss{series.observable, {T, T}, 1, infinity};
      pulls[k + 1] = pulls[k] + (fitted_values[i] - series.value[order[k]]) / noise.error(i);
      resolutions[k + 1] = resolutions[k] + noise.resolution(i) / noise.error(i);
    }
    const auto test = [&](Index first, Index rows) {
      const Range where{series.temperature[order[first]], series.temperature[order[first + rows - 1]]};
      const auto count = static_cast<double>(rows);
      double variance = count;
      if (length > 0)
        variance =
            std::max(count, count * count / std::hypot(1, std::log(where.high / where.low) / (2.5 * length)));
      for (Index a = first; a < first + rows && noise.has_covariance(); ++a) {
        const Index i = first_value + order[a];
        for (Index b = first; b < a; ++b) {
          const Index j = first_value + order[b];
          variance += 2 * noise.covariance(j, i) / (noise.error(i) * noise.error(j));
        }
      }
      variance += std::pow(resolutions[first + rows] - resolutions[first], 2);
      const double sigmas = (pulls[first + rows] - pulls[first]) / std::sqrt(variance);
      if (std::abs(sigmas) > std::abs(worst.sigmas))
        worst = {series.observable, where, static_cast<std::size_t>(rows), sigmas};
    };
    for (Index rows = 1; rows < n; rows *= 2) {
      for (Index first = 0; first < n - rows; first += (rows + 1) / 2) test(first, rows);
      test(n - rows, rows);
    }
    test(0, n);
    chances += static_cast<double>(n);
  }
  if (chances == 0 || worst.sigmas * worst.sigmas < 2 * std::log(200 * chances)) return std::nullopt;
  return worst;
}

}  // namespace qpml::noise
