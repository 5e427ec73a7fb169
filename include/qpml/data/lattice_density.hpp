// Published lattice results on the conserved charges of 2+1 flavours.
#pragma once

#include <vector>

#include "qpml/data/select.hpp"
#include "qpml/data/tables/susceptibilities.hpp"
#include "qpml/data/tables/wb2021_density.hpp"
#include "qpml/observables/susceptibilities.hpp"

namespace qpml::lattice {

namespace detail {
/// Each row has T in MeV at `first`, and then a value and an error for each of `names`.
template <std::size_t Width, std::size_t Height>
std::vector<Series> named_series(const std::array<std::array<double, Width>, Height>& rows,
                                 std::initializer_list<const char*> names, std::size_t first = 0) {
  std::vector<Series> all;
  for (const char* name : names) {
    const std::size_t column = first + 1 + 2 * all.size();
    Series& series = all.emplace_back(Series{{name}});
    for (const auto& row : rows) {
      if (std::isnan(row[column])) continue;
      series.temperature.push_back(row[first] / 1000);
      series.value.push_back(row[column]);
      series.error.push_back(row[column + 1]);
    }
  }
  return all;
}

inline constexpr const char* wb2021_citation =
    "Wuppertal-Budapest (Borsanyi et al.), PRL 126 (2021) 232001, arXiv:2102.06660";
}  // namespace detail

inline Measurements wb2011_chi2() {
  return {
      "wb2011-chi2", "Wuppertal-Budapest (Borsanyi et al.), JHEP 01 (2012) 138, arXiv:1112.4416",
      detail::named_series(detail::wb2011_rows, {"chi2B", "chi2Q", "chi2S", "chi11BS", "chi2u", "chi11us"})};
}

/// One lattice spacing, and not the continuum.
inline Measurements wb2018_chi() {
  return {"wb2018-chiB-nt12", "Wuppertal-Budapest (Borsanyi et al.), JHEP 10 (2018) 205, arXiv:1805.04445",
          detail::named_series(detail::wb2018_rows, {"chi2B", "chi4B", "chi6B", "chi8B"})};
}

inline Measurements wb2021_chi2() {
  return {"wb2021-chi2B", detail::wb2021_citation, detail::named_series(detail::wb2021_chi2_rows, {"chi2B"})};
}

inline Measurements wb2021_chi4() {
  return {"wb2021-chi4B", detail::wb2021_citation, detail::named_series(detail::wb2021_chi4_rows, {"chi4B"})};
}

inline Measurements wb2022_chi2() {
  return {"wb2022-chi2S", "Wuppertal-Budapest (Borsanyi et al.), PRD 105 (2022) 114504, arXiv:2202.05574",
          detail::named_series(detail::wb2022_rows, {"chi2S", "chi11BS"})};
}

inline Measurements hotqcd2012_chi2() {
  return {"hotqcd2012-chi2", "HotQCD (Bazavov et al.), PRD 86 (2012) 034509, arXiv:1203.0784",
          detail::named_series(detail::hotqcd2012_rows,
                               {"chi2B", "chi2Q", "chi2S", "chi11BS", "chi11BQ", "chi11QS"})};
}

/// All of it lies at finite density, so it is only ever a check.
inline Measurements wb2021_density() {
  Measurements table{"wb2021-density", detail::wb2021_citation};
  std::vector<Charges> mu(detail::wb2021_density_rows.size());
  for (std::size_t i = 0; i < mu.size(); ++i) mu[i].B = detail::wb2021_density_rows[i][0];
  for (Series& rows : detail::named_series(detail::wb2021_density_rows, {"p", "n_B", "s", "e", "n_S"}, 1))
    table.checks.push_back({std::move(rows), mu});
  return table;
}

inline std::vector<Measurements> bundled_density() {
  return {wb2021_chi2(), wb2021_chi4(),     wb2022_chi2(),   wb2011_chi2(),
          wb2018_chi(),  hotqcd2012_chi2(), wb2021_density()};
}

/// Wuppertal-Budapest's latest continuum result for each direction in μ, and their checks. That takes χ₂^Q
/// from 2011, and χ₂^S and χ₁₁^BS too where those of 2022 end.
inline std::vector<Measurements> susceptibilities() {
  Measurements early = within(wb2011_chi2(), {0, infinity}, {{"chi2Q"}});
  for (Series& hot : within(wb2011_chi2(), {0.28, infinity}, {{"chi2S"}, {"chi11BS"}}).series)
    early.series.push_back(std::move(hot));
  return {wb2021_chi2(),
          wb2021_chi4(),
          wb2022_chi2(),
          early,
          within(wb2018_chi(), {0, infinity}, {{"chi6B"}, {"chi8B"}}),
          wb2021_density()};
}

}  // namespace qpml::lattice
