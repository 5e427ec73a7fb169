// The numbers of a table, row by row.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "qpml/data/measurements.hpp"
#include "qpml/data/reader/layout.hpp"

namespace qpml::detail::reader {

/// One observable in every row, gaps included.
struct Track {
  Observable observable = Observable::p;
  std::vector<Cell> cells{};  ///< either all values have an error or none has
  std::size_t zeros = 0;      ///< how many of the gaps were written as 0
};

struct Sheet {
  std::vector<double> temperature;  ///< GeV
  std::vector<Track> tracks;        ///< one to a quantity of the layout
};

inline double read_temperature(Grid& grid, const Line& row, const Layout& layout, double tc) {
  const std::optional<double> number = grid.read(row, layout.temperature.index).value;
  if (!number) grid.refuse(row, "the row has no temperature");
  const double temperature = in_gev(*number, layout.unit, tc);
  if (!(temperature > 1e-30 && temperature < 1e30)) {
    grid.refuse(row, "the temperature must be above zero and finite, not ", *number);
  }
  return temperature;
}

/// A value with its error, from its own cell or from the error columns. An error of 0 is none.
inline Cell read_quantity(Grid& grid, const Line& row, const Quantity& quantity) {
  const auto name = name_of(quantity.observable);
  Cell cell = grid.read(row, quantity.value.index);
  if (cell.error && !quantity.errors.empty()) {
    grid.refuse(row, name, " has an error in its cell and in ", quantity.errors.front().label(),
                "; skip that column with _ in --columns");
  }
  ErrorSum sum;
  for (const Column& column : quantity.errors) {
    const std::optional<double> error = grid.read(row, column.index).value;
    if (error) sum.add(*error, side_of(column.meaning.part));
    if (error && *error < 0 && column.meaning.part != Part::down) cell.error = error;
  }
  if (cell.error && *cell.error < 0) grid.refuse(row, "the error of ", name, " is negative: ", *cell.error);
  if (!cell.error) cell.error = sum.total();
  if (!cell.value || cell.error == 0) cell.error.reset();

  constexpr double marker = 999;  // many tables write ±999 or more for "missing"
  for (const double number : {cell.value.value_or(0), cell.error.value_or(0)}) {
    if (std::abs(number) < marker) continue;
    grid.refuse(row, number, " is too large for ", name, ", which must be divided by its power of T",
                "; write * for a missing value");
  }
  return cell;
}

/// A 0 without an error stands for a gap where the other values have errors, and in e, s and c_s², which
/// are never 0. Any other value must have an error if one has.
inline void settle_gaps(Track& track, const Grid& grid) {
  const auto with_error =
      std::find_if(track.cells.begin(), track.cells.end(), [](const Cell& c) { return c.error; });
  const bool has_errors = with_error != track.cells.end();
  const bool may_vanish = track.observable == Observable::p || track.observable == Observable::I;
  for (std::size_t i = 0; i < track.cells.size(); ++i) {
    Cell& cell = track.cells[i];
    if (!cell.value || cell.error) continue;
    if (cell.value == 0 && (has_errors || !may_vanish)) {
      cell.value.reset();
      ++track.zeros;
    } else if (has_errors) {
      grid.refuse(grid.rows()[i], "the error of ", name_of(track.observable), " is missing or 0, but line ",
                  grid.rows()[with_error - track.cells.begin()].number,
                  " has one; give it, or write * for the value");
    }
  }
}

/// Names have no case, so a row counter called i would pass for I.
inline void refuse_row_counter(const Track& track, const Column& column, const Grid& grid) {
  const auto breaks_count = [](const Cell& a, const Cell& b) { return !a.value || b.value != *a.value + 1; };
  const std::vector<Cell>& cells = track.cells;
  if (column.heading == "i" && cells.size() > 1 &&
      std::adjacent_find(cells.begin(), cells.end(), breaks_count) == cells.end()) {
    grid.refuse(grid.rows().front(), column.label(),
                " counts the rows and is not I; skip it with _ in --columns");
  }
}

inline Sheet read_sheet(Grid& grid, const Layout& layout, double tc) {
  Sheet sheet;
  for (const Quantity& quantity : layout.quantities) {
    sheet.tracks.push_back({quantity.observable});
    sheet.tracks.back().cells.reserve(grid.rows().size());
  }
  for (const Line& row : grid.rows()) {
    const Cells& cells = grid.cells(row);
    sheet.temperature.push_back(read_temperature(grid, row, layout, tc));
    for (std::size_t i = 0; i < sheet.tracks.size(); ++i) {
      sheet.tracks[i].cells.push_back(read_quantity(grid, row, layout.quantities[i]));
    }
    for (const Column& column : layout.unused) {
      if (column.meaning.role != Role::chemical_potential || parse_number(cells[column.index]) == 0) continue;
      grid.refuse(row, column.label(), " is not 0, but the models hold at zero chemical potential",
                  "; remove such rows, or skip the column with _ in --columns");
    }
  }
  for (std::size_t i = 0; i < sheet.tracks.size(); ++i) {
    refuse_row_counter(sheet.tracks[i], layout.quantities[i].value, grid);
    settle_gaps(sheet.tracks[i], grid);
  }
  return sheet;
}

inline Series series_of(const Track& track, const std::vector<double>& temperature) {
  Series series{.observable = track.observable};
  for (auto* numbers : {&series.temperature, &series.value, &series.error})
    numbers->reserve(temperature.size());
  for (std::size_t i = 0; i < temperature.size(); ++i) {
    const Cell& cell = track.cells[i];
    if (!cell.value) continue;
    series.temperature.push_back(temperature[i]);
    series.value.push_back(*cell.value);
    if (cell.error) series.error.push_back(*cell.error);
  }
  return series;
}

}  // namespace qpml::detail::reader
