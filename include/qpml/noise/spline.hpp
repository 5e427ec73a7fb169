// Quintic B-splines for p/T⁴ over x = ln T, on which p, I, e and s are all linear.
#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "qpml/noise/curve.hpp"
#include "qpml/optim/linear.hpp"

namespace qpml::noise {

using Numbers = std::vector<double>;

inline constexpr Index support = 6;  ///< how many splines are not zero in a cell
inline constexpr Index max_cells = 47;
inline constexpr Index max_splines = max_cells + support - 1;

/// The factors of p/T⁴ and of its first five derivatives in a linear combination.
using Derivatives = std::array<double, support>;

/// One term of a χ²: weight × (a linear function of the splines' coefficients − target)².
struct Equation {
  Index first = 0;  ///< the spline that factor[0] belongs to
  std::array<double, support> factor{};
  double target = 0;
  double weight = 0;

  [[nodiscard]] double of(const Numbers& coefficients) const {
    double sum = 0;
    for (Index k = 0; k < support; ++k) sum += factor[k] * coefficients[first + k];
    return sum;
  }
};

class Splines {
 public:
  Splines() = default;

  /// By the recursion of Cox and de Boor, on polynomials in the distance from each cell's left knot.
  [[gnu::cold]] explicit Splines(Numbers knots) : knots_(std::move(knots)), pieces_(knots_.size() - 1) {
    for (Index cell = 0; cell < cells(); ++cell) {
      const auto knot = [&](Index i) {
        return knots_[std::clamp<Index>(cell + i, 0, cells())] - knots_[cell];
      };
      pieces_[cell][0].c[0] = 1;
      for (Index degree = 1; degree < support; ++degree) {
        Pieces next{};
        for (Index r = 0; r < degree; ++r) {
          const double left = knot(r + 1 - degree);
          const double right = knot(r + 1);
          for (Index k = 0; k < degree; ++k) {
            const double term = pieces_[cell][r].c[k] / (right - left);
            next[r].c[k] += right * term;
            next[r].c[k + 1] -= term;
            next[r + 1].c[k] -= left * term;
            next[r + 1].c[k + 1] += term;
          }
        }
        pieces_[cell] = next;
      }
    }
  }

  [[nodiscard]] const Numbers& knots() const { return knots_; }
  [[nodiscard]] Index cells() const { return std::ssize(pieces_); }
  [[nodiscard]] Index size() const { return cells() + support - 1; }

  /// The equation that reads a combination of derivatives at x.
  [[nodiscard, gnu::noinline]] Equation at(double x, const Derivatives& combination,
                                           double weight = 0) const {
    Equation result{.first = static_cast<Index>(cell_of(knots_, x)), .weight = weight};
    Derivatives powers{1};
    for (Index k = 1; k < support; ++k) powers[k] = powers[k - 1] * (x - knots_[result.first]);
    Derivatives of_powers{};
    for (const double factor : combination) {
      for (Index k = 0; k < support; ++k) of_powers[k] += factor * powers[k];
      for (Index k = support - 1; k > 0; --k) powers[k] = static_cast<double>(k) * powers[k - 1];
      powers[0] = 0;
    }
    for (Index r = 0; r < support; ++r) {
      for (Index k = 0; k < support; ++k) result.factor[r] += pieces_[result.first][r].c[k] * of_powers[k];
    }
    return result;
  }

  [[nodiscard, gnu::noinline]] Curve curve(const Numbers& coefficients) const {
    std::vector<Quintic> sums(pieces_.size());
    for (Index cell = 0; cell < cells(); ++cell) {
      for (Index r = 0; r < support; ++r) {
        for (Index k = 0; k < support; ++k) sums[cell].c[k] += coefficients[cell + r] * pieces_[cell][r].c[k];
      }
    }
    return {knots_, std::move(sums)};
  }

 private:
  using Pieces = std::array<Quintic, support>;

  Numbers knots_;
  std::vector<Pieces> pieces_;
};

}  // namespace qpml::noise
