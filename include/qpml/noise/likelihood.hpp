// What one table says about the curve, once the kind of its noise is known.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "qpml/noise/noise.hpp"
#include "qpml/noise/scatter.hpp"

namespace qpml::noise {

class Likelihood {
 public:
  Noise noise;
  Points points;
  Gaussian data;        ///< the table's χ², as a function of the splines' coefficients
  Roughness roughness;  ///< the likeliest for this table alone
  bool smooth = false;  ///< whether `data` holds the curve's smoothness too, from ln T = `low` to `high`
  double low = 0;
  double high = 0;

  [[gnu::cold]] void read(const Measurements& table) {
    noise = Noise::stated(table);
    points = points_of(table, noise.errors_);
  }

  /// The points must have their equations. `pilot` is a rough fit to all tables.
  [[gnu::cold]] void analyse(const Measurements& table, const Prior& prior, const Roughness& start,
                             const Curve& pilot) {
    roughness = start;
    data = Gaussian(prior.splines.size());
    if (points.size() == 1 && !std::isnan(points[0].stated)) return add_rows();
    const bool only_sound = table.series.size() == 1 && table.series[0].observable == Observable::cs2;
    Scatter scatter(points, start);
    if (only_sound) pin(scatter.points, prior.splines, pilot);
    scatter.analyse(prior);
    Verdict verdict = judge(table, scatter, prior);
    scatter.widen();
    if (verdict.factor > 1) verdict.factor = scatter.scale[0];
    roughness = scatter.fit.roughness;
    noise.resolution_ = Numbers(points.size());
    for (const Point& point : points) {
      const bool has_error = !std::isnan(point.stated);
      noise.errors_[point.index] = has_error ? verdict.factor * point.stated : scatter.noise(point);
      // I is the slope of p, and so is resolved no better than p is.
      const double p = *point.observable == Observable::I ? pilot(std::exp(point.x)).value : 0;
      noise.resolution_[point.index] = std::max(point.rounding, least_resolution * std::max(point.size, p));
    }
    smooth = verdict.smooth && !only_sound;
    if (smooth) {
      noise.independent_ = verdict.independent;
      add_smooth(table, scatter.points, prior.splines, scatter.fit.curve);
    } else {
      set_aside(scatter.points, scatter.fit.curve.solve());
      if (verdict.smooth) noise.length_ = table.correlation_length.value_or(usual_length);
      add_rows();
    }
    describe(table, scatter, verdict);
  }

 private:
  // No fit is refused for less than about five times this share of a value, since a few dozen splines or a
  // network may be that far from an exact table.
  static constexpr double least_resolution = 2e-4;

  struct Verdict {
    bool smooth = false;
    double factor = 1;       // on the stated errors
    double independent = 0;  // the share of smooth errors that is scatter, where that is much
  };

  /// c_s² alone leaves two constants open.
  [[gnu::cold]] static void pin(Points& sample, const Splines& splines, const Curve& pilot) {
    const double x = sample.back().x;
    Points pins;
    for (const Observable* one : {&Observable::p, &Observable::s}) {
      const double value = pilot(*one, std::exp(x));
      pins.push_back({one, 0, -1, x, value, 1e-3 * std::abs(value), std::abs(value)});
    }
    set_equations(pins, splines, pilot, true);
    for (const Point& point : pins) sample.push_back(point);
  }

  /// The errors are believed unless the evidence speaks for another scale.
  [[nodiscard, gnu::cold]] Verdict judge(const Measurements& table, const Scatter& found,
                                         const Prior& prior) const {
    if (noise.has_covariance()) return {};
    Verdict verdict{.smooth = noise.length_ > 0};
    const bool told = verdict.smooth || table.errors;
    const double ratio = found.scale[0];
    if (ratio == 1) return verdict;
    Scatter believed = found;
    believed.scale[0] = 1;
    believed.settle(prior, true);
    const double gain = found.fit.log_evidence - believed.fit.log_evidence;
    // A few rows cannot show that errors are too small, so there any excess of scatter is believed.
    if (ratio > 1 && (found.freedom[0] < 10 || gain > 1)) verdict.factor = ratio;
    if (!told) verdict.smooth = (ratio < 0.5 && gain > 2) || one_series_is_smooth(table, found);
    if (!told && !verdict.smooth && ratio < 1 && gain > 3) verdict = {.smooth = true, .independent = ratio};
    return verdict;
  }

  /// Whether some series' residuals change from row to row by under a third of what its errors would give. So
  /// they do where p is the integral of a noisy I, or where smooth columns do not quite agree.
  [[nodiscard, gnu::cold]] static bool one_series_is_smooth(const Measurements& table, const Scatter& found) {
    const Numbers mean = found.fit.curve.solve();
    for (Index series = 0; series < std::ssize(table.series); ++series) {
      double steps = 0;
      double freedom = 0;
      double before = undefined;
      for (const Point& point : found.points) {
        if (point.series != series || std::isnan(point.stated) || point.outlier) continue;
        const double pull = (point.equation.of(mean) - point.equation.target) / point.stated;
        if (!std::isnan(before)) steps += (pull - before) * (pull - before) / 2;
        before = pull;
        freedom += found.tally(point, mean).freedom;
      }
      if (freedom > 10 && steps < freedom / 9) return true;
    }
    return false;
  }

  /// A mistake must not bend the curve, or it would not be seen to miss. It is given the others' value.
  [[gnu::cold]] void set_aside(const Points& sample, const Numbers& own) {
    for (const Point& mistake : sample) {
      if (!mistake.outlier) continue;
      for (Point& point : points) {
        const double expected = point.equation.of(own);
        if (point.index == mistake.index &&
            std::abs(point.equation.target - expected) > 3 * noise.error(point.index))
          point.equation.target = expected;
      }
    }
  }

  [[gnu::cold]] void add_rows() {
    for (Point& point : points) {
      if (noise.covered(point.index)) continue;
      // Only c_s² alone gets here with smooth errors, and then counts once in two lengths.
      const double share = noise.length_ > 0 ? std::min(point.stretch / (2 * noise.length_), 1.0) : 1;
      point.equation.weight = share / noise.covariance(point.index, point.index);
      data.add(point.equation);
    }
    if (noise.has_covariance()) add_covariant_rows(*noise.dense_);
  }

  [[gnu::cold]] void add_covariant_rows(const Noise::Dense& dense) {
    const Index n = data.size();
    linear::Matrix columns(n + 1, dense.root.size());  // each an equation, with its target last
    for (Index i = 0; i < columns.size(); ++i) columns.data()[i] = 0;
    for (const Point& point : points) {
      if (!noise.covered(point.index)) continue;
      double* const column = &columns(0, dense.place[point.index]);
      const Equation& one = point.equation;
      for (Index k = 0; k < support; ++k) column[one.first + k] = one.factor[k] / noise.error(point.index);
      column[n] = one.target / noise.error(point.index);
    }
    dense.root.divide_rows(columns);
    data = Gaussian(n, n).times(data);
    for (Index j = 0; j < columns.cols(); ++j) data.add(0, &columns(0, j), n, columns(n, j), 1);
  }

  /// The curve through the rows, give or take a smooth shift.
  [[gnu::cold]] void add_smooth(const Measurements& table, Points sample, const Splines& splines,
                                const Gaussian& own) {
    bool any_errors = false;
    for (const Series& series : table.series)
      any_errors |= !series.error.empty() && series.observable != Observable::cs2;
    for (Point& point : sample) {
      if (!any_errors || !std::isnan(point.stated)) point.stated = noise.error(point.index);
      point.stated *= std::sqrt(1 - noise.independent_ * noise.independent_);
    }
    const SmoothErrors errors(sample, splines, table.correlation_length);
    low = errors.low;
    high = errors.high;
    data = own.plus(errors.shift);
    noise.length_ = errors.length;
    noise.series_.clear();
    noise.shift_ = errors.bounded();
    noise.equations_ = std::vector<Equation>(points.size());
    for (const Point& point : points) {
      noise.equations_[point.index] = point.equation;
      double& error = noise.errors_[point.index];
      if (any_errors && std::isnan(point.stated))
        error = std::max(error, std::sqrt(noise.shift_.variance(point.equation)));
    }
  }

  [[gnu::cold]] void describe(const Measurements& table, const Scatter& scatter, const Verdict& verdict) {
    std::string bare;
    std::size_t bare_count = 0;
    for (Index s = 0; s < std::ssize(table.series); ++s) {
      Numbers errors;
      for (const Point& point : scatter.points) {
        if (point.series == s && std::isnan(point.stated))
          errors.push_back(scatter.noise(point) / (scatter.relative ? point.size / 100 : 1));
      }
      if (errors.empty()) continue;
      bare += text(bare_count++ > 0 ? ", " : "", rounded_text(median(errors), 2),
                   scatter.relative ? "% in " : " in ", name_of(table.series[s].observable));
    }
    std::string& line = noise.description;
    const std::string kind =
        verdict.smooth ? text("smooth over ", rounded_text(noise.length_, 2), " in ln T") : "independent";
    if (bare_count == table.series.size()) {
      line = text("There are no errors, so the rows' scatter is taken for them, as ", kind, ": ", bare, ".");
      return;
    }
    if (noise.has_covariance()) {
      line.pop_back();
    } else {
      line = text("The errors are ", table.errors || table.correlation_length ? "taken as " : "", kind);
    }
    if (verdict.independent > 0)
      line += text(", but for a scatter of ", rounded_text(verdict.independent, 2), " of their size");
    if (verdict.factor > 1)
      line += text(", and were scaled by ",
                   rounded_text(verdict.factor, 2 + static_cast<int>(verdict.factor < 1.1)),
                   " to meet the rows' scatter");
    line += bare.empty() ? "." : text("; where there are none, the rows' scatter is taken: ", bare, ".");
  }
};

}  // namespace qpml::noise
