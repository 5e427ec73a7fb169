// Which column holds what, from the header and the options.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "qpml/data/reader/header.hpp"
#include "qpml/data/table_options.hpp"

namespace qpml::detail::reader {

struct Column {
  std::size_t index = 0;
  std::string heading{};  ///< as the file has it
  Meaning meaning{};

  [[nodiscard]] std::string label() const {
    return text("column ", index + 1, heading.empty() ? "" : " ", heading.empty() ? "" : excerpt(heading));
  }
};

/// The columns of one observable.
struct Quantity {
  Observable observable = Observable::p;
  Column value{};
  std::vector<Column> errors{};
};

class Layout {
 public:
  Layout(Grid& grid, const TableOptions& options) : grid_(grid), line_(grid.rows().front()) {
    if (grid.width() > limits::columns) refuse("the row is over the limit of ", limits::columns, " columns");
    const std::vector<Column> columns = name_columns(options);
    choose_temperature(columns, options);
    for (const Column& column : columns) {
      if (column.meaning.role == Role::value) add_value(column);
    }
    if (quantities.empty()) refuse("no column holds ", observables, remedy);
    for (const Column& column : columns) {
      const bool used = column.index == temperature.index || column.meaning.role == Role::value ||
                        (column.meaning.role == Role::error && add_error(column));
      if (!used) unused.push_back(column);
    }
    for (const Quantity& quantity : quantities) require_both_sides(quantity);
  }

  static constexpr const char* observables = "p/T^4, I/T^4, e/T^4, s/T^3 or cs^2";

  Column temperature;
  Unit unit = Unit::GeV;
  bool unit_in_header = false;
  std::vector<Quantity> quantities;
  std::vector<Column> unused;

 private:
  static constexpr const char* remedy = "; name the columns with --columns, such as --columns T,I,dI,_,p,dp";

  template <class... Pieces>
  [[noreturn]] void refuse(const Pieces&... pieces) const {
    grid_.refuse(line_, pieces...);
  }

  std::vector<Column> name_columns(const TableOptions& options) {
    const Aligner align(grid_);
    const std::optional<Header> header = find_header(grid_, align);
    const std::optional<Names> given = options.columns.empty() ? std::nullopt : align(options.columns);
    if (!options.columns.empty() && !given) {
      refuse("--columns has ", options.columns.size(), " names, but the table has ", align.filled(),
             " columns; write _ for a column to skip");
    }
    if (!header && !given) refuse_missing_header(align.filled());
    if (header) line_ = header->line;

    std::vector<Column> columns;
    std::optional<Observable> latest;  // what a bare "err" belongs to
    for (std::size_t i = 0; i < grid_.width(); ++i) {
      Column column{i, header ? header->names[i] : ""};
      if (!given && column.heading.empty() && !align.is_filled(i)) continue;
      column.meaning = given ? given_meaning((*given)[i], column) : meaning_of(column.heading);
      if (column.meaning.role != Role::error) latest = column.meaning.observable;
      if (!column.meaning.observable) column.meaning.observable = latest;
      if (!given || !(*given)[i].empty()) columns.push_back(std::move(column));
    }
    return columns;
  }

  [[noreturn]] void refuse_missing_header(std::size_t width) const {
    const auto& titles = grid_.titles();
    const auto near =
        std::find_if(titles.rbegin(), titles.rend(), [](const Line& l) { return is_header(l.text); });
    if (near == titles.rend()) refuse("no header names the ", width, " columns", remedy);
    grid_.refuse(*near, "the header does not have one name for each of the ", width, " columns of line ",
                 line_.number, remedy);
  }

  /// --columns replaces the header's names, but not its unit.
  [[nodiscard]] Meaning given_meaning(const std::string& name, const Column& column) const {
    Meaning meaning = meaning_of(name);
    if (meaning.role == Role::unknown && !is_among(trimmed(name), {"_", ""})) {
      fail("--columns takes T, p, I, e, s, cs2, their errors such as dp, and _, not ", excerpt(name));
    }
    if (const auto headed = meaning_of(column.heading).unit; headed && meaning.role == Role::temperature) {
      if (meaning.unit.value_or(*headed) != *headed)
        refuse(column.label(), " contradicts ", name, " in --columns");
      meaning.unit = headed;
    }
    return meaning;
  }

  /// Of temperatures in several units, takes the one that --unit asks for, or else one that needs no Tc.
  void choose_temperature(const std::vector<Column>& columns, const TableOptions& options) {
    const auto merit = [&](const Column& column) {
      const std::optional<Unit> own = column.meaning.unit;
      return !own ? 0 : own == options.unit ? 3 : own == Unit::Tc ? 1 : 2;
    };
    const Column* best = nullptr;
    for (const Column& column : columns) {
      if (column.meaning.role != Role::temperature) continue;
      if (best != nullptr && best->meaning == column.meaning) refuse_twins(*best, column, "T");
      if (best == nullptr || merit(column) > merit(*best)) best = &column;
    }
    if (best == nullptr) refuse("no column holds the temperature in MeV, GeV or T/Tc", remedy);
    temperature = *best;
    const std::optional<Unit> own = best->meaning.unit;
    if (!own && !options.unit) refuse("the temperature has no unit; give --unit MeV, GeV or Tc");
    unit_in_header = own.has_value();
    unit = own ? *own : *options.unit;
    if (options.unit.value_or(unit) != unit) {
      refuse(best->label(), " is in ", name_of(unit), ", but --unit says ", name_of(*options.unit));
    }
    if (unit == Unit::Tc && !options.tc)
      refuse("the temperature is in units of Tc; give Tc in GeV with --tc");
  }

  [[noreturn]] void refuse_twins(const Column& first, const Column& second, std::string_view what) const {
    refuse(first.label(), " and ", second.label(), " both hold ", what, remedy);
  }

  Quantity* quantity_of(const Column& column) {
    const auto found = std::find_if(quantities.begin(), quantities.end(), [&](const Quantity& quantity) {
      return quantity.observable == column.meaning.observable;
    });
    return found == quantities.end() ? nullptr : &*found;
  }

  void add_value(const Column& column) {
    const Observable observable = *column.meaning.observable;
    if (const Quantity* twin = quantity_of(column)) refuse_twins(twin->value, column, name_of(observable));
    quantities.push_back({observable, column});
  }

  bool add_error(const Column& column) {
    Quantity* const quantity = quantity_of(column);
    if (quantity == nullptr) return false;
    for (const Column& other : quantity->errors) {
      const Part a = other.meaning.part;
      const Part b = column.meaning.part;
      if (a == b || a == Part::total || b == Part::total) {
        refuse_twins(other, column, text("the error of ", name_of(quantity->observable)));
      }
    }
    quantity->errors.push_back(column);
    return true;
  }

  void require_both_sides(const Quantity& quantity) const {
    ErrorSum sum;
    for (const Column& column : quantity.errors) sum.add(1, side_of(column.meaning.part));
    if (!sum.total()) refuse(name_of(quantity.observable), " has an error on one side only", remedy);
  }

  Grid& grid_;
  Line line_;  // the header, or else the first row
};

}  // namespace qpml::detail::reader
