// The noise of measurements that are no equation of state, from their rows alone.
#pragma once

#include <vector>

#include "qpml/noise/noise.hpp"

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

/// The table's own noise, as smooth if it looks so, and with any series' errors raised to a scatter well
/// above them.
[[gnu::cold]] inline Noise examined(Measurements table) {
  if (table.covariance) return Noise::stated(table);
  if (!table.errors && looks_smooth(table)) table.errors = Errors::smooth;
  std::string scaled;
  for (Series& series : table.series) {
    const double factor = series.size() < 10 || series.error.empty() ? 1 : scatter_over_errors(series);
    if (!(factor > 1.4 && factor < infinity)) continue;
    for (double& error : series.error) error *= factor;
    scaled += text(" Those of ", series.observable.name, " were scaled by ", rounded_text(factor, 2),
                   " to meet the rows' scatter.");
  }
  Noise noise = Noise::stated(table);
  noise.description += scaled;
  return noise;
}

/// A sentence if rows of one table lie over 3 sigma from the line between two rows of the other; or else
/// nothing.
[[gnu::cold]] inline std::string disagreement(const Measurements& first, const Measurements& second) {
  double worst = 3;
  std::string sentence;
  for (const Series& own : first.series) {
    const Series* const other = second.find(own.observable);
    if (other == nullptr || own.error.empty() || other->error.empty()) continue;
    const std::vector<Index> order = order_of(other->temperature);
    Numbers T(order.size());
    for (std::size_t k = 0; k < order.size(); ++k) T[k] = other->temperature[order[k]];
    for (std::size_t i = 0; i < own.size(); ++i) {
      if (!Range{T.front(), T.back()}.contains(own.temperature[i])) continue;
      const std::size_t cell = cell_of(T, own.temperature[i]);
      const Index a = order[cell];
      const Index b = order[std::min(cell + 1, T.size() - 1)];
      const double gap = other->temperature[b] - other->temperature[a];
      const double z = gap > 0 ? (own.temperature[i] - other->temperature[a]) / gap : 0;
      const double bend =
          z * (1 - z) * (other->value[b] - other->value[a]);  // what a chord may miss of a curve
      const double sigmas = std::abs(own.value[i] - std::lerp(other->value[a], other->value[b], z)) /
                            std::hypot(own.error[i], std::lerp(other->error[a], other->error[b], z), bend);
      if (!(sigmas > worst)) continue;
      worst = sigmas;
      sentence = text(first.name, " and ", second.name, " disagree: at T = ", own.temperature[i],
                      " GeV their ", own.observable.name, " differ by ", rounded_text(sigmas, 3), " sigma.");
    }
  }
  return sentence;
}

}  // namespace qpml::noise
