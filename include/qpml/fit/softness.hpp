// How firmly, and from which temperature, a soft constraint holds.
#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <string>

namespace qpml {

/// What a constraint asks of its deviation.
enum class Bound { equal, at_least, at_most };
constexpr auto spellings(Bound /*unused*/) { return std::array{"equal", "at_least", "at_most"}; }

struct Softness {
  /// The deviation that counts as one standard deviation. Each member draws an `equal` constraint's centre
  /// from this width; a one-sided bound stays where it is.
  double width = 0;
  double above = 0;        ///< GeV; the constraint switches on here, or holds everywhere if this is 0
  double steepness = 100;  ///< of that switch, in 1/GeV; infinity makes it a step
  Bound bound = Bound::equal;
  std::optional<double> weight{};  ///< beside the mean squared error of a fit without errors; 0.008/width²
  std::string name{};
  int conditions = 1;  ///< how many relations between the masses it imposes; only the notes use this

  /// σ(steepness (T − above)).
  [[nodiscard]] double strength(double T) const {
    if (above == 0) return 1;
    if (std::isinf(steepness)) return T > above ? 1 : 0;
    return 1 / (1 + std::exp(-steepness * (T - above)));
  }

  bool operator==(const Softness&) const = default;
};

}  // namespace qpml
