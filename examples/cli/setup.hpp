// From the options of `qpml fit` to a model, its settings and its data.
#pragma once

#include <algorithm>

#include "qpml/io/model_file.hpp"
#include "qpml/models/density.hpp"
#include "qpml/models/glue.hpp"
#include "qpml/models/qcd.hpp"
#include "qpml/plot/overlay.hpp"
#include "sources.hpp"

namespace qpml::cli {

/// The same mass on networks of another shape.
inline Mass reshaped(const Mass& mass, const nn::Shape& shape) {
  if (mass.scaled_input()) return Mass::network(shape);
  return Mass::of_networks(static_cast<int>(mass.networks().size()), mass, shape);
}

class Setup {
 public:
  Model model;
  FitOptions options;
  std::vector<Table> tables;
  std::vector<Overlay> overlays;
  std::vector<std::string> inputs;  ///< the files that were read
  std::optional<double> tc;         ///< GeV, if the model or the table uses it

  explicit Setup(const FitArguments& arguments) : given_(arguments) {
    tc = glue() ? given_.tc.value_or(lattice::su3_tc) : given_.tc;
    if (tc) require_tc(*tc);
    choose_model();
    choose_networks();
    choose_options();
    choose_tables();
    refuse_idle_noise_options();
    choose_overlays();
  }

  [[nodiscard]] std::vector<Measurements> data() const {
    std::vector<Measurements> all(tables.size());
    for (std::size_t t = 0; t < all.size(); ++t) all[t] = tables[t].data;
    return all;
  }

  /// Whether the model is glue, and the table has more pressure, or colder rows, than pure glue would.
  [[nodiscard]] bool may_hold_quarks() const {
    const auto unlike_glue = [&](const Series& series) {
      if (!is_linear_in_pressure(series.observable)) return false;
      const double most = series.observable == Observable::I
                              ? 2 * *model.ideal_limit
                              : from_pressure(series.observable, *model.ideal_limit, 0.0, 0.0);
      return *std::max_element(series.value.begin(), series.value.end()) > 1.1 * most ||
             *std::max_element(series.temperature.begin(), series.temperature.end()) <= model.valid_above;
    };
    return glue() && std::any_of(tables.begin(), tables.end(), [&](const Table& table) {
             return std::any_of(table.data.series.begin(), table.data.series.end(), unlike_glue);
           });
  }

  /// What summary.json should record, and a `Fit` does not hold.
  [[nodiscard]] Json more_settings() const {
    using detail::json::written;
    Json each = Json::array();
    for (std::size_t t = 0; t < tables.size(); ++t) {
      const TableArguments given = t < given_.tables.size() ? given_.tables[t] : TableArguments();
      each.push_back({{"covariance", written(given.covariance)},
                      {"samples", written(given.samples)},
                      {"resampling", written(given.resampling)},
                      {"read", tables[t].read},
                      {"ignored", tables[t].ignored}});
    }
    Json settings{{"tc", written(tc)}};
    settings.update(each[0]);
    settings["tables"] = each;
    return settings;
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
    if (given_.density) model = models::with_density(model);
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
    const TableArguments& all = given_.all_tables;
    if (all.observables) options.observables = observables_named(*all.observables, model);
    take(options.anchor, given_.anchor);
    take(options.range, all.range);
    take(options.members, given_.members);
    take(options.epochs, given_.epochs);
    take(options.threads, given_.threads);
    take(options.nodes, given_.nodes);
    take(options.seed, given_.seed);
    take(options.schedule.rate, given_.learning_rate);
    take(options.chi2_limit, given_.chi2_limit);
    take(options.loss_limit, given_.loss_limit);
    take(options.correlation_length, all.correlation_length);
    take(options.errors, all.errors);
    take(options.split_width, given_.split_width);
    take(options.k, given_.k);
    take(options.rate, given_.rate);
    refuse_idle(options.solver != Solver::adam && (given_.epochs || given_.learning_rate),
                given_.epochs ? "--epochs" : "--learning-rate",
                "on the gauss-newton solver; add --solver adam");
    refuse_idle(!model.coupling && (given_.k || given_.rate), given_.k ? "--k" : "--rate",
                "on a model without a coupling");
    const auto trained = std::count_if(model.masses().begin(), model.masses().end(),
                                       [](const Mass& m) { return m.unknowns() > 0; });
    refuse_idle(given_.split_width && (paper() || trained < 2), "--split-width",
                paper() ? "in the paper recipe" : "with under two free masses");
  }

  void choose_tables() {
    if (!given_.tables[0].data && !glue() && !qcd() && !given_.density)
      fail("a model file needs --data; `qpml datasets` lists the bundled tables");
    const std::string usual =
        (glue() ? lattice::su3_borsanyi2012() : (given_.density ? lattice::wb2013() : lattice::hotqcd2014()))
            .name;
    bool in_tc = false;
    for (const TableArguments& given : given_.tables) {
      tables.push_back(table_of(given.data.value_or(usual), given, model, tc, inputs));
      in_tc = in_tc || tables.back().uses_tc;
    }
    if (given_.density) complete_for_density();
    if (in_tc) tc = tc.value_or(lattice::su3_tc);  // the bundled table's own
    refuse_idle(given_.tc && !glue() && !in_tc && given_.overlays.empty(), "--tc",
                "unless the model is glue or the table is in T/Tc");
  }

  /// Wuppertal-Budapest gives the equation of state, or the susceptibilities, if the user's tables do not.
  void complete_for_density() {
    bool equation_of_state = false;
    bool susceptibilities = false;
    for (const Table& table : tables) {
      for (const Series& series : table.data.series) {
        equation_of_state = equation_of_state || is_linear_in_pressure(series.observable);
        susceptibilities = susceptibilities || Susceptibility::of(series.observable);
      }
    }
    if (!equation_of_state) tables.push_back({lattice::wb2013()});
    if (susceptibilities) return;
    for (const Measurements& bundled : lattice::susceptibilities()) {
      const auto is_it = [&](const Table& table) { return table.data.name == bundled.name; };
      if (std::none_of(tables.begin(), tables.end(), is_it)) tables.push_back({bundled});
    }
  }

  void refuse_idle_noise_options() const {
    const auto refuse = [&](const TableArguments& given, bool errors, bool covariance) {
      const bool wanted = given.errors || given.correlation_length;
      const char* const flag = given.errors ? "--errors" : "--correlation-length";
      refuse_idle(wanted && paper(), flag, "in the paper recipe");
      refuse_idle(wanted && !errors, flag, "on a table without errors");
      refuse_idle(wanted && covariance, flag, "beside a covariance");
    };
    bool errors = false;
    bool covariances = true;
    for (std::size_t t = 0; t < tables.size(); ++t) {
      const Measurements& table = tables[t].data;
      if (t < given_.tables.size()) refuse(given_.tables[t], has_errors(table), table.covariance.has_value());
      errors = errors || has_errors(table);
      covariances = covariances && table.covariance;
    }
    refuse(given_.all_tables, errors, covariances);
    refuse_idle(paper() && (given_.chi2_limit || given_.loss_limit),
                given_.chi2_limit ? "--chi2-limit" : "--loss-limit", "in the paper recipe");
    refuse_idle(given_.chi2_limit && !errors, "--chi2-limit", "on a table without errors");
  }

  void choose_overlays() {
    if (glue()) overlays = su3_viscosity_overlays(*tc);
    Observables columns = observables::built_in();
    for (const Observable& one : model.observables()) {
      if (!holds(columns, one)) columns.push_back(one);
    }
    for (const auto& [column, path] : given_.overlays) {
      overlays.push_back(
          read_overlay(named<Observable>(column, "an overlay's column", columns).name, path, tc));
      inputs.push_back(path);
    }
  }

  const FitArguments& given_;
};

}  // namespace qpml::cli
