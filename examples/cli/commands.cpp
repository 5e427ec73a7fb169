#include "commands.hpp"

#include "gnuplot.hpp"
#include "qpml/eos/hadrons.hpp"
#include "qpml/io/export.hpp"
#include "qpml/io/figures.hpp"
#include "qpml/io/results.hpp"
#include "report.hpp"
#include "setup.hpp"
#include "terminal.hpp"

namespace qpml::cli {
namespace {

constexpr const char* misfit_file = "misfit.csv";  // all that a refused fit leaves

std::optional<Fit> train(const Setup& setup, const FitArguments& arguments, const Team& team,
                         const std::optional<ResultFolder>& folder) {
  Monitor monitor(team.first());
  FitOptions options = setup.options;
  options.progress = std::ref(monitor);
  if (team.size() > 1 && !arguments.threads) options.threads = 1;  // the ranks fill the cores
  try {
    return Team::train(setup.model, setup.data(), options, arguments.precision);
  } catch (const Error& error) {
    std::string message = error.what();
    if (setup.may_hold_quarks()) message += "; glue is pure SU(3), and a table with quarks needs --model qcd";
    const auto* const misfit = dynamic_cast<const Misfit*>(&error);
    if (misfit != nullptr && folder) {
      write_files({{folder->path(misfit_file), residuals_csv(*misfit)}}, Replace::yes);
      message += text(". The residuals are in ", folder->path(misfit_file));
    }
    throw Error(message);
  }
}

void draw(const ResultFolder& folder) {
  Gnuplot pdf(folder.path(), "pdf");
  Gnuplot png(folder.path(), "png");
  if (pdf.missing())
    return print(entry("note", "gnuplot is not installed. To draw the figures, run `gnuplot figures.gp` in ",
                       folder.path()));
  write_files({{folder.path("figures.pdf"), pdf.figure()}, {folder.path("figures.png"), png.figure()}},
              Replace::yes);
  print(entry("drew", folder.path(), ": figures.pdf, figures.png"));
}

void export_all(const Fit& fit, HydroFormat format, const ExportArguments& arguments,
                const ExportOptions& options) {
  const std::size_t members = fit.members.size();
  const auto path = [&](std::size_t k) { return member_path(arguments.out, k, members); };
  for (std::size_t k = 0; k < members && arguments.hadrons; ++k)
    require_spared({*arguments.hadrons}, {path(k), path(k) + ".json"});
  const std::vector<std::string> refusals = export_members(fit, format, arguments.out, options);
  for (std::size_t k = 0; k < members; ++k) {
    if (!refusals[k].empty()) print(entry("skipped", path(k), ": ", refusals[k]));
  }
  print(entry("wrote", std::count(refusals.begin(), refusals.end(), std::string()), " of ", members,
              " members, from ", path(0), " to ", path(members - 1), ", each with its side file"));
}

}  // namespace

int run_fit(const FitArguments& arguments, const Team& team) {
  std::optional<Setup> setup;
  std::optional<ResultFolder> folder;
  Team::together([&] {
    setup.emplace(arguments);
    if (!team.first()) return;
    require_spared(setup->inputs, ResultFolder::files_in(arguments.out));
    require_spared(setup->inputs, {(std::filesystem::path(arguments.out) / misfit_file).string()});
    folder.emplace(arguments.out, Replace{arguments.force});
    for (const Table& table : setup->tables) print(data_report(table));
    if (setup->tc) print(entry("Tc", *setup->tc, " GeV"));
  });
  std::optional<Fit> fit = train(*setup, arguments, team, folder);
  if (!fit) return 0;

  std::vector<OutputFile> files = result_files(*fit, setup->more_settings());
  if (!arguments.no_figures) {
    for (OutputFile& file : figure_files(*fit, setup->overlays)) files.push_back(std::move(file));
  }
  std::vector<std::string> names(files.size());
  std::transform(files.begin(), files.end(), names.begin(), [](const OutputFile& file) { return file.name; });
  folder->write(std::move(files));
  write_files({}, Replace::yes, {folder->path(misfit_file)});
  print(fit_report(*fit) + entry("wrote", folder->path(), ": ", joined(names)));
  if (!arguments.no_figures) draw(*folder);
  return fit->interrupted ? 128 + SIGINT : 0;
}

void run_eval(const EvalArguments& arguments) {
  const Fit fit = load(arguments.fit);
  const auto& member = arguments.member;
  const Conditions conditions{
      {arguments.mu_b.value_or(0), arguments.mu_q.value_or(0), arguments.mu_s.value_or(0)},
      arguments.neutral,
      arguments.charge_ratio};
  const bool asked =
      arguments.mu_b || arguments.mu_q || arguments.mu_s || arguments.neutral || arguments.charge_ratio;
  if (conditions.mu_over_T != Charges{} || (asked && fit.density_range)) {
    if (!member) return print(curves_csv(curves(fit, arguments.at, conditions)));
    return print(curves_csv(member->one ? curves_of_member(fit, *member->one, arguments.at, conditions)
                                        : member_curves(fit, arguments.at, conditions)));
  }
  if (!member) return print(curves_csv(curves(fit, arguments.at)));
  print(curves_csv(member->one ? curves_of_member(fit, *member->one, arguments.at)
                               : member_curves(fit, arguments.at)));
}

void run_export(const ExportArguments& arguments) {
  const auto format = named<HydroFormat>(arguments.format, "--format");
  const bool viscosity = format == HydroFormat::music_shear || format == HydroFormat::music_bulk;
  refuse_idle(viscosity && (arguments.hadrons || arguments.window),
              arguments.hadrons ? "--hadrons" : "--window",
              "on a viscosity table, which covers the fitted range alone");
  ExportOptions options{.member = arguments.member ? arguments.member->one : std::nullopt,
                        .replace = Replace{arguments.force}};
  if (arguments.window) options.join.window = *arguments.window;
  if (arguments.window && options.join.follows_the_fit()) fail("--window must not be 0,0");
  if (arguments.hadrons) {
    require_spared({*arguments.hadrons}, {arguments.out, arguments.out + ".json"});
    options.join.hadrons = read_hadrons(*arguments.hadrons);
    options.hadron_list = *arguments.hadrons;
  }
  const Fit fit = load(arguments.fit);
  if (arguments.member && !arguments.member->one) return export_all(fit, format, arguments, options);
  const HydroTable table = export_table(fit, format, arguments.out, options);
  print(export_report(table, fit.central.profile.ideal_limit) +
        entry("wrote", arguments.out, ", ", arguments.out, ".json"));
}

void run_datasets() { print(datasets_report(all_bundled())); }

}  // namespace qpml::cli
