// Points to draw over a fit's curves.
#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "qpml/core/files.hpp"
#include "qpml/data/lattice.hpp"
#include "qpml/data/reader/reading.hpp"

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

namespace detail::reader {
/// The terms of a table, and after T the one for this column of curves.csv.
inline Vocabulary overlay_terms(const std::string& column) {
  Observable own{column};
  if (column.starts_with("m_") && column.find("/m_") == std::string::npos)
    own = observables::mass(column.substr(2));
  if (qpml::holds(observables::built_in(), own)) own = named<Observable>(column, "");
  if (!own.masses.empty()) own.headings.insert(own.headings.end(), {"m", "mass"});
  own.headings.emplace_back("y");
  return vocabulary({own});
}

/// Names for two or three columns that no header explains: T, the value and its error.
inline Names overlay_columns(Grid& grid, const Vocabulary& terms) {
  const Aligner align(grid);
  const std::optional<Header> header = find_header(grid, align, terms);
  const Names headings = header ? header->names : Names{};
  const auto is_value = [&](const std::string& name) { return meaning_of(name, terms).role == Role::value; };
  if (std::any_of(headings.begin(), headings.end(), is_value)) return {};
  if (align.filled() != 2 && align.filled() != 3) {
    grid.refuse(grid.rows().front(), "an overlay has T, a value and perhaps an error, not ", align.filled(),
                " columns; name them in a header, with T and ", terms[1].name, " among them");
  }
  Names names{"T", header ? "y" : with_unit("y", terms[1].unit), "dy"};
  names.resize(align.filled());
  const std::vector<std::size_t> filled = grid.filled_columns();
  if (header && is_key(headings[filled[1]], terms)) std::swap(names[0], names[1]);
  for (std::size_t i = 0; header && i < names.size(); ++i) {
    const Role role = meaning_of(headings[filled[i]], terms).role;
    if (role != Role::unknown && role != meaning_of(names[i], terms).role)
      return {};  // which is then refused
  }
  return names;
}
}  // namespace detail::reader

/// Reads points for a `column` of curves.csv, like a table. Where the header does not say otherwise, a row
/// has T in GeV, a value in that column's unit and perhaps an error. `tc` is in GeV. The file's name is the
/// label.
inline Overlay read_overlay(const std::string& column, const std::string& path,
                            std::optional<double> tc = {}) {
  using namespace detail::reader;
  const Vocabulary terms = overlay_terms(column);
  Grid grid(read_file(path, 1), path, IsHeader{terms});
  const Reading reading(grid, {overlay_columns(grid, terms), Unit::GeV, tc}, {terms, false});
  const Sheet& sheet = reading.sheet;
  const auto track = std::find_if(sheet.tracks.begin(), sheet.tracks.end(),
                                  [&](const Track& one) { return one.term().name == column; });
  if (track == sheet.tracks.end())
    reading.columns.refuse("no column holds ", column, "; name one so in the header");

  Overlay overlay{column, std::filesystem::path(path).stem().string()};
  for (std::size_t i = 0; i < track->cells.size(); ++i) {
    const auto [value, error] = track->cells[i];
    if (value > 20 && terms[1].unit.gev > 0 && track->quantity->value.meaning.unit.empty())
      reading.columns.refuse("a mass of ", *value,
                             " is not in GeV; state the unit in the header, as in m[MeV]");
    if (value)
      overlay.points.push_back(
          {sheet.temperature[i], *value, *value - error.value_or(0), *value + error.value_or(0)});
  }
  return overlay;
}

/// The lattice's η/s of pure SU(3), for a transition at `tc` GeV.
inline std::vector<Overlay> su3_viscosity_overlays(double tc = lattice::su3_tc) {
  std::vector<Overlay> overlays;
  for (const auto& [citation, t, value, range] : lattice::su3_eta_over_s) {
    const std::string authors(citation.substr(0, citation.find(',')));
    overlays.push_back(
        {observables::eta_s.name, authors, {{t * tc, value.value_or(undefined), range.low, range.high}}});
  }
  return overlays;
}

}  // namespace qpml
