// The settings of a fit.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "qpml/core/units.hpp"
#include "qpml/optim/schedule.hpp"
#include "qpml/thermo/rate.hpp"
#include "qpml/thermo/species.hpp"

namespace qpml {

/// `standard` weighs by the errors, and gives each member its own replica of the data and of the constraints.
/// `paper` minimises the mean squared error, and its members differ in their first weights alone.
enum class Recipe { standard, paper };
constexpr auto spellings(Recipe /*unused*/) { return std::array{"default", "paper"}; }

enum class Solver { gauss_newton, adam };
constexpr auto spellings(Solver /*unused*/) { return std::array{"gauss-newton", "adam"}; }

/// A known pressure.
struct Anchor {
  double T = 0;  ///< GeV
  double p = 0;  ///< over T⁴

  bool operator==(const Anchor&) const = default;
};

struct Progress {
  std::size_t finished = 0;  ///< fits, the candidates for the central one among them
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
  std::vector<Observable> observables{};  ///< empty: p and I, or what there is; s in the entropy closure
  std::optional<Anchor> anchor{};         ///< needed where the data leave the pressure's constant open
  std::optional<Range> range{};           ///< GeV; by default the table's own

  Recipe recipe = Recipe::standard;
  Solver solver = Solver::gauss_newton;
  int epochs = 20'000;          ///< Adam's
  optim::StepDecay schedule{};  ///< Adam's
  int temperature_power = 0;    ///< residuals without errors are multiplied by (T/GeV) to this power

  double chi2_limit = 3;                       ///< a member with a greater χ²/N has failed
  double loss_limit = 1e-3;                    ///< the same for the loss, where there are no errors
  std::optional<double> correlation_length{};  ///< of the replicas, in ln T; by default found from the errors
  int nodes = 25;                              ///< of the Gauss–Laguerre rule

  Rate rate = Rate::regular;
  std::optional<double> k{};  ///< in the collision rate; by default the model's

  /// Called now and then, by one thread at a time. Returning false ends the fit with the finished members.
  std::function<bool(const Progress&)> progress{};
};

}  // namespace qpml
