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

std::optional<Fit> train(const Setup& setup, const FitArguments& arguments, const Team& team) {
  Monitor monitor(team.first());
  FitOptions options = setup.options;
  options.progress = std::ref(monitor);
  if (team.size() > 1 && !arguments.threads) options.threads = 1;  // the ranks fill the cores
  try {
    return Team::train(setup.model, setup.table.data, options, arguments.precision);
  } catch (const Error& error) {
    if (!setup.may_hold_quarks()) throw;
    fail<Error>(error.what(), "; glue is pure SU(3), and a table with quarks needs --model qcd");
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

}  // namespace

int run_fit(const FitArguments& arguments, const Team& team) {
  std::optional<Setup> setup;
  std::optional<ResultFolder> folder;
  Team::together([&] {
    setup.emplace(arguments);
    if (!team.first()) return;
    require_spared(setup->inputs, ResultFolder::files_in(arguments.out));
    folder.emplace(arguments.out, Replace{arguments.force});
    print(data_report(setup->table, setup->tc));
  });
  std::optional<Fit> fit = train(*setup, arguments, team);
  if (!fit) return 0;

  std::vector<OutputFile> files = result_files(*fit, setup->more_settings());
  if (!arguments.no_figures) {
    for (OutputFile& file : figure_files(*fit, setup->overlays)) files.push_back(std::move(file));
  }
  std::vector<std::string> names(files.size());
  std::transform(files.begin(), files.end(), names.begin(), [](const OutputFile& file) { return file.name; });
  folder->write(std::move(files));
  print(fit_report(*fit) + entry("wrote", folder->path(), ": ", joined(names)));
  if (!arguments.no_figures) draw(*folder);
  return fit->interrupted ? 128 + SIGINT : 0;
}

void run_eval(const EvalArguments& arguments) {
  const Fit fit = load(arguments.fit);
  const auto& member = arguments.member;
  print(curves_csv(member ? curves(fit.member(*member), arguments.at) : curves(fit, arguments.at)));
}

void run_export(const ExportArguments& arguments) {
  const auto format = named<HydroFormat>(arguments.format, "--format");
  const bool viscosity = format == HydroFormat::music_shear || format == HydroFormat::music_bulk;
  refuse_idle(viscosity && (arguments.hadrons || arguments.window),
              arguments.hadrons ? "--hadrons" : "--window",
              "on a viscosity table, which covers the fitted range alone");
  ExportOptions options{.member = arguments.member, .replace = Replace{arguments.force}};
  if (arguments.window) options.join.window = *arguments.window;
  if (arguments.window && options.join.follows_the_fit()) fail("--window must not be 0,0");
  if (arguments.hadrons) {
    require_spared({*arguments.hadrons}, {arguments.out, arguments.out + ".json"});
    options.join.hadrons = read_hadrons(*arguments.hadrons);
    options.hadron_list = *arguments.hadrons;
  }
  const Fit fit = load(arguments.fit);
  const HydroTable table = export_table(fit, format, arguments.out, options);
  print(export_report(table, fit.central.profile.ideal_limit) +
        entry("wrote", arguments.out, ", ", arguments.out, ".json"));
}

void run_datasets() { print(datasets_report(lattice::bundled())); }

}  // namespace qpml::cli
