// Whether two tables can describe the same curve.
#pragma once

#include <cmath>
#include <string>

#include "qpml/noise/likelihood.hpp"

namespace qpml::noise {

/// The curve as one table alone gives it.
struct Opinion {
  const Measurements* table = nullptr;
  const Points* points = nullptr;
  std::string name{};
  Gaussian curve{};

  /// I, e or s alone says nothing of the others, and one row nothing of a slope.
  [[nodiscard, gnu::cold]] bool knows(const Point& point) const {
    if (point.x < points->front().x - 1e-9 || point.x > points->back().x + 1e-9) return false;
    if (table->find(*point.observable) != nullptr) return true;
    return points->size() > 2 && (table->find(Observable::p) != nullptr || table->series.size() > 1);
  }
};

/// A sentence on where the two differ most, or none if that is within three standard deviations.
[[gnu::cold]] inline std::string disagreement(const Opinion& a, const Opinion& b) {
  const Numbers mean_a = a.curve.solve();
  const Numbers mean_b = b.curve.solve();
  const Point* where = nullptr;
  double worst = 3;
  for (const Points* const points : {a.points, b.points}) {
    for (const Point& point : *points) {
      if (!point.sampled || !a.knows(point) || !b.knows(point)) continue;
      const Equation& one = point.equation;
      const double sigmas =
          (one.of(mean_a) - one.of(mean_b)) / std::sqrt(a.curve.variance(one) + b.curve.variance(one));
      if (!(std::abs(sigmas) > std::abs(worst))) continue;
      worst = sigmas;
      where = &point;
    }
  }
  if (where == nullptr) return {};
  return text(a.name, " and ", b.name, " disagree: at T = ", rounded_text(std::exp(where->x), 4),
              " GeV the first's ", name_of(*where->observable), " is ", worst > 0 ? "higher" : "lower",
              " by ", rounded_text(std::abs(worst), std::abs(worst) < 10 ? 2 : 3), " sigma.");
}

}  // namespace qpml::noise
