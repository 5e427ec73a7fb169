// Bands and misses of a posterior, as a fit would find them.
#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "noise/tables.hpp"
#include "qpml/core/macros.hpp"
#include "qpml/noise/misses.hpp"
#include "qpml/noise/posterior.hpp"

namespace bands {

using qpml::Observable;
using qpml::noise::Curve;
using qpml::noise::Posterior;

inline qpml::Range range_of(const std::vector<qpml::Measurements>& tables) {
  qpml::Range range{qpml::infinity, 0};
  for (const qpml::Measurements& table : tables) {
    for (const qpml::Series& series : table.series) {
      for (const double T : series.temperature) range = {std::min(range.low, T), std::max(range.high, T)};
    }
  }
  return range;
}

inline Posterior posterior_of(const std::vector<qpml::Measurements>& tables) {
  return {tables, range_of(tables)};
}

inline std::optional<qpml::noise::Miss> miss_of(const Posterior& posterior, const qpml::Measurements& table,
                                                std::size_t which = 0) {
  Eigen::VectorXd fitted(posterior.noise(which).size());
  qpml::Index i = 0;
  for (const qpml::Series& series : table.series) {
    for (const double T : series.temperature) fitted[i++] = posterior.mean()(series.observable, T);
  }
  return worst_miss(table, posterior.noise(which), fitted);
}

/// Physical draws, out of at most fifty times as many tries.
struct Members {
  std::vector<Curve> curves;
  std::size_t tries = 0;

  explicit Members(const Posterior& posterior, std::size_t count = 1000) {
    qpml::Random random(7);
    for (; curves.size() < count && tries < 50 * count; ++tries) {
      Curve curve = posterior.draw(random);
      bool physical = true;
      for (const double T : posterior.nodes()) {
        const qpml::Taylor p = curve(T);
        const double cs2 = qpml::from_pressure(Observable::cs2, p.value, p.slope, p.curvature);
        physical = physical && p.value > 0 && cs2 > 0 && cs2 < 1;
      }
      if (physical) curves.push_back(std::move(curve));
    }
  }

  /// The 16th and the 84th percentile.
  [[nodiscard]] qpml::Range band(const Observable& observable, double T) const {
    std::vector<double> values;
    values.reserve(curves.size());
    for (const Curve& curve : curves) values.push_back(curve(observable, T));
    return {qpml::quantile(values, 0.16), qpml::quantile(values, 0.84)};
  }

  [[nodiscard]] double half_band(const Observable& observable, double T) const {
    const qpml::Range range = band(observable, T);
    return (range.high - range.low) / 2;
  }
};

/// How often the bands of p, I and c_s² hold the truth, in per cent.
struct Coverage {
  std::array<double, 3> whole{}, cold{}, hot{};  ///< the last two over the outer tenths of ln T
  double refused = 0;
  double redrawn = 0;
  double mean_outside = 0;  ///< of its band

  Coverage(const synthetic::Truth& truth, std::size_t rows, const std::vector<Observable>& observables,
           synthetic::Kind kind, int tables, std::uint64_t first_seed = 0) {
    constexpr int places = 30;
    const std::array checked{Observable::p, Observable::I, Observable::cs2};
    const double share = 100.0 / tables;
    for (int seed = 0; seed < tables; ++seed) {
      const synthetic::Drawn drawn = synthetic::draw(truth, rows, observables, kind, first_seed + seed);
      const Posterior posterior(drawn.all(), truth.range);
      if (miss_of(posterior, drawn.table)) refused += share;
      const Members members(posterior, 100);
      redrawn +=
          share * (1 - static_cast<double>(members.curves.size()) / static_cast<double>(members.tries));
      for (int i = 0; i < places; ++i) {
        const double T = truth.range.low * std::pow(truth.range.high / truth.range.low, (i + 0.5) / places);
        for (std::size_t k = 0; k < checked.size(); ++k) {
          const qpml::Range band = members.band(checked[k], T);
          const auto holds = [&](double value) { return value >= band.low && value <= band.high; };
          if (!holds(posterior.mean()(checked[k], T))) mean_outside += share / places / 3;
          if (!holds(truth(checked[k], T))) continue;
          whole[k] += share / places;
          if (i < places / 10) cold[k] += share * 10 / places;
          if (i >= places - places / 10) hot[k] += share * 10 / places;
        }
      }
    }
  }
};

}  // namespace bands
