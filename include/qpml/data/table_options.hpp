// What a table's own header may leave unsaid.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "qpml/data/temperature.hpp"
#include "qpml/observables/observable.hpp"

namespace qpml {

/// Chooses the rows that have `value` in `column`, which is a name or a number counted from 1.
struct Where {
  std::string column;
  std::string value;
};

struct TableOptions {
  /// A name for every column, in place of the header's: {"T", "I", "dI", "_", "p[GeV^4]"}. "_" skips one.
  std::vector<std::string> columns{};
  std::optional<Unit> unit{};  ///< of the temperature; it must agree with the header's, if that has one
  std::optional<double> tc{};  ///< GeV; needed for a table in units of Tc
  std::vector<Where> where{};  ///< for a file that holds several tables
  Observables observables{};   ///< to look for beside the built-in ones: `model.observables()`
};

}  // namespace qpml
