// The noise of one table.
#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <string>
#include <vector>

#include "qpml/core/error.hpp"
#include "qpml/noise/smooth_errors.hpp"

namespace qpml::noise {

/// Values are indexed series after series, in the table's order.
class Noise {
 public:
  std::string description;  ///< one sentence for the user

  /// What the table itself says, for any observables: its covariance, or else its errors.
  [[gnu::cold]] static Noise stated(const Measurements& table) {
    Noise noise;
    for (const Series& series : table.series) {
      for (std::size_t row = 0; row < series.size(); ++row)
        noise.errors_.push_back(series.error.empty() ? undefined : series.error[row]);
    }
    bool any_errors = false;
    for (const Series& series : table.series) any_errors |= !series.error.empty();
    noise.description = "The errors are taken as independent.";
    if (table.covariance) {
      noise.read_covariance(table, *table.covariance);
    } else if (table.correlation_length || table.errors == Errors::smooth) {
      noise.length_ = table.correlation_length.value_or(usual_length);
      require_within("the correlation length", noise.length_, 1e-3, 1e6);
      noise.series_ = table.series;
      noise.description =
          text("The errors are taken as smooth over ", rounded_text(noise.length_, 2), " in ln T.");
    }
    if (!any_errors && !table.covariance) noise.description = "There are no errors.";
    return noise;
  }

  [[nodiscard]] Index size() const { return std::ssize(errors_); }

  /// One standard deviation, after any scaling; NaN if a stated table has none.
  [[nodiscard]] double error(Index i) const { return errors_[i]; }

  /// The part of a value's uncertainty that does not average out over rows: its rounding, and what no smooth
  /// curve resolves.
  [[nodiscard]] double resolution(Index i) const { return resolution_.empty() ? 0 : resolution_[i]; }

  /// In ln T; 0 unless the errors are smooth.
  [[nodiscard]] double correlation_length() const { return length_; }

  [[nodiscard]] bool has_covariance() const { return dense_ != nullptr; }

  /// Regularised; diagonal if none was given.
  [[nodiscard]] double covariance(Index i, Index j) const {
    if (i == j) return errors_[i] * errors_[i];
    if (!covered(i) || !covered(j)) return 0;
    return dense_->correlation(dense_->place[i], dense_->place[j]) * errors_[i] * errors_[j];
  }

  /// Shifts of all values, for one replica of the rows. A value without an error stays.
  [[nodiscard, gnu::cold]] Eigen::VectorXd draw(Random& random) const {
    Eigen::VectorXd shifts(size());
    if (!equations_.empty()) {
      const Numbers curve = shift_.solve(&random);
      for (Index i = 0; i < size(); ++i)
        shifts[i] = equations_[i].of(curve) + independent_ * errors_[i] * random.normal();
      return shifts;
    }
    Numbers z;
    for (const Series& series : series_) append_smooth(series.temperature, random, z);
    while (std::ssize(z) < size()) z.push_back(random.normal());
    if (dense_) {
      Numbers joint(dense_->root.size());
      for (double& one : joint) one = random.normal();
      dense_->root.multiply(joint.data());
      for (Index i = 0; i < size(); ++i) z[i] = covered(i) ? joint[dense_->place[i]] : z[i];
    }
    for (Index i = 0; i < size(); ++i) shifts[i] = std::isnan(errors_[i]) ? 0 : errors_[i] * z[i];
    return shifts;
  }

 private:
  friend class Likelihood;

  struct Dense {
    std::vector<Index> place;  // of each value in the matrix, or −1
    linear::Matrix correlation;
    linear::Cholesky root;
  };

  [[nodiscard]] bool covered(Index i) const { return dense_ && dense_->place[i] >= 0; }

  [[gnu::cold]] void read_covariance(const Measurements& table, const Covariance& given) {
    // No combination of values is trusted to have less than this share of one value's variance. Below it lie
    // the table's rounding and exact relations, such as p being the integral of I.
    constexpr double least_eigenvalue = 1e-3;
    const auto samples = static_cast<double>(given.samples);
    if (samples > 0 && samples < 20) fail(samples, " samples cannot give the errors: at least 20 are needed");
    std::vector<Index> place(errors_.size(), -1);
    Index n = 0;
    for (const Observable& observable : given.observables) {
      Index i = 0;
      for (const Series& series : table.series) {
        for (std::size_t row = 0; row < series.size(); ++row, ++i) {
          if (series.observable == observable) place[i] = n++;
        }
      }
    }
    Numbers sigma(n);
    for (Index k = 0; k < n; ++k) sigma[k] = std::sqrt(given.matrix[k * n + k]);
    for (Index i = 0; i < size(); ++i) errors_[i] = place[i] < 0 ? errors_[i] : sigma[place[i]];
    linear::Matrix correlation(n, n);
    for (Index j = 0; j < n; ++j) {
      for (Index i = 0; i <= j; ++i)
        correlation(i, j) = correlation(j, i) = given.matrix[j * n + i] / (sigma[i] * sigma[j]);
    }
    // Too few samples underestimate the small eigenvalues, which are the ones that would steer the fit.
    const auto values = static_cast<double>(n);
    const bool few_samples = samples > 0 && samples < 4 * values;
    const bool nearly_singular = !few_samples && !linear::Cholesky::of(correlation, -least_eigenvalue);
    const double shrinkage =
        few_samples ? values / (values + samples) : (nearly_singular ? least_eigenvalue : 0);
    for (Index i = 0; i < correlation.size(); ++i) correlation.data()[i] *= 1 - shrinkage;
    auto root = linear::Cholesky::of(correlation, shrinkage);
    if (!root)
      fail("the covariance has a negative eigenvalue, beyond what rounding to five digits could explain");
    dense_ = std::make_shared<const Dense>(Dense{std::move(place), std::move(correlation), std::move(*root)});
    description = "The errors are those of the covariance.";
    if (shrinkage == 0) return;
    description = text("The covariance is ",
                       few_samples ? text("estimated from only ", samples, " samples for ", n, " values")
                                   : "nearly singular",
                       ", and was regularised: its correlations are multiplied by ",
                       rounded_text(1 - shrinkage, 3), ".");
  }

  /// White noise under a Gaussian window has the covariance exp(−Δ²/2 length²).
  [[gnu::cold]] void append_smooth(const Numbers& temperatures, Random& random, Numbers& z) const {
    constexpr Index reach = 6;  // of the window, in points of the white noise, which has two to a length
    double coldest = infinity;
    for (const double T : temperatures) coldest = std::min(coldest, T);
    Numbers white;
    for (const double T : temperatures) {
      const double place = reach + 2 * std::log(T / coldest) / length_;
      const Index nearest = std::lround(place);
      while (std::ssize(white) <= nearest + reach) white.push_back(random.normal());
      double sum = 0;
      for (Index k = nearest - reach; k <= nearest + reach; ++k) {
        const double distance = (place - static_cast<double>(k)) / 2;
        sum += white[k] * std::exp(-distance * distance);
      }
      z.push_back(sum * std::pow(2 * std::numbers::pi, -0.25));
    }
  }

  Numbers errors_;
  Numbers resolution_;
  double length_ = 0;
  double independent_ = 0;  // the share of smooth errors that is scatter
  std::shared_ptr<const Dense> dense_;
  std::vector<Series> series_;       // if each shifts smoothly by itself
  std::vector<Equation> equations_;  // of each value, if all follow one shifted curve
  Gaussian shift_;                   // of that curve
};

}  // namespace qpml::noise
