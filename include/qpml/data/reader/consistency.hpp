// Checks that expose a mislabelled column or a value that is none.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "qpml/data/reader/dimensions.hpp"

namespace qpml::detail::reader {

/// Coarse or noisy rows can break I = T d(p/T⁴)/dT too, so this refuses only when it fails as two columns are
/// labelled, and holds once they are swapped or one has another unit. An open unit is tried as a power of T.
inline void refuse_mislabelled(const Pair& pair, const Track& a, const Track& b, const Columns& columns) {
  const auto unit = [](const Track& track) { return track.unit.empty() ? track.term().unit : track.unit; };
  const auto index = [](const Track& track) { return track.quantity->value.index; };
  if (pair.size() < 6 || pair.mismatch(unit(a), unit(b)) < Pair::fails) return;
  const bool alike =
      unit(a).dimension() == unit(b).dimension() ? unit(a) == unit(b) : unit(a).t > 0 && unit(b).t > 0;
  if (alike && pair.mismatch(unit(a), unit(b), true) < Pair::holds) {
    std::vector<std::pair<std::size_t, std::string>> swap;
    for (const auto& [from, to] : {std::pair(&a, &b), std::pair(&b, &a)}) {
      swap.emplace_back(index(*from), with_unit(to->term().name, unit(*to)));
      for (Column error : from->quantity->errors) {
        error.meaning.term = &to->term();
        swap.emplace_back(error.index,
                          with_unit(error.plain_name(), error.meaning.unit.empty() ? Scale{} : unit(*to)));
      }
    }
    columns.refuse("the columns of ", a.term().name, " and ", b.term().name,
                   " are swapped: I/T^4 = T d(p/T^4)/dT holds only the other way round; use ",
                   columns.renamed(swap));
  }
  if (a.unit.empty() || b.unit.empty()) return;
  for (const Track* const suspect : {&b, &a}) {
    for (const Scale& other : usual_units(*suspect)) {
      if (!((suspect == &a ? pair.mismatch(other, b.unit) : pair.mismatch(a.unit, other)) < Pair::holds))
        continue;
      columns.refuse(a.term().name, " in ", a.unit.name(), " and ", b.term().name, " in ", b.unit.name(),
                     " break I/T^4 = T d(p/T^4)/dT; correct the unit of one, as with ",
                     columns.renamed({{index(*suspect), with_unit(suspect->term().name, other)}}));
    }
  }
}

/// Many tables write ±999 or more for "missing". With a dimension, only the negative ones can be told.
inline void refuse_markers(const Sheet& sheet, const Track& track, const Grid& grid) {
  constexpr double marker = 999;
  for (std::size_t i = 0; i < track.cells.size(); ++i) {
    const double factor = sheet.factor(track, track.unit, i);
    for (const double number : {track.cells[i].value.value_or(0), track.cells[i].error.value_or(0)}) {
      const bool nines = number <= -marker && std::fmod(1 - number, 1000) == 0;
      if (std::abs(number * factor) < marker && !nines) continue;
      grid.refuse(grid.rows()[sheet.row[i]], number, " is too large for ",
                  with_unit(track.term().name, track.unit),
                  "; write * for a missing value, or correct the unit of ", track.quantity->value.label());
    }
  }
}

/// Any two of p, I, e and s fix a third. A row misses when it is off by more than 3 errors, 3% of the terms
/// and its rounding. Misses in over a quarter of the rows, or a fivefold one, are refused.
inline void require_linear_identity(const Sheet& sheet, const std::array<const Track*, 3>& tracks,
                                    const Grid& grid, const Columns& columns) {
  const auto& [a, b, c] = tracks;
  const std::array weights{cross(*b, *c), cross(*c, *a), cross(*a, *b)};
  std::size_t rows = 0;
  std::size_t misses = 0;
  std::size_t worst = 0;
  double worst_miss = 0;
  for (std::size_t row = 0; row < a->cells.size(); ++row) {
    if (!a->cells[row].value || !b->cells[row].value || !c->cells[row].value) continue;
    double sum = 0;
    double magnitude = 0;
    double variance = 0;
    double rounding = 0.03;
    for (std::size_t i = 0; i < 3; ++i) {
      const Track& track = *tracks[i];
      const Cell& cell = track.cells[row];
      const double error = weights[i] * cell.error.value_or(0);
      sum += weights[i] * *cell.value;
      magnitude += std::abs(weights[i] * *cell.value);
      variance += error * error;
      if (track.unit != track.term().unit)
        rounding += std::abs(weights[i]) * track.rounding * sheet.factor(track, track.unit, row);
    }
    const double miss = std::abs(sum) / std::max({3 * std::sqrt(variance), 0.03 * magnitude, rounding});
    ++rows;
    if (miss > 1) ++misses;
    if (miss > worst_miss) worst = row;
    worst_miss = std::max(miss, worst_miss);
  }
  if (4 * misses <= rows && worst_miss <= 5) return;
  const auto name = [](const Track* track) { return with_unit(track->term().name, track->term().unit); };
  const double implied =
      -(weights[0] * *a->cells[worst].value + weights[1] * *b->cells[worst].value) / weights[2];
  grid.refuse(grid.rows()[sheet.row[worst]], name(a), " = ", *a->cells[worst].value, " and ", name(b), " = ",
              *b->cells[worst].value, " imply ", name(c), " = ", implied, ", but the table has ",
              *c->cells[worst].value, " (", misses, " of ", rows,
              " rows contradict I = e - 3p or s = e + p); correct a mistyped value, ",
              "or rename or skip a mislabelled column, as with ",
              columns.renamed({{c->quantity->value.index, "_"}}));
}

/// The sheet must be converted.
inline void require_linear_identities(const Sheet& sheet, const Grid& grid, const Columns& columns) {
  for_each_pair(sheet, [&](const Track& a, const Track& b) {
    for (const Track& c : sheet.tracks) {
      if (&c > &b && is_mixture(c)) require_linear_identity(sheet, {&a, &b, &c}, grid, columns);
    }
  });
}

}  // namespace qpml::detail::reader
