// The vocabulary of a quasiparticle gas.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "qpml/core/names.hpp"
#include "qpml/thermo/charges.hpp"

namespace qpml {

enum class Statistics { bose, fermi, boltzmann };
constexpr auto spellings(Statistics /*unused*/) { return std::array{"bose", "fermi", "boltzmann"}; }

/// Which quantity keeps its ideal-gas form when the masses depend on T. Masses fitted in one closure
/// are wrong in the other.
enum class Closure { pressure, entropy };
constexpr auto spellings(Closure /*unused*/) { return std::array{"pressure", "entropy"}; }

struct Species {
  std::string name{};
  double degeneracy = 0;
  Statistics statistics = Statistics::bose;
  double casimir = 0;         ///< 3 for gluons, 4/3 for quarks; without it transport is undefined
  double charge_squared = 0;  ///< mean over the modes, in units of e²
  /// The particles among which the modes are shared evenly, each with its antiparticle; none if it is
  /// neutral.
  std::vector<Charges> charges{};

  bool operator==(const Species&) const = default;
};

}  // namespace qpml
