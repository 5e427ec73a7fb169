// How far a table's rows scatter about a smooth curve, and which of them are mistakes.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "qpml/noise/points.hpp"
#include "qpml/noise/prior.hpp"

namespace qpml::noise {

/// No value is trusted to less than this share of its size, about which the splines' own error lies.
inline constexpr double least_relative_noise = 1e-5;

/// The noise and the roughness of greatest evidence. Points with errors share one factor on those, and each
/// series without has a scatter of its own.
class Scatter {
 public:
  Points points;  ///< by rising temperature, with their equations
  Smoothed fit;
  Numbers scale;          ///< the factor on the stated errors, then each series' scatter
  Numbers freedom;        ///< the degrees of freedom that each of those rests on
  bool relative = false;  ///< whether that scatter is a share of the values

  [[gnu::cold]] Scatter(const Points& all, const Roughness& start) : fit{start} {
    Index groups = 1;
    for (const Point& point : all) {
      if (!point.sampled) continue;
      points.push_back(point);
      groups = std::max(groups, group(point) + 1);
    }
    scale = freedom = Numbers(groups);
    scale[0] = 1;
    guess_scatter();
  }

  [[nodiscard]] static Index group(const Point& point) {
    return std::isnan(point.stated) ? point.series + 1 : 0;
  }

  [[nodiscard]] double noise(const Point& point) const {
    return std::max({scaled(point), point.rounding, least_relative_noise * point.size});
  }

  /// Alternates between the roughness and the scales, each at its best for the other (MacKay 1992).
  [[gnu::cold]] void settle(const Prior& prior, bool trust_errors = false) {
    bool steady = true;
    for (int round = 0;; ++round) {
      Gaussian data(prior.splines.size());
      double log_weights = 0;
      for (Point& point : points) {
        point.equation.weight = point.outlier ? 0 : 1 / (noise(point) * noise(point));
        data.add(point.equation);
        log_weights += point.outlier ? log_density_of_mistake(point) : -std::log(noise(point));
      }
      fit = prior.climb(data, fit.roughness);
      const double before = fit.log_evidence;
      if (steady || round % 4 == 0) fit = prior.likeliest(data, fit);
      const bool done = round == 40 || (round > 0 && steady && fit.log_evidence < before + 0.1);
      fit.log_evidence += log_weights;
      if (done) return;
      steady = rescale(trust_errors) < 0.03;
      if (steady && round == 0) return;
    }
  }

  /// Settles the form of the scatter too, and sets aside each row that is likelier a mistake than not.
  [[gnu::cold]] void analyse(const Prior& prior) {
    settle(prior);
    if (scale.size() > 1) {
      Scatter other = *this;
      other.relative = true;
      other.guess_scatter();
      other.settle(prior);
      // A share of small values would be trusted far too much if it were wrong, so it needs odds of 20 to 1.
      if (other.fit.log_evidence > fit.log_evidence + 3) *this = std::move(other);
    }
    for (std::size_t found = 0; found < 8 && 8 * (found + 1) <= points.size(); ++found) {
      if (!set_one_aside(prior)) return;
    }
  }

  /// A scale from ν degrees of freedom is itself uncertain, and its likeliest value too small. Widening it by
  /// 1 + 2/ν gives about the 68% interval of Student's t for a prior that is flat in the scale.
  [[gnu::cold]] void widen() {
    for (std::size_t g = 0; g < scale.size(); ++g) scale[g] *= 1 + 2 / std::max(freedom[g], 2.0);
  }

  /// The residuals of some points, and how many of them the curve has not used up.
  struct Tally {
    double chi2 = 0;
    double freedom = 0;
  };

  [[nodiscard, gnu::noinline]] Tally tally(const Point& point, const Numbers& mean) const {
    const Equation& one = point.equation;
    if (point.outlier) return {};
    const double residual = one.of(mean) - one.target;
    return {one.weight * residual * residual, std::max(1 - one.weight * fit.curve.variance(one), 1e-9)};
  }

 private:
  [[nodiscard]] double scaled(const Point& point) const {
    return scale[group(point)] * (group(point) == 0 ? point.stated : (relative ? point.size : 1));
  }

  /// One value in a thousand is taken to be a mistake, which may land anywhere within the value's size.
  [[nodiscard]] static double log_density_of_mistake(const Point& point) {
    return std::log(1e-3 / std::fmax(point.size, 10 * point.stated));
  }

  void guess_scatter() {
    for (std::size_t g = 1; g < scale.size(); ++g) scale[g] = 0;
    for (const Point& point : points) {
      double& one = scale[group(point)];
      if (group(point) > 0) one = std::max(one, 0.003 * (relative ? 1 : point.size));
    }
  }

  /// Brings each group's χ² to its degrees of freedom, and returns the greatest change in a logarithm.
  [[gnu::cold]] double rescale(bool trust_errors) {
    const Numbers mean = fit.curve.solve();
    double change = 0;
    for (Index g = trust_errors ? 1 : 0; g < std::ssize(scale); ++g) {
      Tally sum;
      double above_floor = 0;  // the most that any point's noise could still fall by
      for (const Point& point : points) {
        if (group(point) != g) continue;
        const Tally one = tally(point, mean);
        sum = {sum.chi2 + one.chi2, sum.freedom + one.freedom};
        above_floor = std::max(above_floor,
                               scaled(point) / std::max(point.rounding, least_relative_noise * point.size));
      }
      freedom[g] = sum.freedom;
      if (sum.freedom == 0) continue;
      const double factor = std::max(std::sqrt(sum.chi2 / sum.freedom), 1 / above_floor);
      scale[g] *= factor;
      change = std::max(change, std::abs(std::log(factor)));
    }
    return change;
  }

  /// A transition just below the table can make the coldest row as odd as any mistake, and a mistake among
  /// the coldest rows can pass for a transition. But only a transition keeps c_s² in (0, 1).
  [[gnu::cold]] bool set_one_aside(const Prior& prior) {
    constexpr double log_odds_of_physical = 4;  // any more refuses honest tables of few rows
    const bool physical = can_be_physical(prior.splines);
    const Index suspect = most_suspect();
    Scatter best = *this;
    double best_gain = 0;
    for (Index i = 0; i < std::ssize(points); ++i) {
      const bool tried = physical ? i == suspect && points[i].x > points.front().x : i == suspect || i < 4;
      if (!tried || points[i].outlier) continue;
      Scatter without = *this;
      without.points[i].outlier = true;
      without.settle(prior);
      double gain = without.fit.log_evidence - fit.log_evidence;
      if (!physical && without.can_be_physical(prior.splines)) gain += log_odds_of_physical;
      if (!(gain > best_gain)) continue;
      best_gain = gain;
      best = std::move(without);
    }
    *this = std::move(best);
    return best_gain > 0;
  }

  /// Whether any of a few hundred curves keeps c_s² in (0, 1) along the rows.
  [[nodiscard, gnu::cold]] bool can_be_physical(const Splines& splines) const {
    Random random(0);
    for (int tries = 0; tries < 256; ++tries) {
      const Curve curve = splines.curve(fit.curve.solve(&random));
      bool physical = true;
      for (Index i = 0; physical && i <= splines.cells(); ++i) {
        const double x = std::clamp(splines.knots()[i], points.front().x, points.back().x);
        const double cs2 = curve(Observable::cs2, std::exp(x));
        physical = cs2 > 0 && cs2 < 1;
      }
      if (physical) return true;
    }
    return false;
  }

  /// The point that the others predict worst, or −1 if it is within two standard deviations.
  [[nodiscard, gnu::cold]] Index most_suspect() const {
    const Numbers mean = fit.curve.solve();
    Index suspect = -1;
    double worst = 4;
    for (Index i = 0; i < std::ssize(points); ++i) {
      const Tally one = tally(points[i], mean);
      if (one.chi2 <= worst * one.freedom) continue;
      worst = one.chi2 / one.freedom;
      suspect = i;
    }
    return suspect;
  }
};

}  // namespace qpml::noise
