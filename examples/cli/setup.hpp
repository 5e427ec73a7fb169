// From the options of `qpml fit` to a model, its settings and its data.
#pragma once

#include <algorithm>
#include <filesystem>

#include "commands.hpp"
#include "qpml/data/covariance.hpp"
#include "qpml/data/table.hpp"
#include "qpml/io/figures/points.hpp"
#include "qpml/io/model_file.hpp"
#include "qpml/models/glue.hpp"
#include "qpml/models/qcd.hpp"
#include "qpml/thermo/identities.hpp"

namespace qpml::cli {

/// An option that would change nothing is a misunderstanding, which silence would keep alive.
inline void refuse_idle(bool given, std::string_view option, std::string_view circumstance) {
  if (given) fail(option, " has no effect ", circumstance);
}

inline bool names_nothing(const std::string& path) {
  std::error_code absent;
  return !std::filesystem::exists(path, absent);
}

/// The same mass on networks of another shape.
inline Mass reshaped(const Mass& mass, const nn::Shape& shape) {
  if (mass.scaled_input()) return Mass::network(shape);
  return Mass::of_networks(static_cast<int>(mass.networks().size()), mass, shape);
}

class Setup {
 public:
  Model model;
  FitOptions options;
  Table table;
  std::vector<Overlay> overlays;
  std::vector<std::string> inputs;  ///< the files that were read
  std::optional<double> tc;         ///< GeV, if the model or the table uses it

  explicit Setup(const FitArguments& arguments) : given_(arguments) {
    tc = glue() ? given_.tc.value_or(lattice::su3_tc) : given_.tc;
    if (tc) require_tc(*tc);
    choose_model();
    choose_networks();
    choose_options();
    choose_table();
    choose_weights();
    choose_overlays();
    for (const auto& path : {given_.covariance, given_.samples}) {
      if (path) inputs.push_back(*path);
    }
  }

  /// Whether the model is glue, and the table has more pressure, or colder rows, than pure glue would.
  [[nodiscard]] bool may_hold_quarks() const {
    const auto unlike_glue = [&](const Series& series) {
      const double most = series.observable == Observable::I
                              ? 2 * *model.ideal_limit
                              : from_pressure(series.observable, *model.ideal_limit, 0.0, 0.0);
      return *std::max_element(series.value.begin(), series.value.end()) > 1.1 * most ||
             *std::max_element(series.temperature.begin(), series.temperature.end()) <= model.valid_above;
    };
    return glue() && std::any_of(table.data.series.begin(), table.data.series.end(), unlike_glue);
  }

  /// What summary.json should record, and a `Fit` does not hold.
  [[nodiscard]] Json more_settings() const {
    using detail::json::written;
    return {{"tc", written(tc)},
            {"covariance", written(given_.covariance)},
            {"samples", written(given_.samples)},
            {"resampling", written(given_.resampling)},
            {"read", table.read},
            {"ignored", table.ignored}};
  }

 private:
  [[nodiscard]] bool glue() const { return given_.model == "glue"; }
  [[nodiscard]] bool qcd() const { return given_.model == "qcd"; }
  [[nodiscard]] bool paper() const { return given_.recipe == Recipe::paper; }

  void choose_model() {
    if (!glue() && !qcd() && names_nothing(given_.model)) {
      fail("--model must be glue, qcd or a model file, and there is no file '", given_.model, "'");
    }
    model = glue() ? models::glue(*tc) : (qcd() ? models::qcd() : read_model(given_.model));
    if (!glue() && !qcd()) inputs.push_back(given_.model);
    if (paper()) {
      const models::Study study =
          glue() ? models::glue_paper(*tc) : (qcd() ? models::qcd_paper() : models::as_in_paper(model));
      model = study.model;
      options = study.options;
    }
    refuse_idle(given_.no_constraints && model.constraints().empty(), "--no-constraints",
                "on a model that has none");
    if (given_.no_constraints) model.clear_constraints();
  }

  void choose_networks() {
    if (!given_.width && !given_.blocks) return;
    bool any = false;
    for (std::size_t i = 0; i < model.masses().size(); ++i) {
      const Mass mass = model.masses()[i];
      if (mass.networks().empty()) continue;
      const nn::Shape& shape = mass.networks().front();
      model.set_mass(
          {i}, reshaped(mass, {given_.width.value_or(shape.width), given_.blocks.value_or(shape.blocks)}));
      any = true;
    }
    refuse_idle(!any, given_.width ? "--width" : "--blocks", "on a model without networks");
  }

  void choose_options() {
    const auto take = [](auto& setting, const auto& option) {
      if (option) setting = *option;
    };
    take(options.solver, given_.solver);
    take(options.closure, given_.closure);
    take(options.observables, given_.observables);
    take(options.anchor, given_.anchor);
    take(options.range, given_.range);
    take(options.members, given_.members);
    take(options.epochs, given_.epochs);
    take(options.threads, given_.threads);
    take(options.nodes, given_.nodes);
    take(options.seed, given_.seed);
    take(options.schedule.rate, given_.learning_rate);
    take(options.chi2_limit, given_.chi2_limit);
    take(options.loss_limit, given_.loss_limit);
    take(options.correlation_length, given_.correlation_length);
    take(options.k, given_.k);
    take(options.rate, given_.rate);
    refuse_idle(options.solver != Solver::adam && (given_.epochs || given_.learning_rate),
                given_.epochs ? "--epochs" : "--learning-rate",
                "on the gauss-newton solver; add --solver adam");
    refuse_idle(!model.coupling && (given_.k || given_.rate), given_.k ? "--k" : "--rate",
                "on a model without a coupling");
  }

  void choose_table() {
    if (!given_.data && !glue() && !qcd())
      fail("a model file needs --data; `qpml datasets` lists the bundled tables");
    const std::string su3 = lattice::su3_borsanyi2012().name;
    const std::string name = given_.data.value_or(glue() ? su3 : lattice::hotqcd2014().name);
    std::vector<std::string> bundled;
    for (const Measurements& data : lattice::bundled()) bundled.push_back(data.name);

    bool in_tc = name == su3;
    if (std::find(bundled.begin(), bundled.end(), name) != bundled.end()) {
      refuse_idle(given_.unit || !given_.columns.empty(), given_.unit ? "--unit" : "--columns",
                  "on a bundled table");
      refuse_idle(!given_.where.empty(), "--where", "on a bundled table");
      if (in_tc) tc = tc.value_or(lattice::su3_tc);  // the table's own
      table.data = lattice::named(name, tc.value_or(lattice::su3_tc));
    } else {
      if (names_nothing(name))
        fail("--data must be ", joined(bundled), " or a file, and there is no file '", name, "'");
      table = read_table(name, {given_.columns, given_.unit, tc, given_.where});
      inputs.push_back(name);
      in_tc = table.uses_tc;
    }
    refuse_idle(given_.tc && !glue() && !in_tc && given_.overlays.empty(), "--tc",
                "unless the model is glue or the table is in T/Tc");
  }

  void choose_weights() {
    Measurements& data = table.data;
    if (given_.covariance) data.covariance = read_covariance(*given_.covariance, data);
    if (given_.samples) {
      data.covariance =
          read_samples(*given_.samples, data, named<Resampling>(*given_.resampling, "--resampling"));
    }
    const auto has_errors = [](const Series& series) { return !series.error.empty(); };
    const bool errors = data.covariance || std::any_of(data.series.begin(), data.series.end(), has_errors);
    const bool wanted = given_.chi2_limit || given_.correlation_length;
    const char* const option = given_.chi2_limit ? "--chi2-limit" : "--correlation-length";
    refuse_idle(wanted && paper(), option, "in the paper recipe");
    refuse_idle(given_.loss_limit && paper(), "--loss-limit", "in the paper recipe");
    refuse_idle(wanted && !errors, option, "on a table without errors");
    refuse_idle(given_.correlation_length && data.covariance, "--correlation-length", "beside a covariance");
  }

  void choose_overlays() {
    if (glue()) overlays = su3_viscosity_overlays(*tc);
    for (const auto& [column, path] : given_.overlays) {
      require_drawable(column, model.species());
      overlays.push_back(read_overlay(column, path, tc));
      inputs.push_back(path);
    }
  }

  const FitArguments& given_;
};

}  // namespace qpml::cli
