// Polynomial interpolation in ln T, from Chebyshev points.
#pragma once

#include <numbers>
#include <utility>
#include <vector>

#include "qpml/ad/jet.hpp"
#include "qpml/core/units.hpp"

namespace qpml::fitting {

/// Maps ln T over a range to [−1, 1].
struct LogScale {
  double centre, half_width;

  explicit LogScale(Range range)
      : centre(std::log(range.low * range.high) / 2), half_width(std::log(range.high / range.low) / 2) {}

  [[nodiscard]] double position(double T) const { return (std::log(T) - centre) / half_width; }
  [[nodiscard]] double temperature(double position) const { return std::exp(centre + half_width * position); }
};

class Chebyshev {
 public:
  explicit Chebyshev(Index count) : to_coefficients_(count, count) {
    const auto n = static_cast<double>(count);
    for (Index j = 0; j < count; ++j) {
      const double angle = std::numbers::pi * (static_cast<double>(j) + 0.5) / n;
      nodes_.push_back(std::cos(angle));
      for (Index k = 0; k < count; ++k) {
        to_coefficients_(k, j) = (k == 0 ? 1 : 2) * std::cos(static_cast<double>(k) * angle) / n;
      }
    }
  }

  /// Sets `out` to the temperatures at which a function must be known.
  void nodes(LogScale scale, std::vector<double>& out) const {
    out.resize(nodes_.size());
    for (std::size_t j = 0; j < out.size(); ++j) out[j] = scale.temperature(nodes_[j]);
  }

  /// Turns values at the nodes into the coefficients of the polynomials T₀, T₁ ….
  [[nodiscard]] const Eigen::MatrixXd& to_coefficients() const { return to_coefficients_; }

  /// Calls `visit(k, T_k(x))` for each polynomial. x may be a number, a jet or a register.
  template <class X, std::invocable<Index, X> Visit>
  void polynomials(const X& x, const Visit& visit) const {
    X previous = x;  // T₋₁ = T₁
    X current = 0 * x + 1;
    for (Index k = 0; k < std::ssize(nodes_); ++k) {
      visit(k, current);
      previous = std::exchange(current, 2 * x * current - previous);
    }
  }

 private:
  std::vector<double> nodes_;
  Eigen::MatrixXd to_coefficients_;
};

}  // namespace qpml::fitting
