// How far a fit is from the rows of its tables.
#pragma once

#include <vector>

#include "qpml/ensemble/fit.hpp"
#include "qpml/train/selection.hpp"

namespace qpml::fitting {

/// Of a long series, every `stride`-th row.
inline Agreement agreement_of(const Profile& profile, const Measurements& table, const Series& series,
                              std::size_t stride = 1) {
  const std::vector<double> errors = errors_of(table, series);
  Agreement sums{series.observable};
  for (std::size_t i = 0; i < series.size(); i += stride) {
    if (!profile.range().contains(series.temperature[i])) continue;
    const double miss = profile.at(series.observable, series.temperature[i]) - series.value[i];
    sums.points += 1;
    sums.rms += miss * miss;
    sums.chi2 += errors.empty() ? undefined : ad::square(miss / errors[i]);
  }
  sums.rms = std::sqrt(sums.rms / static_cast<double>(sums.points));
  return sums;
}

/// Table by table: every fitted series, and then the others.
[[gnu::cold]] inline std::vector<Agreement> agreement_of(const Profile& profile, const Selection& selection) {
  std::vector<Agreement> all;
  for (std::size_t t = 0; t < selection.tables.size(); ++t) {
    const Measurements& table = selection.tables[t];
    const Observables fitted = selection.fitted(t);
    Observables order = fitted;
    for (const Series& series : table.series) {
      if (!holds(fitted, series.observable)) order.push_back(series.observable);
    }
    for (const Observable& observable : order) {
      Agreement one = agreement_of(profile, table, *table.find(observable));
      one.fitted = holds(fitted, observable);
      one.table = t;
      if (one.points > 0) all.push_back(one);
    }
  }
  return all;
}

/// χ²/N if every fitted series has errors, or else the sum of the mean squared errors of those that have
/// none. Some hundreds of a series' rows stand for all.
inline double distance_from_rows(const std::vector<Part>& parts, const Profile& profile) {
  double chi2 = 0;
  double points = 0;
  double squares = 0;
  for (const Part& part : parts) {
    for (const Series& series : part.data.series) {
      const Agreement one = agreement_of(profile, part.data, series, 1 + series.size() / 500);
      if (!part.table) continue;
      chi2 += one.chi2;
      points += static_cast<double>(one.points);
      if (std::isnan(one.chi2)) squares += one.rms * one.rms;
    }
  }
  return std::isnan(chi2) ? squares : chi2 / points;
}

}  // namespace qpml::fitting
