// The k of the collision rate, where no table measures transport.
#pragma once

#include "qpml/train/gauge.hpp"
#include "qpml/train/problem.hpp"

namespace qpml::fitting {

/// The measured η/s that k follows in this fit, if any.
inline std::optional<MeasuredShear> calibration_of(const Problem& problem) {
  const bool follows = problem.model.uses_k() && !problem.options.k && !problem.ansatz.free_k() &&
                       problem.options.recipe == Recipe::standard;
  return follows ? problem.model.k.eta_s : std::nullopt;
}

/// The k with which `profile` meets that η/s, moved by `errors` of its errors. If it lies beyond the fit, the
/// model's own k is moved by the same share.
inline double calibrated_k(const Problem& problem, Gauge& gauge, const Profile& profile, double errors) {
  const std::optional<MeasuredShear> shear = calibration_of(problem);
  if (!shear) return problem.ansatz.k();
  const double factor = std::max(1 + errors * shear->error / shear->value, 0.1);
  const auto s_over_eta = [&](double k) {
    return 1 / observables::eta_s.formula(gauge(profile, shear->T, k)).item();
  };
  // s/η is proportional to the rate's logarithm, so one value of it gives k.
  constexpr double trial = 1e6;  // great enough for either form of that logarithm to be positive
  const double at_trial = problem.range.contains(shear->T) ? s_over_eta(trial) : undefined;
  if (std::isnan(at_trial)) return problem.ansatz.k() / factor;
  const double g2 = gauge(profile, shear->T, trial).g2().item();
  const double L = collision_logarithm(g2, trial, problem.options.rate) / (at_trial * shear->value * factor);
  return k_for_logarithm(g2, L, problem.options.rate);
}

}  // namespace qpml::fitting
