// Lists of hadrons.
#pragma once

#include <locale>
#include <sstream>
#include <string>
#include <vector>

#include "qpml/core/files.hpp"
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

/// Reads lines such as "211 0.13957 2 bose": number, mass in GeV, degeneracy, statistics. # starts a comment.
inline std::vector<Hadron> read_hadrons(const std::string& path) {
  std::istringstream lines(read_file(path, 1));
  std::vector<Hadron> hadrons;
  int number = 1;
  try {
    for (std::string line; std::getline(lines, line); ++number) {
      std::istringstream cells(line.substr(0, line.find('#')));
      cells.imbue(std::locale::classic());
      if ((cells >> std::ws).eof()) continue;
      Hadron& hadron = hadrons.emplace_back();
      std::string word;
      if (!(cells >> hadron.id >> hadron.mass >> hadron.degeneracy >> word) || !(cells >> std::ws).eof()) {
        fail("expected four columns: Monte Carlo number, mass in GeV, degeneracy, and bose or fermi");
      }
      hadron.statistics = named<Statistics>(word, "the statistics");
      require_valid(hadron);
    }
  } catch (const InvalidArgument& error) {
    fail<FileError>(path, ", line ", number, ": ", error.what());
  }
  if (hadrons.empty()) fail<FileError>(path, " lists no hadrons");
  return hadrons;
}

}  // namespace qpml
