// A table for a hydrodynamics code, with the side file that says what it was made from.
#pragma once

#include <optional>
#include <string>

#include "qpml/core/version.hpp"
#include "qpml/io/container.hpp"
#include "qpml/io/hydro.hpp"
#include "qpml/io/keys.hpp"
#include "qpml/io/output.hpp"

namespace qpml {

struct ExportOptions {
  std::optional<std::size_t> member{};  ///< by default the central fit
  HadronJoin join{};
  std::string hadron_list = "pdg2025";  ///< what the side file calls `join.hadrons`
  Replace replace = Replace::no;
};

namespace detail::json {
template <>
inline constexpr auto keys<Kink> =
    std::tuple{Key("T", &Kink::temperature), Key("value", &Kink::value), Key("low_slope", &Kink::low_slope),
               Key("high_slope", &Kink::high_slope), Key("residual", &Kink::residual)};

inline Json side_file(const Fit& fit, HydroFormat format, const ExportOptions& options,
                      const HydroTable& table) {
  const Json continuation{{"hadron_window", written(table.hadron_window)},
                          {"hadrons", table.hadron_window ? Json(options.hadron_list) : Json()},
                          {"pressure_shift", written(table.pressure_shift)},
                          {"ideal_limit_from", written(table.ideal_limit_from)},
                          {"ideal_limit", fit.central.profile.ideal_limit},
                          {"not_continued", table.not_continued}};
  return {{"version", version},
          {"format", name_of(format)},
          {"rows", table.rows},
          {"columns", table.columns},
          {"range", written(table.range)},
          {"model", fit.model},
          {"data", fit.data.name},
          {"citation", fit.data.citation},
          {"fitted_range", written(fit.range())},
          {"closure", name_of(fit.options.closure)},
          {"recipe", name_of(fit.options.recipe)},
          {"seed", fit.options.seed},
          {"member", written(options.member)},
          {"rate", name_of(fit.options.rate)},
          {"k", written(fit.options.k)},
          {"continuation", continuation},
          {"kink", written(table.kink)},
          {"below_bound", written(table.below_bound)},
          {"clamped", written(table.clamped)}};
}
}  // namespace detail::json

namespace detail {
/// Refuses the path of a saved fit under any name, and of any other file of a fit's result.
inline void require_no_result(const std::filesystem::path& path) {
  std::error_code absent;
  if (!is_regular_file(path, absent)) return;
  const std::vector<std::string> result = ResultFolder::files_in(path.parent_path());
  const bool beside_fit =
      std::count(result.begin(), result.end(), path) > 0 && saved::is_saved_fit(result.front());
  if (beside_fit || saved::is_saved_fit(path))
    fail<FileError>(path.string(), " holds a fit's results, which no table replaces; write somewhere else");
}
}  // namespace detail

/// Writes the table to `path` and its side file to `path`.json: both or neither. Neither ever replaces a fit.
inline HydroTable export_table(const Fit& fit, HydroFormat format, const std::string& path,
                               const ExportOptions& options = {}) {
  const std::string side = path + ".json";
  for (const std::string& file : {path, side}) {
    detail::require_no_result(file);
    require_writable(file, options.replace);
  }
  HydroTable table = hydro_table(options.member ? fit.eos(*options.member) : fit.eos(), format, options.join);
  const bool chosen = options.join != HadronJoin() || options.hadron_list != ExportOptions().hadron_list;
  if (chosen && !table.hadron_window && !table.kink) {
    fail("a list of hadrons or a window has no effect on this table, which meets no hadron gas: ",
         table.not_continued.empty() ? "the fit itself is cold enough" : table.not_continued);
  }
  write_files({{path, table.bytes},
               {side, detail::json::dumped(detail::json::side_file(fit, format, options, table))}},
              options.replace);
  return table;
}

}  // namespace qpml
