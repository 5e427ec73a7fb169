// A table for a hydrodynamics code, with the side file that says what it was made from.
#pragma once

#include <optional>
#include <string>

#include "qpml/core/version.hpp"
#include "qpml/hydro/tables.hpp"
#include "qpml/io/container.hpp"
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
          {"data", fit.of_tables(&Measurements::name)},
          {"citation", fit.of_tables(&Measurements::citation)},
          {"fitted_range", written(fit.range())},
          {"closure", name_of(fit.options.closure)},
          {"recipe", name_of(fit.options.recipe)},
          {"seed", fit.options.seed},
          {"member", written(options.member)},
          {"rate", name_of(fit.options.rate)},
          {"k", written(options.member ? fit.members[*options.member].k : fit.central.k)},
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

/// `path` with a member's number before its extension: "eos-07.dat" among up to 100 members.
inline std::string member_path(const std::filesystem::path& path, std::size_t member, std::size_t members) {
  std::string number = text(member);
  number.insert(0, text(members - 1).size() - number.size(), '0');
  return path.parent_path() / text(path.stem().string(), '-', number, path.extension().string());
}

/// Exports each member to its `member_path`, once it is known that all of those can be written. Returns, for
/// each member, why it has no table, or nothing if it has one. Throws if none has.
inline std::vector<std::string> export_members(const Fit& fit, HydroFormat format, const std::string& path,
                                               ExportOptions options = {}) {
  const std::size_t members = fit.members.size();
  if (!std::filesystem::path(path).has_filename())
    fail<FileError>("cannot write ", path, ": it names no file");
  for (std::size_t k = 0; k < 2 * members; ++k) {
    const std::string file = member_path(path, k / 2, members) + (k % 2 == 0 ? "" : ".json");
    detail::require_no_result(file);
    require_writable(file, options.replace);
  }
  std::vector<std::string> refusals(members);
  std::vector<std::string> stale;  // an earlier fit's tables must not pass for this one's
  for (std::size_t k = 0; k < members; ++k) {
    const std::string file = member_path(path, k, members);
    options.member = k;
    try {
      export_table(fit, format, file, options);
    } catch (const PhysicsError& error) {
      refusals[k] = error.what();
      stale.insert(stale.end(), {file, file + ".json"});
    }
  }
  if (stale.size() == 2 * members)
    fail<PhysicsError>("no member can be exported", members == 0 ? "" : ": " + refusals[0]);
  write_files({}, options.replace, stale);
  return refusals;
}

}  // namespace qpml
