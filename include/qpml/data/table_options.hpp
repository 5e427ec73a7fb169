// What a table's own header may leave unsaid.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "qpml/data/temperature.hpp"

namespace qpml {

/// Messages call these by the command's names: --columns, --unit and --tc.
struct TableOptions {
  /// A name for every column, in place of the header's: {"T", "I", "dI", "_", "p"}. "_" skips a column.
  std::vector<std::string> columns{};
  std::optional<Unit> unit{};  ///< of the temperature; it must agree with the header's, if that has one
  std::optional<double> tc{};  ///< GeV; needed for a table in T/Tc
};

}  // namespace qpml
