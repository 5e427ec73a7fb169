// What a fit with density makes of its tables' susceptibilities.
#pragma once

#include <algorithm>
#include <vector>

#include "qpml/data/select.hpp"
#include "qpml/response/support.hpp"
#include "qpml/train/part.hpp"

namespace qpml::fitting {

/// No χ above fourth order is fitted, and densities vanish at zero potential.
[[gnu::cold]] inline void set_checks_aside(Measurements& table) {
  const Observables densities{observables::density(0), observables::density(1), observables::density(2)};
  Observables rest;
  for (const Series& series : table.series) {
    const std::optional<Susceptibility> chi = Susceptibility::of(series.observable);
    if (chi && chi->order() > Susceptibility::max_fitted_order) {
      table.checks.push_back({series, std::vector<Charges>(series.size())});
    } else if (!holds(densities, series.observable)) {
      rest.push_back(series.observable);
    }
  }
  table = within(table, {0, infinity}, rest);
}

/// Those of second order and χ₄^B, as far as the `fitted` ones fix them, and whichever the tables hold.
[[gnu::cold]] inline Observables susceptibility_columns(const std::vector<Measurements>& tables,
                                                        const Observables& fitted) {
  const density::Support support(fitted);
  if (support.empty())
    fail("a fit with density needs a susceptibility of second order, such as chi2B, with errors");
  Observables columns;
  for (const Susceptibility& chi : Susceptibility::all()) {
    const Observable one = chi.observable();
    bool wanted =
        !chi.by_flavour && (chi.order() == 2 || chi.powers == std::array{4, 0, 0}) && support.has(chi);
    for (const Measurements& table : tables) wanted = wanted || table.find(one) != nullptr;
    if (wanted) columns.push_back(one);
  }
  return columns;
}

/// The temperatures that the fitted χ of second order span.
[[gnu::cold]] inline Range second_order_range(const std::vector<Part>& parts) {
  Range range{infinity, 0};
  for (const Part& part : parts) {
    for (const Series& series : part.data.series) {
      if (Susceptibility::of(series.observable).value_or(Susceptibility()).order() != 2) continue;
      for (const double T : series.temperature) range = {std::min(range.low, T), std::max(range.high, T)};
    }
  }
  if (range.high < 1.001 * range.low) fail("susceptibilities at one temperature cannot fix a law of density");
  return range;
}

}  // namespace qpml::fitting
