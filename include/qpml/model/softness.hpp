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

constexpr const char* relation(Bound bound) {
  return std::array{" = ", " >= ", " <= "}[static_cast<std::size_t>(bound)];
}

struct Softness {
  /// The deviation that counts as one standard deviation. Each member draws an `equal` constraint's centre
  /// from this width; a one-sided bound stays where it is.
  double width = 0;
  double above = 0;        ///< GeV; the constraint switches on here, or holds everywhere if this is 0
  double steepness = 100;  ///< of that switch, in 1/GeV; infinity makes it a step
  Bound bound = Bound::equal;
  std::optional<double> weight{};  ///< in the papers' loss; by default 0.008/width²
  std::string name{};
  int conditions = 1;        ///< how many relations between the masses it imposes; only the notes use this
  std::string observable{};  ///< the column that it holds at `value`, if it is that simple
  double value = 0;

  /// σ(steepness (T − above)).
  [[nodiscard]] double strength(double T) const {
    if (above == 0) return 1;
    if (std::isinf(steepness)) return T > above ? 1 : 0;
    return 1 / (1 + std::exp(-steepness * (T - above)));
  }

  bool operator==(const Softness&) const = default;
};

}  // namespace qpml
