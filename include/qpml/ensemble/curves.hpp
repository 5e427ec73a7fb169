// A fit as named columns over temperature, with bands.
#pragma once

#include <string>
#include <vector>

#include "qpml/core/samples.hpp"
#include "qpml/ensemble/allowed_range.hpp"
#include "qpml/ensemble/fit.hpp"

namespace qpml {

struct Column {
  std::string name;
  std::vector<double> values{};
};

struct Curves {
  std::vector<Column> columns;

  [[nodiscard]] const std::vector<double>& operator[](std::string_view name) const {
    for (const Column& column : columns) {
      if (column.name == name) return column.values;
    }
    fail("there is no column named '", name, "'");
  }
};

inline Column column_of(const Profile& profile, const Observable& observable,
                        const std::vector<double>& temperatures) {
  Column column{observable.name, temperatures};
  for (double& T : column.values) T = profile.at(observable, T);
  return column;
}

/// One member's columns, without bands. The first is T, in GeV.
inline Curves curves(const Fit& fit, std::size_t member, const std::vector<double>& temperatures) {
  Curves result{{{"T", temperatures}}};
  for (const Observable& one : fit.observables)
    result.columns.push_back(column_of(fit.member(member), one, temperatures));
  return result;
}

/// The same for every member that did not fail, one under another, after a column `member`.
inline Curves member_curves(const Fit& fit, const std::vector<double>& temperatures) {
  Curves all{{{"member"}, {"T"}}};
  for (const Observable& one : fit.observables) all.columns.push_back({one.name});
  for (std::size_t k = 0; k < fit.members.size(); ++k) {
    if (fit.members[k].failed()) continue;
    auto column = all.columns.begin();
    column->values.resize(column->values.size() + temperatures.size(), static_cast<double>(k));
    for (const Column& own : curves(fit, k, temperatures).columns) {
      ++column;
      column->values.insert(column->values.end(), own.values.begin(), own.values.end());
    }
  }
  return all;
}

namespace detail {
inline void add_band(Curves& table, const Fit& fit, const Observable& observable,
                     const std::vector<double>& temperatures) {
  Column low{observable.name + "_lo"};
  Column high{observable.name + "_hi"};
  std::vector<double> spread;
  for (const double T : temperatures) {
    spread.clear();
    for (const Member& member : fit.members) {
      if (!member.failed()) spread.push_back(member.profile.at(observable, T));
    }
    low.values.push_back(quantile(spread, 0.16));
    high.values.push_back(quantile(spread, 0.84));
  }
  table.columns.insert(table.columns.end(),
                       {column_of(fit.central.profile, observable, temperatures), low, high});
}

inline void add_allowed_ranges(Curves& table, const Fit& fit, const std::vector<double>& temperatures) {
  const Laws laws{Gas(fit.species, GaussLaguerre(fit.options.nodes)), fit.options.closure};
  const Profile& central = fit.central.profile;
  for (std::size_t i = 0; i < fit.species.size(); ++i) {
    const std::string mass = observables::mass(fit.species[i].name).name;
    Column least{mass + "_min"};
    Column greatest{mass + "_max"};
    for (const double T : temperatures) {
      std::vector<double> fixed(fit.species.size(), undefined);
      for (std::size_t k = 0; k < fixed.size(); ++k) {
        if (std::count(fit.fixed.begin(), fit.fixed.end(), fit.species[k].name) > 0)
          fixed[k] = central.mass_at(k, T).value / T;
      }
      const AllowedRange x = allowed_range(laws, i, central.at(laws.ideal_observable(), T), fixed);
      least.values.push_back(x.least * T);
      greatest.values.push_back(x.greatest * T);
    }
    table.columns.insert(table.columns.end(), {least, greatest});
  }
}
}  // namespace detail

/// The central fit's columns, each with `_lo` and `_hi`: the 16th and 84th percentile over the members that
/// did not fail. Each mass also has `_min` and `_max`, the range that the data allow.
inline Curves curves(const Fit& fit, const std::vector<double>& temperatures) {
  Curves table{{{"T", temperatures}}};
  for (const Observable& one : fit.observables) {
    detail::add_band(table, fit, one, temperatures);
    if (one == observables::sigma_T) detail::add_allowed_ranges(table, fit, temperatures);
  }
  return table;
}

/// The same at 301 temperatures over the fitted range.
inline Curves curves(const Fit& fit) { return curves(fit, log_spaced(fit.range(), 301)); }

}  // namespace qpml
