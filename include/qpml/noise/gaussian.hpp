// A normal distribution of the splines' coefficients, built up one equation at a time.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "qpml/core/random.hpp"
#include "qpml/noise/spline.hpp"

namespace qpml::noise {

/// χ²(c) = Σ weightᵢ ((U c)ᵢ − targetᵢ)² + least χ², with U a banded upper triangle of unit diagonal.
///
/// Equations enter by Givens rotations without square roots (Gentleman 1973). Normal equations would not do:
/// the weights of an anchor and of a prior differ by more than a double's digits.
class Gaussian {
 public:
  Gaussian() = default;
  [[gnu::noinline]] explicit Gaussian(Index size, Index band = support)
      : size_(size), band_(band), numbers_(size * (band + 2)) {}

  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] Index band() const { return band_; }
  [[nodiscard]] double least_chi2() const { return least_chi2_; }

  /// Fastest if equations come in the order of `first`.
  [[gnu::noinline]] void add(Index first, const double* factors, Index count, double target, double weight) {
    std::array<double, 2 * max_splines> x;
    end_ = std::max(end_, first + count);
    for (Index i = first; i < end_; ++i) x[i] = i - first < count ? factors[i - first] : 0;
    for (Index i = first; i < end_ && weight > 0; ++i) {
      const double gain = weight * x[i] * x[i];
      if (gain < 1e-200) continue;
      double* const u = row(i);
      const double inverse = 1 / (u[weight_at] + gain);
      const double cosine = u[weight_at] * inverse;
      const double sine = weight * x[i] * inverse;
      const auto rotate = [&, pivot = x[i]](double& kept, double& passed) {
        const double before = passed;
        passed -= pivot * kept;
        kept = cosine * kept + sine * before;
      };
      for (Index k = 1; k < std::min(band_, end_ - i); ++k) rotate(u[k], x[i + k]);
      rotate(u[target_at], target);
      u[0] = 1;
      u[weight_at] += gain;
      weight *= cosine;
    }
    least_chi2_ += weight * target * target;
  }

  void add(const Equation& one) { add(one.first, one.factor.data(), support, one.target, one.weight); }

  /// Adds the i-th equation of `other`, whose band must be no wider.
  void add(const Gaussian& other, Index i, double factor = 1) {
    const double* const u = other.row(i);
    add(i, u, std::min(other.band_, size_ - i), u[target_at], factor * u[weight_at]);
  }

  /// The product with `other`, whose χ² is first multiplied by `factor`.
  [[nodiscard, gnu::noinline]] Gaussian times(const Gaussian& other, double factor = 1) const {
    Gaussian result(size_, std::max(band_, other.band_));
    for (Index i = 0; i < size_; ++i) {
      result.add(*this, i);
      result.add(other, i, factor);
    }
    return result;
  }

  /// The mean, or with `random` a draw.
  [[nodiscard, gnu::noinline]] Numbers solve(Random* random = nullptr) const {
    Numbers c(size_);
    for (Index i = size_ - 1; i >= 0; --i) {
      const double* const u = row(i);
      c[i] = u[target_at] + (random != nullptr ? random->normal() / std::sqrt(u[weight_at]) : 0);
      for (Index k = 1; k < std::min(band_, size_ - i); ++k) c[i] -= u[k] * c[i + k];
    }
    return c;
  }

  /// The distribution of c + d, where d is drawn from `shift`, of mean zero. It is what is left of the joint
  /// χ²(c) + χ²(sum − c) once c is eliminated.
  [[nodiscard, gnu::cold]] Gaussian plus(const Gaussian& shift) const {
    Gaussian joint(2 * size_, 2 * size_);
    for (Index i = 0; i < size_; ++i) {
      joint.add(i, row(i), std::min(band_, size_ - i), row(i)[target_at], row(i)[weight_at]);
      std::array<double, 2 * max_splines> both{};
      for (Index k = 0; k < std::min(shift.band_, size_ - i); ++k)
        both[k] = -(both[size_ + k] = shift.row(i)[k]);
      joint.add(i, both.data(), std::min(size_ + shift.band_, 2 * size_ - i), 0, shift.row(i)[weight_at]);
    }
    Gaussian sum(size_, size_);
    for (Index i = 0; i < size_; ++i) {
      const double* const u = joint.row(size_ + i);
      sum.add(i, u, size_ - i, u[target_at], u[weight_at]);
    }
    return sum;
  }

  /// The variance of what `one` reads.
  [[nodiscard, gnu::noinline]] double variance(const Equation& one) const {
    std::array<double, max_splines> x{};
    for (Index k = 0; k < support; ++k) x[one.first + k] = one.factor[k];
    double sum = 0;
    for (Index i = one.first; i < size_; ++i) {
      const double* const u = row(i);
      const double pivot = x[i];
      sum += pivot * pivot / u[weight_at];
      for (Index k = 1; k < std::min(band_, size_ - i); ++k) x[i + k] -= pivot * u[k];
    }
    return sum;
  }

  /// ln ∫ exp(−χ²/2) dc, but for a constant.
  [[nodiscard]] double log_integral() const {
    double sum = least_chi2_;
    for (Index i = 0; i < size_; ++i) sum += std::log(row(i)[weight_at]);
    return -sum / 2;
  }

 private:
  static constexpr Index weight_at = -2;
  static constexpr Index target_at = -1;

  [[nodiscard]] double* row(Index i) { return &numbers_[i * (band_ + 2) + 2]; }
  [[nodiscard]] const double* row(Index i) const { return &numbers_[i * (band_ + 2) + 2]; }

  Index size_ = 0;
  Index band_ = support;
  Index end_ = 0;    // no equation so far reads this coefficient or a later one
  Numbers numbers_;  // for each row its weight, its target, and U from the diagonal on
  double least_chi2_ = 0;
};

}  // namespace qpml::noise
