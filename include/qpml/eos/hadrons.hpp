// Lists of hadrons.
#pragma once

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "qpml/core/files.hpp"
#include "qpml/data/reader/header.hpp"
#include "qpml/eos/bits.hpp"
#include "qpml/thermo/species.hpp"

namespace qpml {

struct Hadron {
  long id = 0;            ///< the Monte Carlo number; only a label
  double mass = 0;        ///< GeV
  double degeneracy = 0;  ///< counts spin and antiparticle
  Statistics statistics = Statistics::bose;

  bool operator==(const Hadron&) const = default;
};

inline void require_valid(const Hadron& hadron) {
  require_within(text("the mass of hadron ", hadron.id, ", in GeV,"), hadron.mass, 0, 20);  // catches MeV
  if (!detail::is_positive(hadron.degeneracy)) {
    fail("the degeneracy of hadron ", hadron.id, " must be positive, not ", hadron.degeneracy);
  }
}

namespace detail::reader {
/// The columns of a list, and the unit of its masses.
struct HadronColumns {
  std::array<std::size_t, 4> index{};  ///< in the order of `terms`
  Scale unit{.gev = 1};

  static const Vocabulary& terms() {
    static const Vocabulary all{
        {"mass", Role::value, {"mass", "m"}, {.gev = 1}},
        {"id", Role::value, {"id", "pdg", "pdgid", "pdgcode", "pid", "mcid", "number", "montecarlonumber"}},
        {"degeneracy", Role::value, {"degeneracy", "deg", "g", "d"}},
        {"statistics", Role::value, {"statistics", "statistic", "type"}}};
    return all;
  }

  /// Those that the header names. Four columns take the usual order for the rest.
  explicit HadronColumns(Grid& grid) {
    const Aligner align(grid);
    const std::optional<Header> header = find_header(grid, align, terms());
    std::vector<std::size_t> unnamed = grid.filled_columns();
    std::array<bool, 4> named{};
    for (const std::size_t column : grid.filled_columns()) {
      const Meaning meaning = meaning_of(header ? header->names[column] : "", terms());
      if (meaning.role != Role::value || std::exchange(named[meaning.term - terms().data()], true)) continue;
      index[meaning.term - terms().data()] = column;
      std::erase(unnamed, column);
    }
    for (const std::size_t k : {1, 0, 2, 3}) {
      if (named[k]) continue;
      if (align.filled() != 4) {
        grid.refuse(grid.rows().front(), "a list has four columns, not ", align.filled(),
                    ", or a header that names them: pdg_id, mass[GeV], degeneracy and statistics");
      }
      index[k] = unnamed.front();
      unnamed.erase(unnamed.begin());
    }
    if (const Scale stated = header ? unit_in(header->names[index[0]]) : Scale{};
        stated.dimension() == 1 && stated.t + stated.tc == 0)
      unit = stated;
  }
};
}  // namespace detail::reader

/// Reads a table with rows such as "211 0.13957 2 bose": number, mass in GeV, degeneracy and statistics. A
/// header may give another order, more columns, and another unit of mass.
inline std::vector<Hadron> read_hadrons(const std::string& path) {
  using namespace detail::reader;
  Grid grid(read_file(path, 1), path, IsHeader{HadronColumns::terms()});
  const HadronColumns columns(grid);
  std::vector<Hadron> hadrons;
  for (const Line& row : grid.rows()) {
    const std::string word = lower_case(grid.cells(row)[columns.index[3]]);
    const auto number = [&](std::size_t k) {
      const std::optional<double> value = grid.read(row, columns.index[k]).value;
      if (!value || std::abs(*value) > 1e15)
        grid.refuse(row, "the hadron has no ", HadronColumns::terms()[k].name,
                    "; give it, or write # before the row");
      return *value;
    };
    try {
      require_valid(hadrons.emplace_back(Hadron{
          std::lround(number(1)), number(0) * columns.unit.over({.gev = 1}, 1, 1), number(2),
          named<Statistics>(replaced(word, {{"boson", "bose"}, {"fermion", "fermi"}}), "the statistics")}));
    } catch (const InvalidArgument& error) {
      grid.refuse(
          row, error.what(),
          hadrons.empty() || hadrons.back().mass <= 20 ? "" : "; for MeV, write mass[MeV] in a header");
    }
  }
  return hadrons;
}

}  // namespace qpml
