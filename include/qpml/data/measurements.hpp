// What a lattice calculation measured.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "qpml/core/names.hpp"
#include "qpml/core/units.hpp"
#include "qpml/observables/catalogue.hpp"
#include "qpml/thermo/charges.hpp"

namespace qpml {

/// One observable at its own temperatures, which may come in any order and may repeat.
struct Series {
  Observable observable = Observable::p;
  std::vector<double> temperature{};  ///< GeV
  std::vector<double> value{};
  std::vector<double> error{};  ///< one standard deviation, above zero; empty if there are no errors
  /// What each number of the file was multiplied by, as those of its covariance will be; empty if it was not.
  std::vector<double> conversion{};

  [[nodiscard]] std::size_t size() const { return value.size(); }
  bool operator==(const Series&) const = default;
};

/// Rows that a fit is compared with, and never fitted to.
struct DenseSeries {
  Series rows{};
  std::vector<Charges> mu_over_T{};  ///< one to a row

  bool operator==(const DenseSeries&) const = default;
};

/// The covariance of all values of some series: first every value of `observables[0]`, and so on.
struct Covariance {
  std::vector<Observable> observables{};
  std::vector<double> matrix{};  ///< square and symmetric
  std::size_t samples = 0;       ///< how many samples it was estimated from; 0 if it was given as a matrix

  bool operator==(const Covariance&) const = default;
};

/// Whether a table's errors are independent from row to row, or those of a smooth curve.
enum class Errors { independent, smooth };
constexpr auto spellings(Errors /*unused*/) { return std::array{"independent", "smooth"}; }

struct Measurements {
  std::string name{};
  std::string citation{};
  std::vector<Series> series{};  ///< at most one to an observable
  std::optional<Covariance> covariance{};
  std::optional<Range> default_range{};  ///< the rows to fit when no range is asked for; all if absent

  // Settings of this table alone. Where one is empty, the fit's own applies.
  std::optional<Errors> errors{};
  std::optional<double> correlation_length{};  ///< of smooth errors, in ln T
  Observables fitted{};

  std::vector<DenseSeries> checks{};  ///< the rows at finite density

  [[nodiscard]] Observables observables() const {
    Observables list;
    for (const Series& one : series) list.push_back(one.observable);
    return list;
  }

  /// The series of `observable`, or null.
  [[nodiscard]] const Series* find(const Observable& observable) const {
    for (const Series& one : series) {
      if (one.observable == observable) return &one;
    }
    return nullptr;
  }

  bool operator==(const Measurements&) const = default;
};

}  // namespace qpml
