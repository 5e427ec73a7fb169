// Polynomial interpolation in ln T, from Chebyshev points.
#pragma once

#include <numbers>
#include <span>
#include <utility>
#include <vector>

#include "qpml/ad/jet.hpp"
#include "qpml/core/units.hpp"

namespace qpml::fitting {

class Chebyshev {
 public:
  Chebyshev(Range range, Index count)
      : centre_(std::log(range.low * range.high) / 2),
        half_width_(std::log(range.high / range.low) / 2),
        to_coefficients_(count, count) {
    const auto n = static_cast<double>(count);
    for (Index j = 0; j < count; ++j) {
      const double angle = std::numbers::pi * (static_cast<double>(j) + 0.5) / n;
      nodes_.push_back(std::exp(centre_ + half_width_ * std::cos(angle)));
      for (Index k = 0; k < count; ++k)
        to_coefficients_(k, j) = (k == 0 ? 1 : 2) * std::cos(static_cast<double>(k) * angle) / n;
    }
  }

  /// The temperatures at which a function must be known.
  [[nodiscard]] const std::vector<double>& nodes() const { return nodes_; }

  /// Turns values at the nodes into the coefficients of the polynomials T₀, T₁ ….
  [[nodiscard]] const Eigen::MatrixXd& to_coefficients() const { return to_coefficients_; }

  /// The polynomials, one to a row: first their values at `temperatures`, then `order` derivatives in ln T.
  [[nodiscard]] Eigen::MatrixXd polynomials(std::span<const double> temperatures, int order) const {
    const Index n = std::ssize(temperatures);
    Eigen::MatrixXd result(to_coefficients_.rows(), (order + 1) * n);
    for (Index i = 0; i < n; ++i) {
      const auto x = (ad::input<2>(std::log(temperatures[i])) - centre_) / half_width_;
      auto previous = x;  // T₋₁ = T₁
      auto current = 0 * x + 1;
      for (Index k = 0; k < result.rows(); ++k) {
        const std::array derivatives{current.value, current.slope.value, current.slope.slope};
        for (int d = 0; d <= order; ++d) result(k, d * n + i) = derivatives[d];
        previous = std::exchange(current, 2 * x * current - previous);
      }
    }
    return result;
  }

 private:
  double centre_, half_width_;
  std::vector<double> nodes_;
  Eigen::MatrixXd to_coefficients_;
};

}  // namespace qpml::fitting
