// A fit as named columns over temperature, with bands.
#pragma once

#include <string>
#include <vector>

#include "qpml/core/macros.hpp"
#include "qpml/core/samples.hpp"
#include "qpml/fit/allowed_range.hpp"
#include "qpml/fit/result.hpp"

namespace qpml {

struct Column {
  std::string name;
  std::vector<double> values{};
};

struct Curves {
  std::vector<Column> columns;  ///< the first is T, in GeV

  [[nodiscard]] const std::vector<double>& operator[](std::string_view name) const {
    for (const Column& column : columns) {
      if (column.name == name) return column.values;
    }
    fail("there is no column named '", name, "'");
  }
};

/// One member's columns: T, p, I, e, s, cs2, B, m_<species>, g2, eta_s, zeta_s and sigma_T.
inline Curves curves(const Profile& profile, const std::vector<double>& temperatures) {
  Curves result;
  for (const char* name : {"T", "p", "I", "e", "s", "cs2", "B"}) result.columns.push_back({name});
  for (const std::string& species : profile.species) result.columns.push_back({"m_" + species});
  for (const char* name : {"g2", "eta_s", "zeta_s", "sigma_T"}) result.columns.push_back({name});
  for (const double T : temperatures) {
    const Row row = profile.at(T);
    auto column = result.columns.begin();
    for (const double value : {T, row.p, row.I, row.e, row.s, row.cs2, row.B})
      column++->values.push_back(value);
    for (const double value : row.mass) column++->values.push_back(value);
    for (const double value : {row.g2, row.eta_s, row.zeta_s, row.sigma_T}) column++->values.push_back(value);
  }
  return result;
}

/// The central fit's columns, each with `_lo` and `_hi`: the 16th and 84th percentile over the members that
/// did not fail. Each mass also has `_min` and `_max`, the range that the data allow.
inline Curves curves(const Fit& fit, const std::vector<double>& temperatures) {
  const Curves central = curves(fit.central.profile, temperatures);
  std::vector<Curves> members;
  for (const Member& member : fit.members) {
    if (!member.failed()) members.push_back(curves(member.profile, temperatures));
  }

  Curves result{{central.columns[0]}};
  std::vector<double> spread(members.size());
  for (std::size_t c = 1; c < central.columns.size(); ++c) {
    Column low{central.columns[c].name + "_lo"};
    Column high{central.columns[c].name + "_hi"};
    for (std::size_t row = 0; row < temperatures.size(); ++row) {
      for (std::size_t k = 0; k < members.size(); ++k) spread[k] = members[k].columns[c].values[row];
      low.values.push_back(quantile(spread, 0.16));
      high.values.push_back(quantile(spread, 0.84));
    }
    result.columns.insert(result.columns.end(), {central.columns[c], low, high});
  }

  const Gas gas(fit.species, GaussLaguerre(fit.options.nodes));
  const std::vector<double>& ideal = central[fit.options.closure == Closure::pressure ? "p" : "s"];
  for (std::size_t i = 0; i < fit.species.size(); ++i) {
    Column least{"m_" + fit.species[i].name + "_min"};
    Column greatest{"m_" + fit.species[i].name + "_max"};
    for (std::size_t row = 0; row < temperatures.size(); ++row) {
      const AllowedRange x = allowed_range(gas, fit.options.closure, i, ideal[row]);
      least.values.push_back(x.least * temperatures[row]);
      greatest.values.push_back(x.greatest * temperatures[row]);
    }
    result.columns.insert(result.columns.end(), {least, greatest});
  }
  return result;
}

/// The same at 301 temperatures over the fitted range.
inline Curves curves(const Fit& fit) { return curves(fit, log_spaced(fit.range(), 301)); }

}  // namespace qpml
