// Lattice tables as people keep them. docs/tables.md lists the forms.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "qpml/core/compiled.hpp"
#include "qpml/data/measurements.hpp"
#include "qpml/data/table_options.hpp"

namespace qpml {

struct Table {
  Measurements data{};                 ///< series and rows in the order of the file
  Unit unit = Unit::GeV;               ///< that the file's temperatures were in
  std::vector<std::string> read{};     ///< a line for the temperature and for each series
  std::vector<std::string> ignored{};  ///< a line for each thing left out, with the reason
  bool uses_tc = false;
};

/// Reads a table held in memory. `name` names the data, and the table in messages.
/// Whatever cannot be read with certainty is a `FileError` that gives the line, the cause and the remedy.
QPML_ENGINE Table parse_table(std::string_view content, const std::string& name,
                              const TableOptions& options = {});

/// Reads the table in a file or a pipe, as `parse_table` does.
QPML_ENGINE Table read_table(const std::string& path, const TableOptions& options = {});

}  // namespace qpml

#ifndef QPML_COMPILED
#include "qpml/data/reader/tables.hpp"
#endif
