// From a trained model to a Profile, with as many nodes as its sharpest feature needs.
#pragma once

#include <string>
#include <vector>

#include "qpml/core/macros.hpp"
#include "qpml/core/samples.hpp"
#include "qpml/eos/profile.hpp"
#include "qpml/fit/pointwise.hpp"
#include "qpml/fit/snapshots.hpp"

namespace qpml::fitting {

/// Why these snapshots are not those of a physical gas, or nothing.
inline std::string flaw_in(const std::vector<Snapshot>& snapshots) {
  for (const Snapshot& at : snapshots) {
    for (const Taylor& m : at.mass) {
      if (!(m.value >= 0 && m.value < infinity))
        return text("a mass is ", m.value, " GeV at T = ", at.T, " GeV");
    }
    if (!(at.s > 0)) return text("s/T^3 is ", at.s, " at T = ", at.T, " GeV");
    if (!(at.cs2 > 0 && at.cs2 < 1)) return text("c_s^2 is ", at.cs2, " at T = ", at.T, " GeV");
  }
  return {};
}

/// p/T⁴ at each node from dp = s dT, starting from B = 0. The rule is exact for the quintic through each
/// cell.
inline std::vector<Taylor> integrated_pressure(const std::vector<Snapshot>& nodes) {
  std::vector<Taylor> pressure;
  double P = nodes[0].ideal_pressure * std::pow(nodes[0].T, 4);
  Taylor left;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const auto& [s, s1, s2] = nodes[i].ideal;
    const double T4 = std::pow(nodes[i].T, 4);
    const Taylor right{T4 * s, T4 * (4 * s + s1), T4 * (16 * s + 8 * s1 + s2)};  // dp/d ln T
    const double h = i == 0 ? 0 : std::log(nodes[i].T / nodes[i - 1].T);
    P += h * ((left.value + right.value) / 2 +
              h * ((left.slope - right.slope) / 10 + h * (left.curvature + right.curvature) / 120));
    const double I = s - 4 * P / T4;
    pressure.push_back({P / T4, I, s1 - 4 * I});
    left = right;
  }
  return pressure;
}

inline Profile profile_of(const Observer& observer, const std::vector<Snapshot>& nodes) {
  Profile profile{
      .closure = observer.closure(),
      .ideal_limit = observer.model().ideal_limit.value_or(observer.gas().massless(Closure::pressure))};
  for (const Species& species : observer.gas().species()) profile.species.push_back(species.name);
  profile.mass.resize(profile.species.size());
  const bool ideal_pressure = profile.closure == Closure::pressure;
  if (!ideal_pressure) profile.pressure = integrated_pressure(nodes);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Snapshot& at = nodes[i];
    profile.temperature.push_back(at.T);
    if (ideal_pressure) profile.pressure.push_back(at.ideal);
    profile.bag.push_back(ideal_pressure ? at.drift : at.ideal_pressure - profile.pressure[i].value);
    for (std::size_t species = 0; species < at.mass.size(); ++species)
      profile.mass[species].push_back(at.mass[species]);
    profile.g2.push_back(at.g2);
    profile.eta_s.push_back(at.eta_s);
    profile.zeta_s.push_back(at.zeta_s);
    profile.sigma_T.push_back(at.sigma_T);
  }
  return profile;
}

/// Adds a constant, in GeV⁴, to p and takes it from B. That leaves s and c_s² as they are.
inline void raise_pressure(Profile& profile, double constant) {
  for (std::size_t i = 0; i < profile.temperature.size(); ++i) {
    const double c = constant / std::pow(profile.temperature[i], 4);
    const Taylor p = profile.pressure[i];
    profile.pressure[i] = {p.value + c, p.slope - 4 * c, p.curvature + 16 * c};
    profile.bag[i] -= c;
  }
}

inline void meet(Profile& profile, const Anchor& anchor) {
  raise_pressure(profile, (anchor.p - profile.pressure_at(anchor.T).value) * std::pow(anchor.T, 4));
}

/// Whether a cell's interpolation agrees with the model at its middle. That point then becomes a node too,
/// which divides these errors by 16 to 64.
inline bool agrees(const Row& table, const Snapshot& model) {
  const auto near = [](double a, double b, double tolerance) {
    return std::abs(a - b) <= tolerance * std::abs(b) + 1e-14 || (std::isnan(a) && std::isnan(b));
  };
  for (std::size_t i = 0; i < table.mass.size(); ++i) {
    if (!near(table.mass[i], model.mass[i].value, 1e-7)) return false;
  }
  return near(table.s, model.s, 1e-7) && std::abs(1 / table.cs2 - 1 / model.cs2) < 3e-5 &&
         near(table.eta_s, model.eta_s, 1e-5) && near(table.zeta_s, model.zeta_s, 1e-5);
}

struct Tabulation {
  Profile profile{};
  std::string flaw{};  ///< if there is one, the profile is empty
};

/// Halves every cell, and then again those whose middle was a surprise.
inline Tabulation tabulate(Observer& observe, const Eigen::VectorXd& parameters, Range range) {
  constexpr int max_halvings = 8;  // reached only at a kink or a pole
  const auto cells = static_cast<std::size_t>(std::max(24.0, std::log(range.high / range.low) / 0.05));
  std::vector<Snapshot> nodes = observe(parameters, log_spaced(range, cells + 1));
  std::vector<char> doubtful(cells, 1);
  for (int halving = 0;; ++halving) {
    if (std::string flaw = flaw_in(nodes); !flaw.empty()) return {.flaw = flaw};
    Profile profile = profile_of(observe, nodes);
    std::vector<double> middles;
    for (std::size_t i = 0; i < doubtful.size(); ++i) {
      if (doubtful[i] != 0) middles.push_back(std::sqrt(nodes[i].T * nodes[i + 1].T));
    }
    if (middles.empty() || halving == max_halvings) return {.profile = std::move(profile)};

    std::vector<Snapshot> added = observe(parameters, middles);
    std::vector<Snapshot> finer(nodes.size() + added.size());
    std::vector<char> still_doubtful(finer.size() - 1);
    for (std::size_t i = 0, next = 0; i < doubtful.size(); ++i) {
      const std::size_t place = i + next;
      if (doubtful[i] != 0) {
        const bool holds_a_pole = std::isnan(nodes[i].eta_s) != std::isnan(nodes[i + 1].eta_s);
        const bool halve_again = holds_a_pole || !agrees(profile.at(added[next].T), added[next]);
        still_doubtful[place] = still_doubtful[place + 1] = static_cast<char>(halve_again);
        finer[place + 1] = std::move(added[next++]);
      }
      finer[place] = std::move(nodes[i]);
    }
    finer.back() = std::move(nodes.back());
    nodes = std::move(finer);
    doubtful = std::move(still_doubtful);
  }
}

}  // namespace qpml::fitting

namespace qpml {

/// What a model gives over `range` without being fitted: its fixed masses, or its formulas at their first
/// parameters. In the entropy closure B is zero at the low end, unless `options` has an anchor.
inline Profile predict(const Model& model, Range range, const FitOptions& options = {}) {
  require_within("the lowest temperature", range.low, 1e-9, 1e9);
  require_within("the highest temperature over the lowest", range.high / range.low, 1.001, 1e6);
  fitting::require_pointwise(model, range);
  const Gas gas(model.species(), GaussLaguerre(options.nodes));
  const fitting::Ansatz ansatz(model, range);
  fitting::Observer observer(model, gas, ansatz, options);
  auto [profile, flaw] = fitting::tabulate(observer, ansatz.initial<double>(Random(options.seed)), range);
  if (!flaw.empty()) fail<PhysicsError>("the model is not physical: ", flaw);
  if (options.closure == Closure::entropy && options.anchor) fitting::meet(profile, *options.anchor);
  return std::move(profile);
}

}  // namespace qpml
