// A first fit to all tables at once, which places the knots and linearises c_s².
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "qpml/noise/likelihood.hpp"

namespace qpml::noise {

class Pilot {
 public:
  Prior prior;  ///< on knots that suit the roughness
  Roughness roughness;
  Curve curve;

  [[gnu::cold]] Pilot(const std::vector<Likelihood>& parts, Range range)
      : low_(std::log(range.low)), high_(std::log(range.high)) {
    Points all = pooled(parts);
    Points linear;
    for (const Point& point : all) {
      size_ = std::max(size_, point.size);
      if (*point.observable != Observable::cs2) linear.push_back(point);
    }
    if (linear.empty()) fail("c_s^2 alone does not fix the pressure");
    const double span = high_ - low_;
    rate_ = std::max(rate_, std::log(linear.back().size / linear.front().size) / std::max(span, 0.1));
    roughness = {low_, std::max(span / 16, 0.02)};
    place_knots();
    fit(linear);
    if (roughness.centre > low_ &&
        roughness.width < span / 8) {  // the first knots were dense in the wrong place
      place_knots();
      fit(linear);
    }
    place_knots();
    if (all.size() > linear.size()) fit(all);
  }

 private:
  /// The sampled points of all tables, with their series numbered through.
  [[gnu::cold]] static Points pooled(const std::vector<Likelihood>& parts) {
    Points all;
    Index series = 0;
    for (const Likelihood& part : parts) {
      const Index first = series;
      for (Point point : part.points) {
        point.series += first;
        series = std::max(series, point.series + 1);
        if (point.sampled) all.push_back(point);
      }
    }
    return by_temperature(all);
  }

  [[gnu::cold]] void place_knots() { prior = Prior(knots_for(roughness, low_, high_), size_, rate_); }

  [[gnu::cold]] void fit(Points& points) {
    set_equations(points, prior.splines, curve, false);
    Scatter scatter(points, roughness);
    scatter.settle(prior);
    roughness = scatter.fit.roughness;
    curve = prior.splines.curve(scatter.fit.curve.solve());
  }

  double low_, high_;  // ln T
  double size_ = 0;    // of the largest value
  double rate_ = 2;    // at which values grow with ln T: that of a crossover, or the table's if it is steeper
};

}  // namespace qpml::noise
