// The masses that the data allow, free of any network or constraint.
#pragma once

#include "qpml/core/units.hpp"
#include "qpml/thermo/gas.hpp"

namespace qpml {

struct AllowedRange {
  double least = 0;
  double greatest = 0;
};

/// The range of m/T for one species, given y: p/T⁴ in the pressure closure, s/T³ in the entropy closure.
/// It is lightest when it alone makes up y, and heaviest when all the others are massless.
inline AllowedRange allowed_range(const Gas& gas, Closure closure, std::size_t species, double y) {
  const double own_limit = gas.share(closure, species, 0);
  const auto mass_that_gives = [&](double share) {
    if (share >= own_limit) return 0.0;
    if (share <= 0) return infinity;
    double low = 0;
    double high = 1024;  // e^(−1024) underflows
    for (int halving = 0; halving < 50; ++halving) {
      const double middle = (low + high) / 2;
      (gas.share(closure, species, middle) > share ? low : high) = middle;
    }
    return (low + high) / 2;
  };
  return {mass_that_gives(y), mass_that_gives(y - (gas.massless(closure) - own_limit))};
}

}  // namespace qpml
