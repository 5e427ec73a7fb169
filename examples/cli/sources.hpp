// From one table's options to its data.
#pragma once

#include <algorithm>
#include <filesystem>

#include "commands.hpp"
#include "qpml/data/covariance.hpp"
#include "qpml/data/lattice.hpp"
#include "qpml/data/lattice_density.hpp"
#include "qpml/data/table.hpp"
#include "qpml/model/model.hpp"

namespace qpml::cli {

/// An option that would change nothing is a misunderstanding, which silence would keep alive.
inline void refuse_idle(bool given, std::string_view option, std::string_view circumstance) {
  if (given) fail(option, " has no effect ", circumstance);
}

inline bool names_nothing(const std::string& path) {
  std::error_code absent;
  return !std::filesystem::exists(path, absent);
}

inline Observables observables_named(const std::vector<std::string>& names, const Model& model) {
  Observables list;
  for (const std::string& name : names)
    list.push_back(named<Observable>(name, "--observables", model.observables()));
  return list;
}

inline bool has_errors(const Measurements& data) {
  return data.covariance || std::any_of(data.series.begin(), data.series.end(),
                                        [](const Series& one) { return !one.error.empty(); });
}

inline std::vector<Measurements> all_bundled(double tc = lattice::su3_tc) {
  std::vector<Measurements> all = lattice::bundled(tc);
  for (Measurements& table : lattice::bundled_density()) all.push_back(std::move(table));
  return all;
}

/// The bundled table or the file called `name`. Adds what it reads to `inputs`.
inline Table table_of(const std::string& name, const TableArguments& given, const Model& model,
                      std::optional<double> tc, std::vector<std::string>& inputs) {
  std::vector<std::string> bundled;
  const std::vector<Measurements> all = all_bundled(tc.value_or(lattice::su3_tc));
  bundled.reserve(all.size());
  for (const Measurements& data : all) bundled.push_back(data.name);
  Table table;
  Measurements& data = table.data;
  if (const auto place = std::find(bundled.begin(), bundled.end(), name); place != bundled.end()) {
    refuse_idle(given.unit || !given.columns.empty(), given.unit ? "--unit" : "--columns",
                "on a bundled table");
    refuse_idle(!given.where.empty(), "--where", "on a bundled table");
    data = all[place - bundled.begin()];
    if (data.series.empty() && !model.response) fail(name, " lies at finite density, and needs --density");
    table.uses_tc = name == lattice::su3_borsanyi2012().name;
  } else {
    if (names_nothing(name))
      fail("--data must be a table of `qpml datasets` or a file, and there is no file '", name, "'");
    table = read_table(name, {given.columns, given.unit, tc, given.where, model.observables()});
    inputs.push_back(name);
  }
  if (given.covariance) data.covariance = read_covariance(*given.covariance, data);
  if (given.samples)
    data.covariance =
        read_samples(*given.samples, data, named<Resampling>(*given.resampling, "--resampling"));
  for (const auto& path : {given.covariance, given.samples}) {
    if (path) inputs.push_back(*path);
  }
  if (const auto& range = given.range) {
    data = within(data, *range);
    if (data.series.empty() && data.checks.empty())
      fail(name, " has no rows between ", range->low, " and ", range->high, " GeV");
  }
  if (given.observables) data.fitted = observables_named(*given.observables, model);
  data.errors = given.errors;
  data.correlation_length = given.correlation_length;
  return table;
}

}  // namespace qpml::cli
