// What each panel of a fit's figure shows.
#pragma once

#include <filesystem>
#include <numbers>
#include <string>
#include <vector>

#include "qpml/core/macros.hpp"
#include "qpml/data/select.hpp"
#include "qpml/ensemble/curves.hpp"
#include "qpml/plot/density_panels.hpp"

namespace qpml::detail::plot {

class Panels {
 public:
  static constexpr std::size_t across = 3;

  Panels(const Fit& fit, const std::vector<Overlay>& overlays)
      : fit_(fit), overlays_(overlays), curves_(curves(fit)), T_(curves_["T"]) {}

  /// g² and σ/T appear where they have points, or where the last row has room.
  [[nodiscard]] std::vector<Panel> all() const {
    std::vector<Panel> panels{equation_of_state(), residuals(),  sound(),
                              masses(false),       masses(true), ratios()};
    Observables optional;
    for (const Observable& one : fit_.observables) {
      if (one == observables::eta_s) panels.push_back(viscosity());
      if (is_thermodynamic(one) || Susceptibility::of(one) || !one.masses.empty() ||
          one == observables::eta_s || one == observables::zeta_s)
        continue;
      if ((one == observables::g2 || one == observables::sigma_T) && !has_points(one)) {
        optional.push_back(one);
      } else {
        panels.push_back(single(one));
      }
    }
    std::vector<Panel> last;  // these have other axes than T at their end
    if (fit_.density_range) {
      panels.insert(panels.end(), {susceptibilities(2), susceptibilities(4)});
      last = DensityPanels(fit_).all();
    }
    last.push_back(loss());
    for (std::vector<Panel>* list : {&panels, &last})
      std::erase_if(*list, [](const Panel& panel) { return panel.empty(); });
    for (const Observable& one : optional) {
      if ((panels.size() + last.size()) % across != 0 && curves_[one.name].back() > 0)
        panels.push_back(single(one));
    }
    panels.insert(panels.end(), last.begin(), last.end());
    return panels;
  }

 private:
  [[nodiscard]] std::size_t place_of(const Observable& observable) const {
    return std::find(fit_.observables.begin(), fit_.observables.end(), observable) - fit_.observables.begin();
  }

  /// With several tables, each has its own symbol.
  [[nodiscard]] std::string symbol(std::size_t table) const {
    constexpr std::array symbols{6, 5, 8, 13, 10, 15, 4, 7};
    return fit_.tables.size() == 1 ? "@lattice"
                                   : text("@lattice pointtype ", symbols[table % symbols.size()]);
  }
  [[nodiscard]] std::string marker(std::size_t colour, std::size_t table) const {
    return text("linetype ", Panel::hue(colour), ' ', symbol(table));
  }

  void explain_tables(Panel& panel, const Observables& shown) const {
    for (std::size_t t = 0; t < fit_.tables.size() && fit_.tables.size() > 1; ++t) {
      const Measurements& table = fit_.tables[t];
      if (std::none_of(shown.begin(), shown.end(), [&](const Observable& one) { return table.find(one); }))
        continue;
      const std::string name = std::filesystem::path(table.name).filename();
      panel.explain("points linecolor 'gray30' " + symbol(t),
                    Label::plain(name.empty() ? text("table ", t + 1) : name));
    }
  }

  [[nodiscard]] Values column(const std::string& name, bool over_T = false) const {
    Values values = curves_[name];
    for (std::size_t row = 0; over_T && row < values.size(); ++row) values[row] /= T_[row];
    return values;
  }

  [[nodiscard]] bool has_points(const Observable& one) const {
    return std::any_of(overlays_.begin(), overlays_.end(),
                       [&](const Overlay& other) { return other.column == one.name; }) ||
           std::any_of(fit_.tables.begin(), fit_.tables.end(),
                       [&](const Measurements& table) { return table.find(one); });
  }

  static std::vector<Point> scaled(std::vector<Point> points, bool over_T) {
    for (auto& [T, value, low, high] : points) {
      for (double* y : {&value, &low, &high}) *y /= over_T ? T : 1;
    }
    return points;
  }

  [[nodiscard]] std::vector<Point> measured(const Measurements& table, const Series& series) const {
    Values errors = errors_of(table, series);
    errors.resize(series.size());
    std::vector<Point> points;
    for (std::size_t i = 0; i < series.size(); ++i) {
      const double value = series.value[i];
      if (fit_.range().contains(series.temperature[i]))
        points.push_back({series.temperature[i], value, value - errors[i], value + errors[i]});
    }
    return points;
  }

  /// A column with its band, and all that was measured, asked or overlaid of it.
  void add(Panel& panel, const Observable& observable, std::size_t colour, const Label& label = {},
           bool over_T = false) const {
    const std::string& name = observable.name;
    for (std::size_t t = 0; t < fit_.tables.size(); ++t) {
      if (const Series* const series = fit_.tables[t].find(observable))
        panel.points(scaled(measured(fit_.tables[t], *series), over_T), marker(colour, t));
    }
    const bool fixed =
        std::all_of(observable.masses.begin(), observable.masses.end(), [&](const std::string& species) {
          return std::count(fit_.fixed.begin(), fit_.fixed.end(), species) > 0;
        });
    panel.curve({T_, column(name, over_T), column(name + "_lo", over_T), column(name + "_hi", over_T)},
                colour, label, fixed ? std::vector<Range>() : fit_.on_prior);
    for (const Softness& constraint : fit_.constraints) {
      if (constraint.observable != name || constraint.above >= T_.back() || over_T) continue;
      const bool has_width = constraint.conditions == 1 && constraint.bound == Bound::equal;
      panel.level({std::max(constraint.above, T_.front()), T_.back()}, constraint.value,
                  has_width ? constraint.width : 0,
                  Label::plain(text("constraint", relation(constraint.bound), constraint.value,
                                    has_width ? text(" ± ", constraint.width) : "")));
    }
    for (std::size_t i = 0; i < overlays_.size(); ++i) {
      const std::vector<Point>& points = overlays_[i].points;
      if (overlays_[i].column != name) continue;
      const bool bars =
          std::all_of(points.begin(), points.end(), [](Point p) { return std::isnan(p.value); });
      panel.points(scaled(points, over_T), bars ? "@interval" : text("@overlay pointtype ", 5 + 2 * (i % 6)),
                   Label::plain(overlays_[i].label));
    }
  }

  void explain_the_prior(Panel& panel) const {
    if (!fit_.on_prior.empty() && !panel.empty())
      panel.explain("lines linecolor 'gray30' linewidth 1.8 @on_prior",
                    Label::plain(fit_.options.recipe == Recipe::paper ? "not from data" : "from the prior"));
  }

  [[nodiscard]] Panel equation_of_state() const {
    Panel panel("eos", "Equation of state and lattice points", "");
    Observables shown;
    std::vector<std::string> labels;
    for (const Observable& one : fit_.observables) {
      if (!is_linear_in_pressure(one) || (one != Observable::p && one != Observable::I && !has_points(one)))
        continue;
      add(panel, one, place_of(one), Label::of(one));
      shown.push_back(one);
      labels.push_back(Label::of(one).markup);
    }
    panel.label_axis(joined(labels, ",  "));
    explain_tables(panel, shown);
    return panel;
  }

  /// In units of the errors if every point has one, or else of a power of ten.
  [[nodiscard]] Panel residuals() const {
    struct Misses {
      Observable observable;
      std::size_t table;
      std::vector<Point> points{};
    };
    std::vector<Misses> all;
    bool pulls = true;
    double largest = 1e-15;
    for (const Observable& one : fit_.observables) {
      for (std::size_t t = 0; t < fit_.tables.size() && is_linear_in_pressure(one); ++t) {
        const Series* const series = fit_.tables[t].find(one);
        if (series == nullptr) continue;
        all.push_back({one, t});
        for (const auto& [T, value, low, high] : measured(fit_.tables[t], *series)) {
          const double miss = fit_.central.profile.at(one, T) - value;
          all.back().points.push_back({T, miss, value - high, high - value});
          pulls = pulls && high > value;
          largest = std::max(largest, std::abs(miss));
        }
      }
    }
    const auto power = static_cast<int>(std::floor(std::log10(largest)));
    Panel panel("residual", "Residuals of the central fit",
                pulls ? "(fit − lattice) / error"
                      : text("(fit − lattice) × 10^{", power > 0 ? "−" : "", std::abs(power), '}'));
    panel.level(fit_.range(), 0, pulls ? 1 : 0, {});
    for (std::size_t i = 0; i < all.size(); ++i) {
      auto& [observable, table, points] = all[i];
      for (Point& point : points) point = {point.T, point.value / (pulls ? point.high : std::pow(10, power))};
      const bool first = i == 0 || all[i - 1].observable != observable;
      panel.points(points, marker(place_of(observable), table), first ? Label::of(observable) : Label());
    }
    return panel;
  }

  [[nodiscard]] Panel single(const Observable& observable) const {
    const std::string unit =
        observable.in_GeV == 0
            ? ""
            : text("  [GeV", observable.in_GeV == 1 ? "" : text("^{", observable.in_GeV, '}'), ']');
    Panel panel(text("column", place_of(observable), '_'),
                literal(observable.title.empty() ? observable.name : observable.title),
                Label::of(observable).markup + unit);
    add(panel, observable, is_thermodynamic(observable) ? place_of(observable) : 0);
    explain_tables(panel, {observable});
    return panel;
  }

  [[nodiscard]] Panel susceptibilities(int order) const {
    Panel panel(text("order", order, '_'),
                order == 2 ? "Susceptibilities of second order" : "Susceptibilities of fourth order",
                "{/:Italic χ}");
    std::size_t colour = 0;
    for (const Observable& one : fit_.observables) {
      if (const auto chi = Susceptibility::of(one); chi && chi->order() == order)
        add(panel, one, colour++, {Label::of(one).markup, 3});
    }
    return panel;
  }

  [[nodiscard]] Panel sound() const {
    Panel panel = single(Observable::cs2);
    panel.level(fit_.range(), 1.0 / 3, 0, {"conformal limit", 15});
    return panel;
  }

  [[nodiscard]] Panel masses(bool over_T) const {
    Panel panel = over_T ? Panel("scaled", "Masses over temperature", "{/:Italic m}/{/:Italic T}")
                         : Panel("mass", "Masses", "{/:Italic m}  [GeV]");
    const bool split =
        fit_.species.size() > fit_.fixed.size() + 1;  // one free mass alone is fixed by the data
    Observables shown;
    for (std::size_t i = 0; i < fit_.species.size(); ++i) {
      const std::string& species = fit_.species[i].name;
      const Observable& m = shown.emplace_back(observables::mass(species));
      add(panel, m, i, Label::plain(species), over_T);
      if (split && std::count(fit_.fixed.begin(), fit_.fixed.end(), species) == 0)
        panel.allowed(T_, column(m.name + "_min", over_T), column(m.name + "_max", over_T), i);
    }
    panel.explain("boxes @band_key",
                  Label::plain(fit_.options.recipe == Recipe::paper ? "over seeds" : "68% band"));
    explain_the_prior(panel);
    if (split) {
      panel.explain("linespoints @least linecolor 'gray30'", {"least allowed", 12});
      panel.explain("linespoints @greatest linecolor 'gray30'", {"most allowed", 12});
    }
    explain_tables(panel, shown);
    return panel;
  }

  [[nodiscard]] Panel ratios() const {
    Panel panel("ratio", "Mass ratios", "ratio of masses");
    const std::vector<std::string>& species = fit_.central.profile.species;
    Observables shown;
    for (const Observable& one : fit_.observables) {
      if (one.masses.size() != 2) continue;
      add(panel, one, std::find(species.begin(), species.end(), one.masses[0]) - species.begin(),
          Label::plain(one.masses[0] + '/' + one.masses[1]));
      shown.push_back(one);
    }
    explain_the_prior(panel);
    explain_tables(panel, shown);
    return panel;
  }

  [[nodiscard]] Panel viscosity() const {
    const Observable& shear = observables::eta_s;
    const Observable& bulk = observables::zeta_s;
    const bool both = !std::isnan(curves_[bulk.name].back());
    Panel panel("viscosity", "Viscosity over entropy density",
                Label::of(shear).markup + (both ? ",  " + Label::of(bulk).markup : ""));
    add(panel, shear, 0, Label::of(shear));
    add(panel, bulk, 1, Label::of(bulk));
    if (panel.empty()) return panel;
    if (const auto& point = fit_.calibration; point && fit_.range().contains(point->T)) {
      panel.points({{point->T, point->value, point->value - point->error, point->value + point->error}},
                   "@calibration", Label::plain("calibration of k"));
    }
    panel.level(fit_.range(), 1 / (4 * std::numbers::pi), 0, {"1/4{/:Italic π}", 4});
    explain_tables(panel, {shear, bulk});
    return panel;
  }

  [[nodiscard]] Panel loss() const {
    Panel panel("loss", "Training of the central fit", "loss");
    Values steps;
    Values losses;
    for (const auto& [step, value] : fit_.central.history) {
      steps.push_back(step);
      losses.push_back(value > 0 ? value : undefined);
    }
    if (steps.size() > 1) panel.history(steps, losses);
    return panel;
  }

  const Fit& fit_;
  const std::vector<Overlay>& overlays_;
  Curves curves_;
  Values T_;
};

}  // namespace qpml::detail::plot
