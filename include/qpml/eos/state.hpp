// A thermodynamic state, and the three potentials p(T), s(e) and e(s) from each of which all of it follows.
#pragma once

#include <concepts>

#include "qpml/eos/hermite.hpp"

namespace qpml {

/// T is always in GeV. Densities are in the units of the `Eos` that made the state.
struct State {
  double temperature = 0;
  double pressure = 0;
  double energy_density = 0;
  double entropy_density = 0;
  double sound_speed_squared = 0;

  bool operator==(const State&) const = default;
};

struct EnergyDensity {
  double value;
};

struct EntropyDensity {
  double value;
};

/// What fixes a state. A plain number is a temperature.
template <class X>
concept Coordinate =
    std::convertible_to<X, double> || std::same_as<X, EnergyDensity> || std::same_as<X, EntropyDensity>;

namespace detail {

/// dp = s dT
struct PressureOfTemperature {
  static double argument(const State& x) { return x.temperature; }
  static Taylor potential(const State& x) {
    const auto [T, p, e, s, cs2] = x;
    return {p, s, s / (T * cs2)};
  }
  static State state(double T, const Taylor& p) {
    const double s = p.slope;
    return {T, p.value, T * s - p.value, s, s / (T * p.curvature)};
  }
};

/// ds = de/T
struct EntropyOfEnergy {
  static double argument(const State& x) { return x.energy_density; }
  static Taylor potential(const State& x) {
    const auto [T, p, e, s, cs2] = x;
    return {s, 1 / T, -cs2 / (s * T * T)};
  }
  static State state(double e, const Taylor& s) {
    const double T = 1 / s.slope;
    return {T, T * s.value - e, e, s.value, -s.value * s.curvature * T * T};
  }
};

/// de = T ds
struct EnergyOfEntropy {
  static double argument(const State& x) { return x.entropy_density; }
  static Taylor potential(const State& x) {
    const auto [T, p, e, s, cs2] = x;
    return {e, T, cs2 * T / s};
  }
  static State state(double s, const Taylor& e) {
    const double T = e.slope;
    return {T, T * s - e.value, e.value, s, s * e.curvature / T};
  }
};

template <class P>
concept Potential = requires(State x) {
  { P::state(P::argument(x), P::potential(x)) } -> std::same_as<State>;
};

}  // namespace detail

}  // namespace qpml
