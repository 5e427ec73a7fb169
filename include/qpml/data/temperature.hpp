// The units in which tables give the temperature.
#pragma once

#include <array>

#include "qpml/core/names.hpp"
#include "qpml/core/units.hpp"

namespace qpml {

enum class Unit { MeV, GeV, Tc, per_fm };
constexpr auto spellings(Unit /*unused*/) { return std::array{"MeV", "GeV", "Tc", "1/fm"}; }

/// Refuses a critical temperature that cannot be in GeV, such as 270.
inline void require_tc(double tc) { require_within("Tc in GeV", tc, 0.001, 10); }

/// `tc`, in GeV, matters for `Unit::Tc` alone.
constexpr double in_gev(double temperature, Unit unit, double tc) {
  if (unit == Unit::Tc) return temperature * tc;
  if (unit == Unit::per_fm) return temperature * hbar_c;
  return unit == Unit::MeV ? temperature / 1000 : temperature;
}

}  // namespace qpml
