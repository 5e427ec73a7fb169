// Published lattice results.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "qpml/core/error.hpp"
#include "qpml/core/macros.hpp"
#include "qpml/data/measurements.hpp"
#include "qpml/data/tables/hotqcd2014.hpp"
#include "qpml/data/tables/su3_borsanyi2012.hpp"
#include "qpml/data/tables/wb2013.hpp"
#include "qpml/data/temperature.hpp"

namespace qpml::lattice {

namespace detail {
/// Rows hold T, then as many of I, p, e, s and c_s² as fit, each followed by `errors` errors to average.
template <std::size_t Width, std::size_t Height>
[[gnu::cold]] std::vector<Series> series_of(const std::array<std::array<double, Width>, Height>& rows,
                                            std::size_t errors, Unit unit, double tc = 0) {
  const std::array order{Observable::I, Observable::p, Observable::e, Observable::s, Observable::cs2};
  std::vector<Series> all;
  for (std::size_t column = 1; column < Width; column += 1 + errors) {
    Series series{.observable = order[all.size()]};
    for (const auto& row : rows) {
      series.temperature.push_back(in_gev(row[0], unit, tc));
      series.value.push_back(row[column]);
      if (errors > 0) series.error.push_back((row[column + 1] + row[column + errors]) / 2);
    }
    all.push_back(std::move(series));
  }
  return all;
}
}  // namespace detail

/// The critical temperature of pure SU(3) in GeV, as arXiv:2507.22012 takes it.
inline constexpr double su3_tc = 0.27;

/// Pure SU(3) from 0.7 to 1,000 Tc, without errors. The default range is the 25 rows with 1 < T/Tc ≤ 10.
inline Measurements su3_borsanyi2012(double tc = su3_tc) {
  require_tc(tc);
  return {.name = "su3-borsanyi2012",
          .citation = "Borsanyi, Endrodi, Fodor, Katz, Szabo, JHEP 07 (2012) 056, arXiv:1204.6184",
          .series = detail::series_of(detail::su3_borsanyi2012_rows, 0, Unit::Tc, tc),
          .default_range = Range{1.02 * tc, 10 * tc}};
}

/// 2+1 flavours from 130 to 400 MeV. Each error is the mean of the published errors down and up.
inline Measurements hotqcd2014() {
  return {.name = "hotqcd2014",
          .citation = "HotQCD (Bazavov et al.), PRD 90 (2014) 094503, arXiv:1407.6387",
          .series = detail::series_of(detail::hotqcd2014_rows, 2, Unit::MeV)};
}

/// 2+1 flavours from 110 to 510 MeV.
inline Measurements wb2013() {
  return {.name = "wb2013",
          .citation = "Wuppertal-Budapest (Borsanyi et al.), PLB 730 (2014) 99, arXiv:1309.5258",
          .series = detail::series_of(detail::wb2013_rows, 1, Unit::MeV)};
}

inline std::vector<Measurements> bundled(double tc = su3_tc) {
  return {su3_borsanyi2012(tc), hotqcd2014(), wb2013()};
}

/// The bundled table called `name`. `tc` scales a table that was published in T/Tc.
inline Measurements named(std::string_view name, double tc = su3_tc) {
  std::vector<std::string> names;
  for (Measurements& data : bundled(tc)) {
    if (data.name == name) return std::move(data);
    names.push_back(data.name);
  }
  fail("the bundled tables are ", joined(names), ", not '", name, "'");
}

/// A measurement of η/s.
struct ShearViscosity {
  std::string_view citation;
  double t_over_tc = 0;
  std::optional<double> value;  ///< absent where only a range was published
  Range range;
};

inline constexpr std::array<ShearViscosity, 3> su3_eta_over_s{{
    {"Meyer, arXiv:0704.1801", 1.65, 0.134, {0.101, 0.167}},
    {"Borsanyi et al., arXiv:1802.07718", 1.5, 0.17, {0.15, 0.19}},
    {"Altenkort et al., arXiv:2211.08230", 1.5, std::nullopt, {0.15, 0.48}},
}};

}  // namespace qpml::lattice
