// The settings of a fit.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "qpml/core/units.hpp"
#include "qpml/data/measurements.hpp"
#include "qpml/optim/schedule.hpp"
#include "qpml/thermo/rate.hpp"
#include "qpml/thermo/species.hpp"

namespace qpml {

/// `standard` finds each table's noise, and gives each member its own draw of the data and of every prior.
/// `paper` minimises the mean squared error, and its members differ in their first weights alone.
enum class Recipe { standard, paper };
constexpr auto spellings(Recipe /*unused*/) { return std::array{"default", "paper"}; }

enum class Solver { gauss_newton, adam };
constexpr auto spellings(Solver /*unused*/) { return std::array{"gauss-newton", "adam"}; }

/// A known pressure.
struct Anchor {
  double T = 0;      ///< GeV
  double p = 0;      ///< over T⁴
  double error = 0;  ///< of p; 0 if it is exact

  bool operator==(const Anchor&) const = default;
};

struct Progress {
  std::size_t finished = 0;  ///< fits, the central one among them
  std::size_t total = 0;
  int step = 0;  ///< this and the loss are those of the fit that is reporting
  double loss = 0;
};

struct FitOptions {
  static constexpr int max_members = 10'000;

  int members = 100;
  std::uint64_t seed = 1;
  int threads = 0;  ///< 0: one to a core. The result does not depend on it

  Closure closure = Closure::pressure;
  Observables observables{};  ///< empty: p and I, or what there is, and any measured masses and transport
  std::optional<Anchor> anchor{};  ///< needed where the data leave the pressure's constant open
  std::optional<Range> range{};    ///< GeV; by default the table's own

  Recipe recipe = Recipe::standard;
  Solver solver = Solver::gauss_newton;
  int epochs = 20'000;          ///< Adam's
  optim::StepDecay schedule{};  ///< Adam's
  int temperature_power = 0;    ///< the papers' residuals are multiplied by (T/GeV) to this power

  // Either limit replaces the statistical test of whether a fit misses.
  std::optional<double> chi2_limit{};          ///< on χ²/N
  std::optional<double> loss_limit{};          ///< on the mean squared error, where there are no errors
  std::optional<double> correlation_length{};  ///< of smooth errors, in ln T; by default found from them
  int nodes = 25;                              ///< of the Gauss–Laguerre rule

  Rate rate = Rate::regular;
  std::optional<double> k{};  ///< in the collision rate; by default it follows measured transport

  /// Called now and then, by one thread at a time. Returning false ends the fit with the finished members.
  std::function<bool(const Progress&)> progress{};

  std::optional<Errors> errors{};  ///< of each table that does not say; by default found from its scatter
  double split_width = 0.6;        ///< the prior's step in the logarithm of a ratio of masses, over 1 in ln T
};

}  // namespace qpml
