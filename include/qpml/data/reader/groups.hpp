// Finding that the rows are several tables, such as one to a lattice spacing, which must not be pooled.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <numeric>
#include <string>
#include <vector>

#include "qpml/data/reader/rows.hpp"
#include "qpml/data/reader/sheet.hpp"

namespace qpml::detail::reader {

/// The rows of a grid, divided by the values in one column.
struct Grouping {
  static constexpr std::size_t most_groups = 4096;

  const Column* column = nullptr;
  Labels labels{column->index};
  std::map<std::string_view, std::size_t> groups{};
  std::vector<std::size_t> of_row{};
};

/// The places of a sheet by rising temperature, and then in the order of the file.
inline std::vector<std::size_t> by_temperature(const Sheet& sheet) {
  std::vector<std::size_t> order(sheet.row.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return std::pair(sheet.temperature[a], a) < std::pair(sheet.temperature[b], b);
  });
  return order;
}

/// The mean distance of a value from the line through its neighbours in its group.
inline double roughness(const Sheet& sheet, const Track& track, const std::vector<std::size_t>& order,
                        const Grouping* grouping) {
  std::vector<std::vector<std::size_t>> runs(grouping == nullptr ? 1 : grouping->groups.size());
  double sum = 0;
  double count = 0;
  for (const std::size_t place : order) {
    if (!track.cells[place].value) continue;
    std::vector<std::size_t>& run = runs[grouping == nullptr ? 0 : grouping->of_row[sheet.row[place]]];
    run.push_back(place);
    if (run.size() < 3) continue;
    const auto T = [&](std::size_t back) { return sheet.temperature[run[run.size() - back]]; };
    const auto y = [&](std::size_t back) { return *track.cells[run[run.size() - back]].value; };
    sum += std::abs(y(2) - std::lerp(y(3), y(1), T(1) > T(3) ? (T(2) - T(3)) / (T(1) - T(3)) : 0.5));
    count += 1;
  }
  return count < 4 ? undefined : sum / count;
}

/// Whether a column of few values divides the rows into tables. One that is a rounded function of T does not,
/// since it takes each value over one or two stretches of T. Nor does a rounded, noisy measurement.
inline bool divides(const Grouping& grouping, const Sheet& sheet, const std::vector<std::size_t>& order) {
  if (grouping.column->meaning.role == Role::label) return true;
  const std::size_t groups = grouping.groups.size();
  const auto group = [&](std::size_t place) { return grouping.of_row[sheet.row[place]]; };
  std::size_t stretches = 1;
  std::size_t stretches_in_file = 1;
  std::size_t shared_temperatures = 0;
  for (std::size_t i = 1; i < order.size(); ++i) {
    const bool changes = group(order[i]) != group(order[i - 1]);
    stretches += static_cast<std::size_t>(changes);
    stretches_in_file += static_cast<std::size_t>(group(i) != group(i - 1));
    shared_temperatures +=
        static_cast<std::size_t>(changes && sheet.temperature[order[i]] == sheet.temperature[order[i - 1]]);
  }
  const bool overlapping_blocks = stretches_in_file == groups && stretches > groups;
  if (overlapping_blocks || 4 * shared_temperatures >= order.size()) return true;
  if (stretches < 2 * groups) return false;

  const auto is_count_or_word = [](const auto& label) {
    const std::optional<Cell> cell = parse_cell(label.first);
    return !cell || cell->value == std::round(cell->value.value_or(0));
  };
  const auto smoother_apart = [&](const Track& track) {
    return 2 * roughness(sheet, track, order, &grouping) < roughness(sheet, track, order, nullptr);
  };
  return std::all_of(grouping.groups.begin(), grouping.groups.end(), is_count_or_word) ||
         std::any_of(sheet.tracks.begin(), sheet.tracks.end(), smoother_apart);
}

/// The unused columns that have more than one value, and at most one to two rows; those with the fewest
/// first.
inline std::vector<Grouping> groupings(Grid& grid, const Layout& layout) {
  std::vector<Grouping> all;
  for (const Column& column : layout.unused) {
    if (column.meaning.role == Role::unknown || column.meaning.role == Role::label) all.push_back({&column});
  }
  const std::size_t most = std::min(grid.rows().size() / 2, Grouping::most_groups);
  for (auto row = grid.rows().begin(); row != grid.rows().end() && !all.empty(); ++row) {
    const Cells& cells = grid.cells(*row);
    for (Grouping& one : all)
      one.of_row.push_back(one.groups.try_emplace(one.labels.next(cells), one.groups.size()).first->second);
    std::erase_if(all, [&](const Grouping& one) { return one.groups.size() > most; });
  }
  std::erase_if(all, [](const Grouping& one) {
    const auto is_first = [&](const auto& label) {
      return same_label(label.first, one.groups.begin()->first);
    };
    return std::all_of(one.groups.begin(), one.groups.end(), is_first);
  });
  return all;
}

/// `order` is that of `by_temperature`.
inline void refuse_groups(Grid& grid, const Columns& columns, const Layout& layout, const Sheet& sheet,
                          const std::vector<std::size_t>& order) {
  const auto remedy = [&](const std::string& column, std::string_view value) {
    if (!columns.subject().has_options) return std::string("; keep one of them to a file");
    return "; choose one, as with --where " + shell_word(text(column, "=", value));
  };
  const Grouping* coarsest = nullptr;
  const std::vector<Grouping> candidates = groupings(grid, layout);
  for (const Grouping& one : candidates) {
    if ((coarsest == nullptr || one.groups.size() < coarsest->groups.size()) && divides(one, sheet, order))
      coarsest = &one;
  }
  if (coarsest != nullptr) {
    const Column& column = *coarsest->column;
    const std::string& name = column.given.size() > 1 ? column.given : column.heading;
    const bool by_name =
        !name.empty() && !holds(name, '=') && column_called(columns, name)->index == column.index;
    const std::string labels = some_labels(grid, column.index);
    // The one at zero, in case this is a density; or else the last, which is often the finest.
    auto offered = std::find_if(coarsest->groups.begin(), coarsest->groups.end(),
                                [](const auto& group) { return same_label(group.first, "0"); });
    if (offered == coarsest->groups.end()) {
      offered = std::find_if(coarsest->groups.begin(), coarsest->groups.end(),
                             [&](const auto& group) { return group.second == coarsest->of_row.back(); });
    }
    columns.refuse(column.label(), " divides the rows into ", coarsest->groups.size(), " tables: ", labels,
                   remedy(by_name ? name : text(column.index + 1), offered->first));
  }

  const std::vector<std::size_t> blocks = blocks_of(grid, layout);
  const std::size_t count = blocks.back() + 1;
  std::size_t turns = 0;  // rows in no order have many
  for (std::size_t i = 2; i < sheet.row.size() && layout.temperatures.size() == 1; ++i) {
    const double* const T = &sheet.temperature[i - 2];
    turns += static_cast<std::size_t>((T[2] - T[1]) * (T[1] - T[0]) < 0);
  }
  if (count == 1 || 3 * count > blocks.size() || turns > std::max(2 * (count - 1), blocks.size() / 5)) return;
  grid.refuse(grid.rows()[std::find(blocks.begin(), blocks.end(), 1) - blocks.begin()],
              "the temperatures start again here, so the file holds ", count, " tables",
              remedy(std::string(block_name), "1"));
}

}  // namespace qpml::detail::reader
