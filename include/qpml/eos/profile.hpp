// One fitted equation of state as a table: all that is left of a member once its networks are gone.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "qpml/core/error.hpp"
#include "qpml/core/macros.hpp"
#include "qpml/core/units.hpp"
#include "qpml/eos/bits.hpp"
#include "qpml/eos/hermite.hpp"
#include "qpml/thermo/species.hpp"

namespace qpml {

/// The gas at one temperature, in the dimensionless form that lattice papers use.
struct Row {
  double T = 0;                      ///< GeV
  double p = 0;                      ///< over T⁴
  double I = 0;                      ///< over T⁴
  double e = 0;                      ///< over T⁴
  double s = 0;                      ///< over T³
  double cs2 = 0;                    ///< c_s²
  double B = 0;                      ///< over T⁴
  std::vector<double> mass{};        ///< GeV, one to a species
  std::vector<double> mass_slope{};  ///< dm/dT
  double g2 = 0;                     ///< this and the transport coefficients are NaN where undefined
  double eta_s = 0;
  double zeta_s = 0;
  double sigma_T = 0;

  [[nodiscard]] double operator[](Observable observable) const {
    return std::array{p, I, e, s, cs2}[static_cast<std::size_t>(observable)];
  }
};

/// All thermodynamics from p/T⁴ and its derivatives in ln T, so that s = dp/dT and e + p = Ts hold exactly.
inline Row thermodynamics(double T, const Taylor& p) {
  const double s = 4 * p.value + p.slope;
  return {.T = T,
          .p = p.value,
          .I = p.slope,
          .e = s - p.value,
          .s = s,
          .cs2 = s / (3 * s + 4 * p.slope + p.curvature)};
}

/// Columns over rising, unevenly spaced temperatures. Derivatives are taken in ln T.
struct Profile {
  std::vector<std::string> species{};
  Closure closure = Closure::pressure;
  double ideal_limit = 0;  ///< the physical p/T⁴ at infinite temperature

  std::vector<double> temperature{};        ///< GeV; at least six
  std::vector<Taylor> pressure{};           ///< p/T⁴
  std::vector<std::vector<Taylor>> mass{};  ///< GeV, [species][node]
  std::vector<double> bag{};                ///< B/T⁴
  std::vector<double> g2{};
  std::vector<double> eta_s{};
  std::vector<double> zeta_s{};
  std::vector<double> sigma_T{};

  [[nodiscard]] Range range() const { return {temperature.front(), temperature.back()}; }

  /// p/T⁴ and its derivatives in ln T. Throws outside the range.
  [[nodiscard]] Taylor pressure_at(double T) const { return hermite(pressure, cell_of(T), T); }

  /// Every column at T. Throws outside the range.
  [[nodiscard]] Row at(double T) const {
    const std::size_t cell = cell_of(T);
    Row row = thermodynamics(T, hermite(pressure, cell, T));
    for (const auto& column : mass) {
      const Taylor m = hermite(column, cell, T);
      row.mass.push_back(m.value);
      row.mass_slope.push_back(m.slope / T);
    }
    row.B = polynomial(bag, cell, std::identity{}).value(T - temperature[cell]);
    row.g2 = positive(g2, cell, T);
    row.eta_s = positive(eta_s, cell, T);
    row.zeta_s = positive(zeta_s, cell, T);
    row.sigma_T = positive(sigma_T, cell, T);
    return row;
  }

  /// The polynomial in T − temperature[cell] through `f(column)` at the six nearest nodes where the column is
  /// defined.
  template <std::invocable<double> F>
  [[nodiscard]] Quintic polynomial(const std::vector<double>& column, std::size_t cell, F f) const {
    std::size_t first = cell;
    std::size_t last = cell + 1;
    Quintic result;
    if (is_nan(column[first]) || is_nan(column[last])) {
      result.c.fill(column[first] + column[last]);
      return result;
    }
    while (last - first < 5) {
      const bool down = first > 0 && !is_nan(column[first - 1]);
      const bool up = last + 1 < column.size() && !is_nan(column[last + 1]);
      if (!down && !up) break;
      if (down && (!up || cell - first < last - cell)) {
        --first;
      } else {
        ++last;
      }
    }
    // Newton's divided differences, then his nested form multiplied out.
    const std::size_t degree = last - first;
    const double* const T = &temperature[first];
    auto& c = result.c;
    for (std::size_t i = 0; i <= degree; ++i) c[i] = f(column[first + i]);
    for (std::size_t k = 1; k <= degree; ++k) {
      for (std::size_t i = degree; i >= k; --i) c[i] = (c[i] - c[i - 1]) / (T[i] - T[i - k]);
    }
    for (std::size_t k = degree; k-- > 0;) {
      for (std::size_t i = k; i < degree; ++i) c[i] -= (T[k] - temperature[cell]) * c[i + 1];
    }
    return result;
  }

  /// The same for the column's logarithm, so that a coefficient stays positive even beside a pole.
  [[nodiscard]] Quintic logarithm(const std::vector<double>& column, std::size_t cell) const {
    if (detail::bits_of(column[cell]) == 0 && detail::bits_of(column[cell + 1]) == 0) {
      Quintic vanishing;
      vanishing.c[0] = -1000;  // its exponential is exactly 0
      return vanishing;
    }
    return polynomial(column, cell, [](double value) { return std::log(value); });
  }

 private:
  [[nodiscard]] std::size_t cell_of(double T) const {
    if (!range().contains(T)) {
      fail<OutOfRange>("T = ", T, " GeV is outside the fitted range, ", range().low, " to ", range().high,
                       " GeV");
    }
    return std::upper_bound(temperature.begin() + 1, temperature.end() - 1, T) - temperature.begin() - 1;
  }

  [[nodiscard]] Taylor hermite(const std::vector<Taylor>& column, std::size_t cell, double T) const {
    const double left = temperature[cell];
    return Quintic(column[cell], column[cell + 1],
                   std::log(temperature[cell + 1] / left))(std::log(T / left));
  }

  [[nodiscard]] double positive(const std::vector<double>& column, std::size_t cell, double T) const {
    return std::exp(logarithm(column, cell).value(T - temperature[cell]));
  }
};

}  // namespace qpml
