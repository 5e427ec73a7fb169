// Points to draw over a fit's curves.
#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "qpml/core/files.hpp"
#include "qpml/data/lattice.hpp"
#include "qpml/data/reader/grid.hpp"

namespace qpml {

/// In the units of curves.csv.
struct Point {
  double T = 0;
  double value = 0;    ///< NaN if only the bar is known
  double low = value;  ///< the ends of the error bar
  double high = value;
};

struct Overlay {
  std::string column;  ///< of curves.csv
  std::string label;
  std::vector<Point> points{};
};

/// Throws unless a fit of these species has a curve called `column`.
inline void require_drawable(const std::string& column, const std::vector<Species>& species) {
  std::vector<std::string> names{"p", "I", "e", "s", "cs2", "B", "g2", "eta_s", "zeta_s", "sigma_T"};
  for (const Species& one : species) names.push_back("m_" + one.name);
  if (std::find(names.begin(), names.end(), column) != names.end()) return;
  fail("an overlay's column must be one of ", joined(names), ", not '", column, "'");
}

/// Reads rows of T in GeV, a value and perhaps an error, written like a table. The file's name is the label.
inline Overlay read_overlay(const std::string& column, const std::string& path) {
  detail::reader::Grid grid(read_file(path, 1), path, [](std::string_view /*line*/) { return false; });
  const std::vector<std::size_t> columns = grid.filled_columns();
  if (columns.size() != 2 && columns.size() != 3) {
    grid.refuse(grid.rows().front(), "an overlay has T in GeV, a value and perhaps an error, not ",
                columns.size(), " columns");
  }
  Overlay overlay{column, std::filesystem::path(path).stem().string()};
  for (const auto& row : grid.rows()) {
    grid.cells(row);
    const double T = grid.read(row, columns[0]).value.value_or(0);
    const auto cell = grid.read(row, columns[1]);
    const double error = (columns.size() == 3 ? grid.read(row, columns[2]).value : cell.error).value_or(0);
    if (T <= 0 || error < 0) grid.refuse(row, "T must be above zero, and an error must not be negative");
    if (cell.value) overlay.points.push_back({T, *cell.value, *cell.value - error, *cell.value + error});
  }
  return overlay;
}

/// The lattice's η/s of pure SU(3), for a transition at `tc` GeV.
inline std::vector<Overlay> su3_viscosity_overlays(double tc = lattice::su3_tc) {
  std::vector<Overlay> overlays;
  for (const auto& [citation, t, value, range] : lattice::su3_eta_over_s) {
    const std::string authors(citation.substr(0, citation.find(',')));
    overlays.push_back({"eta_s", authors, {{t * tc, value.value_or(undefined), range.low, range.high}}});
  }
  return overlays;
}

}  // namespace qpml
