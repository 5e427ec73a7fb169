// Tables that the lattice might have measured instead.
#pragma once

#include <algorithm>
#include <numbers>
#include <optional>
#include <vector>

#include "qpml/core/macros.hpp"
#include "qpml/core/random.hpp"
#include "qpml/core/samples.hpp"
#include "qpml/fit/correlation.hpp"
#include "qpml/fit/targets.hpp"

namespace qpml::fitting {

/// Draws from the table's covariance.
class CovariantShifts {
 public:
  explicit CovariantShifts(const Targets& targets)
      : covered_(covered(targets)), root_(shrunk_root(targets.correlation(covered_), least_eigenvalue)) {}

  void shift(const Targets& targets, Random& random, Eigen::VectorXd& values) const {
    std::vector<double> draw(covered_.size());
    for (double& z : draw) z = random.normal();
    root_.multiply(draw.data());
    for (std::size_t i = 0; i < draw.size(); ++i)
      values[covered_[i].entry[0]] += targets.error(covered_[i]) * draw[i];
  }

 private:
  static std::vector<Datum> covered(const Targets& targets) {
    std::vector<Datum> result;
    for (Index i = 0; i < targets.values.size(); ++i) {
      if (targets.in_covariance[i] >= 0) result.push_back({.entry = {i, i}});
    }
    return result;
  }

  std::vector<Datum> covered_;
  linear::Cholesky root_;
};

/// For errors published without a covariance. They are strongly correlated in T, and independent noise would
/// shrink the band as rows are added. So one observable is shifted by its error times a unit Gaussian process
/// in ln T, and the others follow from it by I/T⁴ = T d(p/T⁴)/dT. All of it is done on a fixed, fine grid.
class SmoothShifts {
 public:
  SmoothShifts(const Targets& targets, Range range, std::optional<double> length)
      : start_(std::log(range.low)), spacing_(std::log(range.high / range.low) / (points - 1)) {
    using enum Observable;
    double widest = -1;
    for (const Observable one : {p, s, e, I}) {  // the first whose rows span nearly as much as any leads
      const Series* const series = with_errors(targets, one);
      if (series == nullptr) continue;
      const auto [low, high] = std::minmax_element(series->temperature.begin(), series->temperature.end());
      const double span = position(*high) - position(*low);
      if (span <= 1.1 * widest) continue;
      widest = span;
      leader_ = one;
    }
    envelope_ = smoothed_errors(*targets.table.find(leader_));
    const Series* const anomaly = with_errors(targets, I);
    const bool tunable = leader_ == p && anomaly != nullptr;
    length_ = length ? *length : (tunable ? length_that_meets(*anomaly) : 0.5);
  }

  /// The correlation length, in ln T.
  [[nodiscard]] double length() const { return length_; }

  void shift(const Targets& targets, Random& random, Eigen::VectorXd& values) const {
    Grid lead = unit_process(random);
    for (Index i = 0; i < points; ++i) lead[i] *= envelope_[i];
    const Grid p = leader_ == Observable::p ? lead : pressure_from(lead, targets, random.normal());
    Grid I = leader_ == Observable::p ? slope(lead) : lead;
    linear::add_scaled(I.data(), -pressures_in(leader_), p.data(), points);
    const Grid sound = unit_process(random);
    double* value = values.data();
    for (const Series& series : targets.table.series) {
      for (std::size_t row = 0; row < series.size(); ++row, ++value) {
        const double T = series.temperature[row];
        if (series.observable != Observable::cs2) {
          *value += from_pressure(series.observable, at(p, T), at(I, T), 0.0);
        } else if (!series.error.empty()) {
          *value += series.error[row] * at(sound, T);
        }
      }
    }
  }

 private:
  static constexpr Index points = 513;
  using Grid = std::array<double, points>;

  static const Series* with_errors(const Targets& targets, Observable observable) {
    const Series* const series = targets.table.find(observable);
    return series != nullptr && !series->error.empty() && holds(targets.decisive, observable) ? series
                                                                                              : nullptr;
  }

  [[nodiscard]] double position(double T) const {
    return std::clamp((std::log(T) - start_) / spacing_, 0.0, points - 1.0);
  }

  [[nodiscard]] double at(const Grid& f, double T) const {
    const double place = position(T);
    const Index i = std::min(static_cast<Index>(place), points - 2);
    return f[i] + (place - static_cast<double>(i)) * (f[i + 1] - f[i]);
  }

  /// exp(−(ln T − centre)²/width²) over the grid, with the centre counted from the grid's start.
  [[nodiscard]] Grid bell(double centre, double width) const {
    Grid result{};
    for (Index i = 0; i < points; ++i) {
      const double distance = (static_cast<double>(i) * spacing_ - centre) / width;
      result[i] = std::exp(-std::min(distance * distance, 500.0));
    }
    return result;
  }

  [[nodiscard]] Grid slope(const Grid& f) const {
    Grid result{};
    for (Index i = 0; i < points; ++i) {
      const Index middle = std::clamp<Index>(i, 1, points - 2);
      result[i] = (f[middle + 1] - f[middle - 1]) / (2 * spacing_);
    }
    return result;
  }

  /// Solves p′ + k p = lead by the trapezoid rule. That leaves a multiple of T^(−k) open, which is set so
  /// that the coldest row of another column moves by z times its error.
  [[nodiscard]] Grid pressure_from(const Grid& lead, const Targets& targets, double z) const {
    const double k = pressures_in(leader_);
    const double decay = (2 - k * spacing_) / (2 + k * spacing_);
    Grid p{};
    Grid open{1};
    for (Index i = 1; i < points; ++i) {
      p[i] = decay * p[i - 1] + spacing_ * (lead[i - 1] + lead[i]) / (2 + k * spacing_);
      open[i] = decay * open[i - 1];
    }
    for (const Observable other : {Observable::p, Observable::I, Observable::e}) {
      const Series* const series = with_errors(targets, other);
      if (series == nullptr || other == leader_) continue;
      const auto coldest = std::min_element(series->temperature.begin(), series->temperature.end());
      const double T = *coldest;
      const double so_far = from_pressure(other, at(p, T), at(lead, T) - k * at(p, T), 0.0);
      // e shares nearly all of its error with s.
      const double draw = other == Observable::e ? at(lead, T) / at(envelope_, T) : z;
      const double wanted = draw * series->error[coldest - series->temperature.begin()];
      linear::add_scaled(p.data(), (wanted - so_far) / (from_pressure(other, 1.0, -k, 0.0) * at(open, T)),
                         open.data(), points);
      break;
    }
    return p;
  }

  /// White noise under a Gaussian window has the covariance exp(−Δ²/2 length²).
  [[nodiscard]] Grid unit_process(Random& random) const {
    Grid sum{};
    const double step = length_ / 2;
    const double unit_variance = std::pow(2 * std::numbers::pi, -0.25);
    for (int k = -6; (k - 6) * step < (points - 1) * spacing_; ++k) {
      linear::add_scaled(sum.data(), unit_variance * random.normal(), bell(k * step, length_).data(), points);
    }
    return sum;
  }

  /// A local mean, since the rounding in the errors must not be differentiated.
  [[nodiscard]] Grid smoothed_errors(const Series& series) const {
    Grid sum{};
    Grid count{};
    for (std::size_t row = 0; row < series.size(); ++row) {
      const Index i = std::lround(position(series.temperature[row]));
      sum[i] += series.error[row];
      count[i] += 1;
    }
    double width = 0.1;  // or the widest gap between rows
    for (Index i = 0, last = 0; i < points; ++i) {
      width = std::max(width, static_cast<double>(i - last) * spacing_);
      if (count[i] > 0) last = i;
    }
    Grid result{};
    for (Index i = 0; i < points; ++i) {
      const Grid window = bell(static_cast<double>(i) * spacing_, width);
      result[i] =
          linear::dot(window.data(), sum.data(), points) / linear::dot(window.data(), count.data(), points);
    }
    return result;
  }

  /// With the envelope a, a shift of I has the variance a′² + a²/length². Each row asks for the length that
  /// makes that its own error squared, and the median row decides.
  [[nodiscard]] double length_that_meets(const Series& anomaly) const {
    const Grid envelope_slope = slope(envelope_);
    std::vector<double> lengths;
    for (std::size_t row = 0; row < anomaly.size(); ++row) {
      const double T = anomaly.temperature[row];
      const double room = std::pow(anomaly.error[row], 2) - std::pow(at(envelope_slope, T), 2);
      lengths.push_back(at(envelope_, T) / std::sqrt(std::max(room, 0.0)));
    }
    return std::clamp(quantile(lengths, 0.5), 0.1, 5.0);
  }

  double start_, spacing_;
  Observable leader_ = Observable::p;
  Grid envelope_{};
  double length_ = 0;
};

}  // namespace qpml::fitting
