// Errors that move neighbouring rows together, as a distribution of shifts of the whole curve.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "qpml/core/macros.hpp"
#include "qpml/noise/gaussian.hpp"
#include "qpml/noise/points.hpp"

namespace qpml::noise {

/// The correlation length in ln T where a table cannot tell it.
inline constexpr double usual_length = 0.5;

/// One series leads: its shift is a Matérn process as wide as its errors. Every row then narrows that by
/// its own error, in proportion to the stretch of ln T that it stands for, so that denser rows add nothing.
/// Rows whose band is still too wide gain weight, three times over, which is too few to trace their errors'
/// wiggles. The length and one common factor are those with which the bands best meet the errors.
class SmoothErrors {
 public:
  Gaussian shift;  ///< of mean zero, and flat beyond what the table says
  double length = usual_length;
  double low = 0;  ///< ln T where the leading series begins
  double high = 0;

  /// `points` carry their errors as `stated`, or NaN. Not all are c_s².
  [[gnu::cold]] SmoothErrors(const Points& points, const Splines& splines, std::optional<double> given)
      : splines_(splines) {
    keep_rows(points);
    choose_leader();
    length = given.value_or(usual_length);
    // Below the rows' spacing every length meets the errors, with curves that are wild between the rows.
    const double shortest = std::max(0.05, (high - low) / static_cast<double>(places_.size()));
    double best = build(length);
    for (double step = 2; !given && several_ && step > 1.02; step = std::sqrt(step)) {
      for (const double factor : {step, 1 / step}) {
        for (double next = length * factor; next > shortest && next < 4.1; next *= factor) {
          const double mismatch = build(next);
          if (!(mismatch < best)) break;
          best = mismatch;
          length = next;
        }
      }
    }
    build(length);
  }

  /// `shift` made proper, by bounds far beyond any error.
  [[nodiscard, gnu::cold]] Gaussian bounded() const {
    Gaussian bounds(splines_.size());
    const double one = 1;
    for (Index i = 0; i < splines_.size(); ++i) bounds.add(i, &one, 1, 0, 1e-8 / (widest_ * widest_));
    return shift.times(bounds);
  }

 private:
  /// At most about 40 rows of a series, each standing for the stretch up to halfway to the next.
  [[gnu::cold]] void keep_rows(const Points& points) {
    const double least_gap = (points.back().x - points.front().x) / 40;
    for (const Point& point : points) series_ = std::max(series_, point.series + 1);
    std::vector<Index> last(series_, -1);  // each series' latest row so far
    for (Point point : points) {
      if (std::isnan(point.stated)) continue;

      point.stretch = infinity;
      point.equation.target = 0;
      if (last[point.series] >= 0) {
        Point& before = rows_[last[point.series]];
        const double gap = point.x - before.x;
        if (gap == 0 || (gap < least_gap && point.x < points.back().x)) continue;
        point.stretch = gap / 2;
        before.stretch = (std::isinf(before.stretch) ? 0 : before.stretch) + gap / 2;
      }
      last[point.series] = std::ssize(rows_);
      rows_.push_back(point);
    }
  }

  /// The first of p, s, e and I that spans nearly as much as any.
  [[gnu::cold]] void choose_leader() {
    int kinds = 0;
    for (const Observable& one : {Observable::p, Observable::s, Observable::e, Observable::I}) {
      Numbers places;
      Numbers errors;
      for (const Point& point : rows_) {
        if (*point.observable != one) continue;
        places.push_back(point.x);
        errors.push_back(point.stated);
        widest_ = std::max(widest_, point.stated);
      }
      if (places.empty()) continue;
      if (kinds++ > 0 && places.back() - places.front() <= 1.5 * (high - low)) continue;
      leader_ = combination_for(one);
      places_ = std::move(places);
      errors_ = std::move(errors);
      low = places_.front();
      high = places_.back();
    }
    several_ = kinds > 1;
    if (high - low > 0.6 * (rows_.back().x - rows_.front().x)) {
      low = rows_.front().x;
      high = rows_.back().x;
    }
  }

  /// The leader's error near x: a median of three, so that one weak row changes nothing.
  [[nodiscard, gnu::cold]] double envelope(double x) const {
    const Index n = std::ssize(errors_);
    if (n < 3) return errors_.front();
    const auto at = [&](Index i) {
      const double* const e = &errors_[std::clamp<Index>(i - 1, 0, n - 3)];
      return std::clamp(e[0], std::min(e[1], e[2]), std::max(e[1], e[2]));
    };
    const auto i = static_cast<Index>(cell_of(places_, x));
    const double share =
        x >= places_[i + 1] ? 1 : (x <= places_[i] ? 0 : (x - places_[i]) / (places_[i + 1] - places_[i]));
    return at(i) + share * (at(i + 1) - at(i));
  }

  /// The equation for Σ cₖ (d/dx ÷ κ)ᵏ of the leader, in units of its error.
  [[nodiscard, gnu::cold]] Equation term(double x, const Derivatives& c, double kappa, double weight) const {
    Derivatives combination{};
    for (int k = 0; k < support; ++k)
      combination[k] = (leader_[0] * c[k] + (k > 0 ? leader_[1] * c[k - 1] * kappa : 0)) / std::pow(kappa, k);
    return splines_.at(x, combination, weight / std::pow(envelope(x), 2));
  }

  /// (1 + d/dx ÷ κ)ⁿ y is white noise, with n as high as the splines allow and κ such that y′ is as wide as
  /// y/length. It starts from its stationary distribution, in which the Romanovski polynomials of d/dx,
  /// applied to y, are independent.
  [[nodiscard, gnu::cold]] Gaussian process(double ell) const {
    const int n = leader_[1] == 0 ? 5 : 4;
    const double kappa = std::sqrt(2.0 * n - 3) / ell;
    Gaussian result(splines_.size());
    Derivatives before{};
    Derivatives polynomial{1};
    Derivatives binomial{1};
    double variance = 1;
    double white = kappa / 2;  // the weight of the noise, per unit of x, that gives y a unit variance
    for (int k = 0; k < n; ++k) {
      const double beta = k * (2.0 * n - k) / (4.0 * (n - k) * (n - k) - 1);
      variance *= k > 0 ? beta : 1;
      white *= k > 0 ? (k - 0.5) / k : 1;
      result.add(term(low, polynomial, kappa, 1 / variance));
      const Derivatives current = polynomial;
      for (int j = support - 1; j >= 0; --j) {
        polynomial[j] = (j > 0 ? current[j - 1] : 0) + beta * before[j];
        binomial[j] += j > 0 ? binomial[j - 1] : 0;
      }
      before = current;
    }
    for (Index cell = 0; cell < splines_.cells(); ++cell) {
      const double left = std::max(splines_.knots()[cell], low);
      const double width = std::min(splines_.knots()[cell + 1], high) - left;
      if (width <= 0) continue;
      for (const double gauss : {0.2113248654, 0.7886751346})
        result.add(term(left + gauss * width, binomial, kappa, white * width / 2));
    }
    return result;
  }

  /// Sets `shift` for one length, and returns how far the series' median bands then are from their errors.
  [[gnu::cold]] double build(double ell) {
    const Gaussian wide = process(ell);
    for (Point& point : rows_)
      point.equation.weight = std::min(0.3 * point.stretch / ell, 1.0) / (point.stated * point.stated);
    for (int round = 0;; ++round) {
      Gaussian narrowing(splines_.size());
      for (const Point& point : rows_) narrowing.add(point.equation);
      shift = wide.times(narrowing);
      const Gaussian proper = bounded();
      Numbers excess;  // ln (band²/error²) of each row

      for (const Point& point : rows_) {
        excess.push_back(std::log(proper.variance(point.equation) / (point.stated * point.stated)));
      }
      double sum = 0;
      double squares = 0;
      double count = 0;
      for (Index series = 0; series < series_; ++series) {
        Numbers its;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
          if (rows_[i].series == series) its.push_back(excess[i]);
        }
        if (its.empty()) continue;
        const double typical = median(its);
        sum += typical;
        squares += typical * typical;
        count += 1;
      }
      if (round == 3) {
        shift = Gaussian(splines_.size()).times(shift, std::exp(sum / count));
        return squares - sum * sum / count;
      }
      for (std::size_t i = 0; i < rows_.size(); ++i)
        rows_[i].equation.weight *= std::exp(std::min(excess[i] - sum / count, 3.0));
    }
  }

  Points rows_;  // with errors, and without targets
  const Splines& splines_;
  Index series_ = 0;  // how many there are
  Derivatives leader_{};
  Numbers places_, errors_;  // of the leader
  double widest_ = 0;        // of all errors
  bool several_ = false;     // whether a second series can tell the length
};

}  // namespace qpml::noise
