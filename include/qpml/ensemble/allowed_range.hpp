// The masses that the data allow, free of any network or constraint.
#pragma once

#include <vector>

#include "qpml/core/units.hpp"
#include "qpml/model/medium.hpp"

namespace qpml {

struct AllowedRange {
  double least = 0;
  double greatest = 0;
};

/// The range of m/T for one species, given y, the quantity that the closure keeps ideal. It is lightest when
/// it alone makes up what the fixed species leave of y, and heaviest when all other free ones are massless.
/// `fixed` holds m/T for each fixed species, and NaN for the others.
inline AllowedRange allowed_range(const Laws& laws, std::size_t species, double y,
                                  const std::vector<double>& fixed = {}) {
  double others = 0;  // the most that the other free species can give
  for (std::size_t i = 0; i < laws.gas.species().size(); ++i) {
    const bool free = i >= fixed.size() || std::isnan(fixed[i]);
    if (!free && i == species) return {fixed[i], fixed[i]};
    if (!free) y -= laws.share(i, fixed[i]);
    if (free && i != species) others += laws.share(i, 0);
  }
  const auto mass_that_gives = [&](double share) {
    if (share >= laws.share(species, 0)) return 0.0;
    if (share <= 0) return infinity;
    double low = 0;
    double high = 1024;  // e^(−1024) underflows
    for (int halving = 0; halving < 50; ++halving) {
      const double middle = (low + high) / 2;
      (laws.share(species, middle) > share ? low : high) = middle;
    }
    return (low + high) / 2;
  };
  return {mass_that_gives(y), mass_that_gives(y - others)};
}

inline AllowedRange allowed_range(const Gas& gas, Closure closure, std::size_t species, double y) {
  return allowed_range(Laws{gas, closure}, species, y);
}

}  // namespace qpml
