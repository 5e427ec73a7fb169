// A smooth equation of state that knows nothing of masses.
#pragma once

#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "qpml/core/macros.hpp"
#include "qpml/eos/hermite.hpp"
#include "qpml/observables/thermodynamics.hpp"

namespace qpml::noise {

/// The cell between rising `knots` that holds x, or the nearest.
inline std::size_t cell_of(const std::vector<double>& knots, double x) {
  std::size_t low = 0;
  for (std::size_t high = knots.size() - 1; high - low > 1;) {
    const std::size_t middle = (low + high) / 2;
    (x < knots[middle] ? high : low) = middle;
  }
  return low;
}

/// p/T⁴ as a quintic in ln T from each knot to the next.
class Curve {
 public:
  Curve() = default;
  Curve(std::vector<double> knots, std::vector<Quintic> pieces)
      : knots_(std::move(knots)), pieces_(std::move(pieces)) {}

  /// p/T⁴ and two derivatives in ln T.
  [[nodiscard]] Taylor operator()(double T) const {
    const double x = std::log(T);
    const std::size_t cell = cell_of(knots_, x);
    return pieces_[cell](x - knots_[cell]);
  }

  [[nodiscard]] double operator()(const Observable& observable, double T) const {
    const Taylor p = (*this)(T);
    return from_pressure(observable, p.value, p.slope, p.curvature);
  }

  /// Whether p > 0 and 0 < c_s² < 1 at the ends and the middle of each cell.
  [[nodiscard]] bool is_physical() const {
    for (std::size_t cell = 0; cell < pieces_.size(); ++cell) {
      for (const double share : {0.0, 0.5, 1.0}) {
        const Taylor p = pieces_[cell](share * (knots_[cell + 1] - knots_[cell]));
        const double cs2 = from_pressure(Observable::cs2, p.value, p.slope, p.curvature);
        if (!(p.value > 0 && cs2 > 0 && cs2 < 1)) return false;
      }
    }
    return true;
  }

 private:
  std::vector<double> knots_;  // ln T
  std::vector<Quintic> pieces_;
};

}  // namespace qpml::noise
