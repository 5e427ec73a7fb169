// Bands must hold the truth about as often as they claim to.
#include <cstdio>

#include "noise/bands.hpp"
#include "support/catch.hpp"

namespace {

using qpml::Observable;
using synthetic::Kind;

const std::vector<std::vector<Observable>> column_sets{
    {Observable::p, Observable::I}, {Observable::p}, {Observable::s}};
constexpr std::array noisy_kinds{Kind::independent, Kind::smooth, Kind::understated, Kind::unstated};

/// Prints a line for each family. `slack`, in per cent, allows for the sampling error of a coverage.
/// Tables of fewer than `least_rows` need only escape refusal.
void calibrate(const synthetic::Truth& truth, int tables, double slack, std::size_t least_rows = 10) {
  constexpr std::array kind_names{"independent", "smooth", "understated", "no errors"};
  for (const std::vector<Observable>& columns : column_sets) {
    const bool p_alone = columns == column_sets[1];
    const char* const name = columns.size() == 2 ? "p, I" : (p_alone ? "p" : "s");
    for (std::size_t kind = 0; kind < noisy_kinds.size(); ++kind) {
      for (const std::size_t rows : {10, 30, 100}) {
        const bands::Coverage found(truth, rows, columns, noisy_kinds[kind], tables, 10'000);
        std::printf("%-10s %-5s %-12s %3zu", truth.name.c_str(), name, kind_names[kind], rows);
        for (const auto& part : {found.whole, found.cold, found.hot})
          std::printf(" | %2.0f %2.0f %2.0f", part[0], part[1], part[2]);
        std::printf(" | %.1f %.1f %.1f\n", found.refused, found.redrawn, found.mean_outside);
        INFO(truth.name << ", " << name << ", " << kind_names[kind] << ", " << rows << " rows");
        CHECK(found.refused <= 2.01);
        if (rows < least_rows) continue;
        CHECK(found.redrawn < 15);
        CHECK(found.mean_outside < 2);
        for (std::size_t k = 0; k < 3; ++k) {
          CHECK(found.whole[k] >= 55 - slack);
          if (rows < 30) continue;
          CHECK(found.whole[k] <= 82 + slack);
          CHECK(std::min(found.cold[k], found.hot[k]) >= (p_alone && k == 2 ? 30 : 40) - slack);
        }
      }
    }
  }
}

}  // namespace

TEST_CASE("Bands cover the truth under each kind of noise") {
  for (const synthetic::Truth& truth : {synthetic::crossover, synthetic::glue, synthetic::gas}) {
    for (const Kind kind : noisy_kinds) {
      std::array<double, 3> covered{};
      double refused = 0;
      for (const std::vector<Observable>& columns : column_sets) {
        const bands::Coverage found(truth, 30, columns, kind, 15);
        for (std::size_t k = 0; k < 3; ++k) covered[k] += found.whole[k] / 3;
        refused += found.refused / 3;
      }
      CAPTURE(truth.name, kind);
      for (const double share : covered) CHECK_THAT(share, WithinAbs(68.5, 13.5));
      CHECK(refused < 3);
    }
  }
}

// Columns: the coverage of p, I and c_s² over the whole range, its coldest and its hottest tenth; then the
// shares of tables refused, of unphysical draws, and of the mean outside its band.
TEST_CASE("Calibration on a crossover", "[.slow]") { calibrate(synthetic::crossover, 200, 2); }
TEST_CASE("Calibration on pure glue", "[.slow]") { calibrate(synthetic::glue, 200, 2); }
TEST_CASE("Calibration on a gas", "[.slow]") { calibrate(synthetic::gas, 200, 2); }
// The prior was not chosen on this truth. Ten rows lie three times as far apart as its crossover is wide.
TEST_CASE("Calibration on two steps", "[.slow]") { calibrate(synthetic::two_steps, 200, 2, 30); }
