// Thermodynamic identities that expose a mislabelled column.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <string>
#include <vector>

#include "qpml/data/reader/sheet.hpp"

namespace qpml::detail::reader {

/// An observable other than c_s² as a sum of p and I: e = 3p + I, s = 4p + I.
struct Mixture {
  double pressure = 0;
  double anomaly = 0;
};

constexpr Mixture mixture_of(const Track& track) {
  return std::array<Mixture, 4>{{{1, 0}, {0, 1}, {3, 1}, {4, 1}}}[static_cast<std::size_t>(track.observable)];
}

constexpr double cross(const Track& a, const Track& b) {
  return mixture_of(a).pressure * mixture_of(b).anomaly - mixture_of(a).anomaly * mixture_of(b).pressure;
}

/// Any two of p, I, e and s fix a third. A row misses when it is off by more than 3 errors, 3% of the terms
/// and 0.03, which allows for rounding. Misses in over a quarter of the rows, or a fivefold one, are refused.
inline void require_linear_identity(const Track& a, const Track& b, const Track& c, const Grid& grid) {
  const std::array tracks{&a, &b, &c};
  const std::array weights{cross(b, c), cross(c, a), cross(a, b)};
  std::size_t rows = 0;
  std::size_t misses = 0;
  std::size_t worst = 0;
  double worst_miss = 0;
  for (std::size_t row = 0; row < a.cells.size(); ++row) {
    if (!a.cells[row].value || !b.cells[row].value || !c.cells[row].value) continue;
    double sum = 0;
    double magnitude = 0;
    double variance = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      const Cell& cell = tracks[i]->cells[row];
      const double error = weights[i] * cell.error.value_or(0);
      sum += weights[i] * *cell.value;
      magnitude += std::abs(weights[i] * *cell.value);
      variance += error * error;
    }
    const double miss = std::abs(sum) / std::max({3 * std::sqrt(variance), 0.03 * magnitude, 0.03});
    ++rows;
    if (miss > 1) ++misses;
    if (miss > worst_miss) worst = row;
    worst_miss = std::max(miss, worst_miss);
  }
  if (4 * misses <= rows && worst_miss <= 5) return;
  const auto stated = [&](const Track& track) {
    return text(name_of(track.observable), " = ", *track.cells[worst].value);
  };
  const double implied =
      -(weights[0] * *a.cells[worst].value + weights[1] * *b.cells[worst].value) / weights[2];
  grid.refuse(grid.rows()[worst], stated(a), " and ", stated(b), " imply ", name_of(c.observable), " = ",
              implied, ", but the table has ", *c.cells[worst].value, " (", misses, " of ", rows,
              " rows contradict I = e - 3p or s = e + p); correct a mistyped value, or name a mislabelled ",
              "column with --columns");
}

/// A row's place in the sheet, and its ln T.
struct Station {
  std::size_t row = 0;
  double log_t = 0;
};

inline double spread(const std::vector<double>& values) {
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  double sum = 0;
  for (const double value : values) sum += std::abs(value - mean);
  return sum;
}

/// How badly p = ∫ I dlnT + constant fails, from 0 to 1, if `as_a` and `as_b` are the cells of `a` and `b`.
inline double integral_mismatch(const Track& a, const Track& b, const Track& as_a, const Track& as_b,
                                const std::vector<Station>& stations) {
  const Mixture ma = mixture_of(a);
  const Mixture mb = mixture_of(b);
  std::vector<double> pressure;
  std::vector<double> integral;
  std::vector<double> difference;
  double last_anomaly = 0;
  double last_log_t = 0;
  for (const auto [row, log_t] : stations) {
    const double x = *as_a.cells[row].value;
    const double y = *as_b.cells[row].value;
    const double anomaly = (ma.pressure * y - mb.pressure * x) / cross(a, b);
    pressure.push_back((mb.anomaly * x - ma.anomaly * y) / cross(a, b));
    integral.push_back(
        integral.empty() ? 0 : integral.back() + (anomaly + last_anomaly) / 2 * (log_t - last_log_t));
    difference.push_back(pressure.back() - integral.back());
    last_anomaly = anomaly;
    last_log_t = log_t;
  }
  const double scale = spread(pressure) + spread(integral);
  return scale > 0 ? spread(difference) / scale : 0;
}

/// I = T d(p/T⁴)/dT. Coarse or noisy rows can break it too, so this refuses only when it fails as the two
/// columns are labelled and holds once they are swapped.
inline void refuse_swapped(const Track& a, const Track& b, std::vector<Station> stations, const Grid& grid) {
  std::erase_if(stations, [&](Station at) { return !a.cells[at.row].value || !b.cells[at.row].value; });
  if (stations.size() < 6 || integral_mismatch(a, b, a, b, stations) < 0.4) return;
  if (integral_mismatch(a, b, b, a, stations) > 0.05) return;
  grid.refuse(grid.rows().front(), "the columns of ", name_of(a.observable), " and ", name_of(b.observable),
              " are swapped: I/T^4 = T d(p/T^4)/dT holds only the other way round; name them with --columns");
}

inline void require_consistency(const Sheet& sheet, const Grid& grid) {
  std::vector<const Track*> tracks;
  for (const Track& track : sheet.tracks) {
    if (track.observable != Observable::cs2) tracks.push_back(&track);
  }
  std::vector<Station> stations;
  const std::size_t stride = 1 + sheet.temperature.size() / 2000;  // enough rows for an integral
  for (std::size_t row = 0; row < sheet.temperature.size(); row += stride) {
    stations.push_back({row, std::log(sheet.temperature[row])});
  }
  std::sort(stations.begin(), stations.end(), [](Station x, Station y) { return x.log_t < y.log_t; });
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    for (std::size_t j = i + 1; j < tracks.size(); ++j) {
      refuse_swapped(*tracks[i], *tracks[j], stations, grid);
      for (std::size_t k = j + 1; k < tracks.size(); ++k) {
        require_linear_identity(*tracks[i], *tracks[j], *tracks[k], grid);
      }
    }
  }
}

}  // namespace qpml::detail::reader
