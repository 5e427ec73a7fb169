// Lattice tables as people keep them. docs/tables.md lists the forms.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "qpml/core/files.hpp"
#include "qpml/data/limits.hpp"
#include "qpml/data/measurements.hpp"
#include "qpml/data/reader/consistency.hpp"
#include "qpml/data/reader/sheet.hpp"
#include "qpml/data/table_options.hpp"

namespace qpml {

struct Table {
  Measurements data{};                 ///< series and rows in the order of the file
  Unit unit = Unit::GeV;               ///< that the file's temperatures were in
  std::vector<std::string> read{};     ///< a line for the temperature and for each series
  std::vector<std::string> ignored{};  ///< a line for each thing left out, with the reason
};

namespace detail::reader {
inline Range extent(const std::vector<double>& values) {
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  return {*low, *high};
}

/// Catches MeV given for GeV and the reverse. A unit in the header is believed.
inline void require_plausible_unit(Range range, const Layout& layout, const Grid& grid) {
  if (layout.unit_in_header || (range.high > 0.005 && range.low < 20)) return;
  grid.refuse(grid.rows().front(), "--unit ", name_of(layout.unit), " puts the table at ", range.low, " to ",
              range.high,
              " GeV, far from the QCD transition; if that is meant, write the unit in the header");
}

inline std::string describe(const Series& series, const Quantity& quantity) {
  std::string line =
      text(name_of(series.observable), ": ", quantity.value.label(), ", ", series.size(), " values");
  if (series.error.empty()) return line + " without errors";
  std::vector<std::string> sources;
  for (const Column& column : quantity.errors) sources.push_back(column.label());
  return text(line, " with errors", sources.empty() ? "" : " from ", joined(sources, " and "));
}

inline void add_series(Table& table, Series series, const Quantity& quantity, std::size_t zeros) {
  if (zeros > 0)
    table.ignored.push_back(text(quantity.value.label(), ": ", zeros, " zeros, taken as missing values"));
  if (series.size() == 0) return table.ignored.push_back(text(quantity.value.label(), ": no values"));
  if (series.error.empty()) {
    for (const Column& column : quantity.errors)
      table.ignored.push_back(text(column.label(), ": no error above 0"));
  }
  table.read.push_back(describe(series, quantity));
  table.data.series.push_back(std::move(series));
}

inline std::string why_unused(const Column& column, const TableOptions& options) {
  switch (column.meaning.role) {
    case Role::temperature:
      return "a second temperature";
    case Role::error:
      return "the error of a column that is not read";
    case Role::chemical_potential:
      return "0 in every row";
    default:
      return options.columns.empty() ? text("not T, ", Layout::observables) : "skipped by --columns";
  }
}

inline Table table_from(std::string content, const std::string& name, const TableOptions& options) {
  if (options.tc) require_tc(*options.tc);
  Grid grid(std::move(content), name, is_header);
  const Layout layout(grid, options);
  const Sheet sheet = read_sheet(grid, layout, options.tc.value_or(0));
  const Range range = extent(sheet.temperature);
  require_plausible_unit(range, layout, grid);
  require_consistency(sheet, grid);

  Table table{.data = {.name = name}, .unit = layout.unit};
  table.read.push_back(text("T: ", layout.temperature.label(), " in ", name_of(layout.unit), ", ",
                            grid.rows().size(), " rows from ", range.low, " to ", range.high, " GeV"));
  for (std::size_t i = 0; i < sheet.tracks.size(); ++i) {
    const Track& track = sheet.tracks[i];
    add_series(table, series_of(track, sheet.temperature), layout.quantities[i], track.zeros);
  }
  if (table.data.series.empty()) grid.refuse(grid.rows().front(), "every value is missing, here and below");
  for (const Column& column : layout.unused) {
    table.ignored.push_back(text(column.label(), ": ", why_unused(column, options)));
  }
  return table;
}
}  // namespace detail::reader

/// Reads a table held in memory. `name` names the data, and the table in messages.
/// Whatever cannot be read with certainty is a `FileError` that gives the line, the cause and the remedy.
inline Table parse_table(std::string_view content, const std::string& name,
                         const TableOptions& options = {}) {
  if (content.size() > limits::table_megabytes * 1'000'000) {
    fail<FileError>(name, " is over the limit of ", limits::table_megabytes, " MB");
  }
  return detail::reader::table_from(std::string(content), name, options);
}

/// Reads the table in a file or a pipe, as `parse_table` does.
inline Table read_table(const std::string& path, const TableOptions& options = {}) {
  return detail::reader::table_from(read_file(path, limits::table_megabytes), path, options);
}

}  // namespace qpml
