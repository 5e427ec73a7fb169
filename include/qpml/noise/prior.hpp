// What is assumed of p/T⁴ before any row is read: that it is smooth, and least so near one temperature.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "qpml/core/units.hpp"
#include "qpml/noise/gaussian.hpp"

namespace qpml::noise {

/// The fourth derivative of p/T⁴ in x = ln T is white noise of strength ∝ amplitude/distance(x)^(7/2). With
/// that power the curve has as much structure in each octave of the distance, as it has near a transition.
struct Roughness {
  double centre = 0;
  double width = 1;
  double log_amplitude = 5;  ///< relative to the largest value; this one is usual for hot gauge theories

  [[nodiscard]] double distance(double x) const { return width + std::abs(x - centre); }

  /// ∫ dx/distance, from the centre.
  [[nodiscard]] double stretched(double x) const {
    return std::copysign(std::log(distance(x) / width), x - centre);
  }
};

/// Knots from `low` to `high`, spaced in proportion to the distance but for an even share.
[[gnu::cold]] inline Numbers knots_for(const Roughness& roughness, double low, double high) {
  const auto place = [&](double x) { return roughness.stretched(x) + (x - low) / (high - low); };
  const double length = place(high) - place(low);
  const Index cells = std::clamp<Index>(std::lround(6 * length), 31, max_cells);
  Numbers knots(cells + 1, low);
  for (Index i = 1; i < cells; ++i) {
    const double wanted = place(low) + length * static_cast<double>(i) / static_cast<double>(cells);
    for (double step = (high - low) / 2; step > 1e-6 * (high - low); step /= 2) {
      if (place(knots[i] + step) < wanted) knots[i] += step;
    }
  }
  knots.back() = high;
  return knots;
}

/// The posterior for one roughness.
struct Smoothed {
  Roughness roughness{};
  Gaussian curve{};
  double log_evidence = -infinity;  ///< the roughness' own prior included
};

class Prior {
 public:
  Splines splines;

  Prior() = default;

  /// `size` is that of the largest value, and `rate` how fast values may change with ln T.
  [[gnu::cold]] Prior(Numbers knots, double size, double rate) : splines(std::move(knots)), size_(size) {
    const Numbers& x = splines.knots();
    for (Index j = 0; j <= splines.cells(); ++j) {
      const double stretch = (x[std::min(j + 1, splines.cells())] - x[std::max<Index>(j - 1, 0)]) / 2;
      fourth_.push_back(splines.at(x[j], {0, 0, 0, 0, 1}, stretch));
    }
    for (int k = 0; k < 4; ++k) {
      Derivatives one{};
      one[k] = 1;
      cubic_[k] = splines.at(x.back(), one, std::pow(size * std::pow(rate, k), -2));
    }
  }

  /// Leaves the curve from x = `low` to `high` to a table that brings its own smoothness.
  [[gnu::cold]] void lift(double low, double high) {
    const double slack = 1e-9 * span();
    for (Index j = 0; j <= splines.cells(); ++j) {
      if (splines.knots()[j] > low - slack && splines.knots()[j] < high + slack) fourth_[j].factor = {};
    }
    for (Equation& one : cubic_) one.weight *= 1e-6;
  }

  [[nodiscard, gnu::noinline]] Smoothed given(const Gaussian& data, const Roughness& roughness) const {
    const Numbers& x = splines.knots();
    const auto area = [&](double d) { return d * std::log(d) - d; };  // ∫ ln d
    const double mean_log_distance = (area(roughness.distance(x.front())) +
                                      area(roughness.distance(x.back())) - 2 * area(roughness.width)) /
                                     span();
    const double unit = std::max(span(), 1.0) / std::exp(mean_log_distance);
    const double strength = size_ * std::exp(roughness.log_amplitude);
    Smoothed result{roughness, Gaussian(splines.size(), data.band()), 0};
    for (Index i = 0; i < splines.size(); ++i) {
      result.curve.add(data, i);
      if (i > splines.cells()) continue;
      Equation one = fourth_[i];
      const double d = unit * roughness.distance(x[i]);
      one.weight *= (d * d * d) * (d * d * d) * d / (strength * strength);
      result.curve.add(one);
      result.log_evidence += std::log(one.weight) / 2;
    }
    for (const Equation& one : cubic_) result.curve.add(one);
    const double surprise = (roughness.log_amplitude - Roughness{}.log_amplitude) / amplitude_spread;
    result.log_evidence += result.curve.log_integral() - (data.least_chi2() + surprise * surprise) / 2;
    return result;
  }

  /// The likeliest amplitude for the centre and width of `start`.
  [[nodiscard, gnu::cold]] Smoothed climb(const Gaussian& data, const Roughness& start) const {
    Smoothed best = given(data, start);
    for (const double step : {amplitude_step, -amplitude_step}) {
      while (true) {
        Roughness next = best.roughness;
        next.log_amplitude += step;
        Smoothed trial = given(data, next);
        if (!(trial.log_evidence > best.log_evidence)) break;
        best = std::move(trial);
      }
      if (best.roughness.log_amplitude != start.log_amplitude) break;
    }
    return best;
  }

  /// Each width with its likeliest amplitude, centred on the cold end and on the steepest rise of I in
  /// `guess`.
  [[nodiscard, gnu::cold]] std::vector<Smoothed> survey(const Gaussian& data, const Smoothed& guess) const {
    std::vector<Smoothed> all;
    const double cold = splines.knots().front();
    for (const double centre : {cold, steepest(guess.curve)}) {
      if (centre == cold && !all.empty()) break;
      Roughness next{centre, 2 * std::max(span(), 1.0), guess.roughness.log_amplitude};
      for (; next.width > least_width; next.width /= 2) {
        all.push_back(climb(data, next));
        next.log_amplitude = all.back().roughness.log_amplitude;
      }
    }
    return all;
  }

  [[nodiscard, gnu::cold]] Smoothed likeliest(const Gaussian& data, Smoothed best) const {
    for (Smoothed& one : survey(data, best)) {
      if (one.log_evidence > best.log_evidence) best = std::move(one);
    }
    return best;
  }

  /// Every roughness on the grid whose evidence is not negligible.
  [[nodiscard, gnu::cold]] std::vector<Smoothed> plausible(const Gaussian& data,
                                                           const Roughness& start) const {
    std::vector<Smoothed> peaks = survey(data, climb(data, start));
    double least = -infinity;
    for (const Smoothed& peak : peaks) least = std::max(least, peak.log_evidence - 5);
    std::vector<Smoothed> all;
    for (Smoothed& peak : peaks) {
      if (!(peak.log_evidence >= least)) continue;
      for (const double step : {amplitude_step, -amplitude_step}) {
        Roughness next = peak.roughness;
        do {
          next.log_amplitude += step;
          all.push_back(given(data, next));
        } while (all.back().log_evidence >= least);
        all.pop_back();
      }
      all.push_back(std::move(peak));
    }
    return all;
  }

 private:
  static constexpr double amplitude_step = 0.5;
  // A flat prior would let few or noisy rows settle on a cubic, with far too narrow a band of c_s².
  static constexpr double amplitude_spread = 1.5;
  static constexpr double least_width = 0.01;  // in ln T: a finer feature is a phase transition

  [[nodiscard]] double span() const { return splines.knots().back() - splines.knots().front(); }

  /// The hottest quarter is left out, where a wrong last row would pass for a transition.
  [[nodiscard, gnu::cold]] double steepest(const Gaussian& curve) const {
    const Numbers mean = curve.solve();
    double where = splines.knots().front();
    double most = 0;
    for (const double x : splines.knots()) {
      const double rise = splines.at(x, {0, 0, 1}).of(mean);
      if (rise <= most || x > splines.knots().back() - span() / 4) continue;
      most = rise;
      where = x;
    }
    return where;
  }

  double size_ = 0;
  std::vector<Equation> fourth_;     // at each knot, weighted by the stretch that it stands for
  std::array<Equation, 4> cubic_{};  // loose bounds on the four derivatives that the roughness leaves free
};

}  // namespace qpml::noise
