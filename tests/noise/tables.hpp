// Tables drawn from known equations of state, with known noise.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

#include "qpml/core/macros.hpp"
#include "qpml/core/random.hpp"
#include "qpml/core/samples.hpp"
#include "qpml/data/measurements.hpp"
#include "qpml/observables/thermodynamics.hpp"
#include "support/profiles.hpp"

namespace synthetic {

struct Truth {
  std::string name;
  closed_form::Curve pressure;
  qpml::Range range;
  double error;  ///< of p/T⁴ in the middle of the range

  [[nodiscard]] double operator()(const qpml::Observable& observable, double T) const {
    const qpml::Taylor p = closed_form::taylor(pressure, T);
    return qpml::from_pressure(observable, p.value, p.slope, p.curvature);
  }
};

/// p/T⁴ of one Boltzmann mode, x² K₂(x)/2π², by the trapezoid rule on K₂ = ∫ exp(−x cosh t) cosh 2t dt.
inline closed_form::Jet boltzmann(const closed_form::Jet& x) {
  closed_form::Jet sum = exp(-1.0 * x) / 2;
  for (int k = 1; k < 32; ++k) sum = sum + exp(-std::cosh(k / 4.0) * x) * std::cosh(k / 2.0);
  return x * x * sum / (8 * closed_form::pi2);
}

/// 40 Boltzmann modes of mass `closed_form::mass`, in the pressure closure.
inline closed_form::Jet gas_pressure(const closed_form::Jet& T) {
  return 40 * boltzmann(closed_form::mass(T) / T);
}

/// Two steps: a sharp crossover at 0.17 GeV, and a heavy flavour that sets in far above it.
inline closed_form::Jet two_steps_pressure(const closed_form::Jet& T) {
  const closed_form::Jet y = log(T / 0.17);
  const closed_form::Jet above = 0.07 * log(1 + exp(y / 0.07));
  return 0.45 * exp(0.8 * (y - above)) + 4 * (1 - exp(-1.3 * above)) + 12 * boltzmann(1.5 / T);
}

inline const Truth crossover{"crossover", closed_form::hotqcd, {0.13, 0.4}, 0.03};
inline const Truth glue{"glue", closed_form::glue, {0.2754, 2.7}, 0.008};
inline const Truth gas{"gas", gas_pressure, {0.1, 0.6}, 0.02};
inline const Truth two_steps{"two steps", two_steps_pressure, {0.12, 0.9}, 0.025};

enum class Kind {
  independent,
  smooth,       ///< one shift of the whole curve, as wide as the errors
  understated,  ///< independent, with half its size stated
  unstated,     ///< independent, without errors
  exact,        ///< no noise and no errors
  generous,     ///< no noise, but errors
};

struct Drawn {
  qpml::Measurements table;
  std::optional<qpml::Measurements> anchor;  ///< the true p at the cold end, if the table leaves it open

  [[nodiscard]] std::vector<qpml::Measurements> all() const {
    if (anchor) return {table, *anchor};
    return {table};
  }
};

/// A shift of p/T⁴ with the covariance σ(x) σ(x′) exp(−(x − x′)²/2 length²) in x = ln T, where σ ∝ exp(tilt
/// x).
class Shift {
 public:
  Shift(const Truth& truth, qpml::Random& random)
      : error_(truth.error),
        middle_(std::log(truth.range.low * truth.range.high) / 2),
        tilt_(random.uniform(0, 0.8) / std::log(truth.range.high / truth.range.low)),
        length_(random.uniform(0.3, 0.7)) {
    for (int k = 0; k < waves; ++k) {
      wavenumber_.push_back(random.normal() / length_);
      phase_.push_back(random.uniform(0, 2 * std::numbers::pi));
    }
  }

  [[nodiscard]] qpml::Taylor operator()(double T) const {
    qpml::Taylor sum;
    for (int k = 0; k < waves; ++k) {
      const double q = wavenumber_[k];
      const double c = std::cos(q * std::log(T) + phase_[k]) * std::sqrt(2.0 / waves) * sigma(T);
      const double s = std::sin(q * std::log(T) + phase_[k]) * std::sqrt(2.0 / waves) * sigma(T);
      sum.value += c;
      sum.slope += tilt_ * c - q * s;
      sum.curvature += (tilt_ * tilt_ - q * q) * c - 2 * tilt_ * q * s;
    }
    return sum;
  }

  /// The standard deviation of the shift of p, I, e or s.
  [[nodiscard]] double error(const qpml::Observable& observable, double T) const {
    return sigma(T) * std::hypot(qpml::from_pressure(observable, 1.0, tilt_, 0.0),
                                 qpml::from_pressure(observable, 0.0, 1 / length_, 0.0));
  }

 private:
  static constexpr int waves = 24;

  [[nodiscard]] double sigma(double T) const { return error_ * std::exp(tilt_ * (std::log(T) - middle_)); }

  double error_, middle_, tilt_, length_;
  std::vector<double> wavenumber_, phase_;
};

/// `rows` rows of any of p, I, e and s, evenly spaced in ln T. Each seed has its own tilt of the errors, and
/// its own correlation length, which also sets the ratio of the columns' errors.
inline Drawn draw(const Truth& truth, std::size_t rows, const std::vector<qpml::Observable>& observables,
                  Kind kind, std::uint64_t seed) {
  qpml::Random random(seed, rows);
  const Shift shift(truth, random);
  Drawn result{.table = {.name = truth.name}, .anchor = {}};
  for (const qpml::Observable& observable : observables) {
    qpml::Series series{.observable = observable, .temperature = qpml::log_spaced(truth.range, rows)};
    for (const double T : series.temperature) {
      const double error = shift.error(observable, T);
      double value = truth(observable, T);
      if (kind == Kind::smooth) {
        const qpml::Taylor by = shift(T);
        value += qpml::from_pressure(observable, by.value, by.slope, by.curvature);
      } else if (kind != Kind::exact && kind != Kind::generous) {
        value += error * random.normal();
      }
      series.value.push_back(value);
      if (kind != Kind::unstated && kind != Kind::exact)
        series.error.push_back(kind == Kind::understated ? error / 2 : error);
    }
    result.table.series.push_back(series);
  }
  if (observables.size() == 1 && !(observables[0] == qpml::Observable::p)) {
    const double p = truth(qpml::Observable::p, truth.range.low);
    result.anchor = {.name = "the anchor",
                     .series = {{.observable = qpml::Observable::p,
                                 .temperature = {truth.range.low},
                                 .value = {p},
                                 .error = {1e-6 * p}}},
                     .errors = qpml::Errors::independent};
  }
  return result;
}

}  // namespace synthetic
