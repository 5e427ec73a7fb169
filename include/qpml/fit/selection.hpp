// Which rows and which observables of a table are fitted.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "qpml/data/select.hpp"
#include "qpml/fit/options.hpp"

namespace qpml::fitting {

using Observables = std::vector<Observable>;

inline bool holds(const Observables& list, Observable one) {
  return std::find(list.begin(), list.end(), one) != list.end();
}

inline std::string names_of(const Observables& list) {
  std::vector<std::string_view> names;
  for (const Observable one : list) names.push_back(name_of(one));
  return joined(names);
}

/// The rows in the range asked for, or else in the table's own, that lie above `valid_above`.
inline Measurements rows_to_fit(const Measurements& table, const FitOptions& options, double valid_above,
                                std::vector<std::string>& notes) {
  validate(table);
  const Range range = options.range.value_or(table.default_range.value_or(Range{0, infinity}));
  if (!(range.low >= 0 && range.low < range.high)) {
    fail("the range must rise from a temperature of 0 or more, not run from ", range.low, " to ", range.high);
  }
  const Measurements asked = within(table, range);
  Measurements kept = within(asked, {valid_above * (1 + 1e-9), infinity});
  if (kept.series.empty()) {
    fail("the table has no rows between ", std::max(range.low, valid_above), " and ", range.high, " GeV");
  }
  if (kept.series != asked.series) {
    notes.push_back(
        text("Rows at or below ", valid_above, " GeV are left out: the model holds above that only."));
  }
  return kept;
}

/// p itself fixes the constant in the pressure, and so do any two of I, e and s.
inline bool fix_the_pressure(const Observables& list) {
  return holds(list, Observable::p) || list.size() - (holds(list, Observable::cs2) ? 1 : 0) >= 2;
}

/// The observables that the fit may read: those asked for, or else those with the best kind of errors.
inline Observables observables_to_read(const Measurements& data, const FitOptions& options) {
  Observables all;
  Observables with_errors;
  for (const Series& series : data.series) {
    if (series.observable == Observable::cs2) continue;
    all.push_back(series.observable);
    const bool known =
        data.covariance ? holds(data.covariance->observables, series.observable) : !series.error.empty();
    if (known) with_errors.push_back(series.observable);
  }
  if (all.empty() || options.observables == Observables{Observable::cs2}) {
    fail("c_s^2 alone does not determine the masses: fit at least one of p, I, e and s");
  }
  if (options.observables.empty()) {
    const bool enough = data.covariance || fix_the_pressure(with_errors) || options.anchor;
    return enough && !with_errors.empty() ? with_errors : all;
  }
  for (const Observable one : options.observables) {
    if (std::count(options.observables.begin(), options.observables.end(), one) > 1) {
      fail("the observable ", name_of(one), " is asked for twice");
    }
    const bool may_follow = one == Observable::s && options.closure == Closure::entropy;
    if (!data.find(one) && !may_follow)
      fail("the table has no ", name_of(one), " to fit; it has ", names_of(all));
  }
  if (data.find(Observable::s) || !holds(options.observables, Observable::s)) return options.observables;
  if (holds(options.observables, Observable::cs2)) all.push_back(Observable::cs2);
  return all;  // s may follow from these
}

}  // namespace qpml::fitting
