// The smooth curves p/T⁴ that one or several tables allow.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "qpml/noise/disagreement.hpp"
#include "qpml/noise/likelihood.hpp"
#include "qpml/noise/pilot.hpp"

namespace qpml::noise {

/// A mixture of normal distributions, one for each roughness. Immutable, and so safe to share among threads.
class Posterior {
 public:
  /// The tables are valid, lie in `range`, hold only p, I, e, s and c_s², and together fix the constant in p.
  [[gnu::cold]] Posterior(const std::vector<Measurements>& tables, Range range) : noises_(tables.size()) {
    std::vector<Likelihood> parts(tables.size());
    for (std::size_t t = 0; t < tables.size(); ++t) parts[t].read(tables[t]);
    Pilot pilot(parts, range);
    for (std::size_t t = 0; t < tables.size(); ++t) {
      set_equations(parts[t].points, pilot.prior.splines, pilot.curve, true);
      parts[t].analyse(tables[t], pilot.prior, pilot.roughness, pilot.curve);
    }
    if (tables.size() > 1) compare(tables, parts, pilot.prior);
    combine(parts, pilot.prior, pilot.roughness);
    for (std::size_t t = 0; t < tables.size(); ++t) noises_[t] = std::move(parts[t].noise);
    for (const double x : splines_.knots()) nodes_.push_back(std::exp(x));
    nodes_.front() = range.low;
    nodes_.back() = range.high;
  }

  [[nodiscard]] const Noise& noise(std::size_t table) const { return noises_[table]; }
  [[nodiscard]] const Curve& mean() const { return mean_; }

  /// A physical curve, unless eight tries give none.
  [[nodiscard]] Curve draw(Random& random) const {
    for (int tries = 1;; ++tries) {
      Curve curve = splines_.curve(draw_coefficients(random));
      if (tries == 8 || curve.is_physical()) return curve;
    }
  }

  /// 32 to 48 rising temperatures from end to end of the range, at which p and I pin any draw.
  [[nodiscard]] const std::vector<double>& nodes() const { return nodes_; }

  /// A sentence for each pair of tables that disagree beyond their errors.
  [[nodiscard]] const std::vector<std::string>& disagreements() const { return disagreements_; }

 private:
  [[gnu::cold]] void compare(const std::vector<Measurements>& tables, const std::vector<Likelihood>& parts,
                             const Prior& prior) {
    std::vector<Opinion> opinions(tables.size());
    for (std::size_t t = 0; t < tables.size(); ++t) {
      Prior own = prior;
      if (parts[t].smooth) own.lift(parts[t].low, parts[t].high);
      opinions[t] = {&tables[t], &parts[t].points,
                     tables[t].name.empty() ? text("table ", t + 1) : tables[t].name,
                     own.given(parts[t].data, parts[t].roughness).curve};
      for (std::size_t other = 0; other < t; ++other) {
        std::string sentence = disagreement(opinions[other], opinions[t]);
        if (!sentence.empty()) disagreements_.push_back(std::move(sentence));
      }
    }
  }

  /// A smooth table has spent its evidence on the roughness already, so beside one the pilot's is kept.
  [[gnu::cold]] void combine(const std::vector<Likelihood>& parts, Prior& prior, const Roughness& roughness) {
    splines_ = prior.splines;
    Gaussian data(splines_.size());
    bool any_smooth = false;
    for (const Likelihood& part : parts) {
      data = data.times(part.data);
      if (part.smooth) prior.lift(part.low, part.high);
      any_smooth |= part.smooth;
    }
    if (any_smooth) {
      mixture_.push_back(prior.given(data, roughness));
    } else {
      mixture_ = prior.plausible(data, roughness);
    }
    Numbers mean(splines_.size());
    cumulative_.push_back(0);
    for (const Smoothed& one : mixture_) {
      const double weight = std::exp(one.log_evidence - mixture_[0].log_evidence);
      cumulative_.push_back(cumulative_.back() + weight);
      const Numbers part = one.curve.solve();
      for (Index i = 0; i < splines_.size(); ++i)
        mean[i] += weight / cumulative_.back() * (part[i] - mean[i]);
    }
    if (mixture_.empty() || !std::isfinite(mean[0]))
      fail<PhysicsError>("no smooth curve can be drawn through the rows");
    mean_ = splines_.curve(physical_mean(mean));
  }

  [[nodiscard]] Numbers draw_coefficients(Random& random) const {
    return mixture_[cell_of(cumulative_, random.uniform() * cumulative_.back())].curve.solve(&random);
  }

  /// The `mean` of all curves, unless over a quarter are unphysical, which would bring it near the edge of
  /// the others' band. Then it is the mean of a sample of those others, which is physical as they are.
  [[nodiscard, gnu::cold]] Numbers physical_mean(const Numbers& mean) const {
    constexpr int tries = 256;
    Random random(0);
    Numbers kept(mean.size());
    int count = 0;
    for (int k = 0; k < tries; ++k) {
      const Numbers c = draw_coefficients(random);
      if (!splines_.curve(c).is_physical()) continue;
      ++count;
      for (std::size_t i = 0; i < c.size(); ++i) kept[i] += (c[i] - kept[i]) / count;
    }
    return count == 0 || 4 * count > 3 * tries ? mean : kept;
  }

  Splines splines_;
  std::vector<Smoothed> mixture_;
  Numbers cumulative_;  // the mixture's weights, summed from 0
  Curve mean_;
  std::vector<Noise> noises_;
  Numbers nodes_;
  std::vector<std::string> disagreements_;
};

}  // namespace qpml::noise
