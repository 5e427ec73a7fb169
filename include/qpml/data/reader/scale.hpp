// The unit of a column, such as GeV/fm³, MeV⁴ or T⁴.
#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "qpml/core/units.hpp"
#include "qpml/data/reader/strings.hpp"

namespace qpml::detail::reader {

/// A product of powers of GeV, MeV, 1/fm, Tc and T. Each of these is an energy, so however a heading joins
/// them, as in "p/GeV^4", "p [GeV fm^-3]" or "p_GeV_fm3", the powers can have only one sign.
struct Scale {
  static constexpr std::array<std::string_view, 5> bases{"GeV", "MeV", "fm", "Tc", "T"};

  int gev = 0, mev = 0, fm = 0, tc = 0, t = 0;

  [[nodiscard]] int dimension() const { return gev + mev + fm + tc + t; }
  [[nodiscard]] bool empty() const { return dimension() == 0; }

  /// What turns a number in this unit into one in `other`, at the temperature T. Both T and Tc are in GeV.
  [[nodiscard]] double over(const Scale& other, double T, double Tc) const {
    if (*this == other) return 1;
    return std::pow(1e-3, mev - other.mev) * std::pow(hbar_c, fm - other.fm) * std::pow(Tc, tc - other.tc) *
           std::pow(T, t - other.t);
  }

  /// Moves one factor from the front of a squeezed heading into this unit, if there is one.
  bool take_factor(std::string_view& s) {
    std::string_view rest = s;
    const bool times = take_prefix(rest, {"*"});
    take_prefix(rest, {"in", "-"});
    take_prefix(rest, {"1/", "/", "per"});
    const std::array powers{&gev, &mev, &fm, &tc, &t};
    for (std::size_t i = 0; i < bases.size(); ++i) {
      if ((times && bases[i] != "fm") || !take_prefix(rest, {lower_case(bases[i])})) continue;
      if (rest.size() > 1 && rest[0] == '-' && is_digit(rest[1])) rest.remove_prefix(1);
      const bool raised = !rest.empty() && rest[0] >= '1' && rest[0] <= '4';
      *powers[i] += raised ? rest[0] - '0' : 1;
      s = rest.substr(raised ? 1 : 0);
      return true;
    }
    return false;
  }

  /// "GeV/fm^3".
  [[nodiscard]] std::string name() const {
    std::string out;
    const std::array powers{gev, mev, fm, tc, t};
    for (const std::size_t i : {4, 3, 0, 1, 2}) {
      if (powers[i] == 0) continue;
      out += bases[i] == "fm" ? (out.empty() ? "1/" : "/") : (out.empty() ? "" : " ");
      out.append(bases[i]).append(powers[i] == 1 ? "" : "^" + std::to_string(powers[i]));
    }
    return out;
  }

  bool operator==(const Scale&) const = default;
};

/// The unit that all of a squeezed text spells.
inline std::optional<Scale> scale_of(std::string_view s) {
  Scale scale;
  while (scale.take_factor(s)) continue;
  return s.empty() && !scale.empty() ? std::optional(scale) : std::nullopt;
}

}  // namespace qpml::detail::reader
