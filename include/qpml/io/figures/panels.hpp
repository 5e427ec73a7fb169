// What each panel of a fit's figure shows.
#pragma once

#include <charconv>
#include <map>
#include <numbers>
#include <set>
#include <string>
#include <vector>

#include "qpml/core/macros.hpp"
#include "qpml/data/select.hpp"
#include "qpml/fit/curves.hpp"
#include "qpml/io/figures/panel.hpp"

namespace qpml::detail::plot {

class Panels {
 public:
  static constexpr std::size_t across = 3;

  Panels(const Fit& fit, const std::vector<Overlay>& overlays)
      : fit_(fit), overlays_(overlays), curves_(curves(fit)), T_(curves_["T"]) {}

  /// g² and σ/T appear where they are overlaid, or where the last row has room.
  [[nodiscard]] std::vector<Panel> all() const {
    std::vector<Panel> panels{equation_of_state(),
                              residuals(),
                              sound(),
                              masses(false),
                              masses(true),
                              ratios(),
                              single("B", "Bag term", "{/:Italic B}/{/:Italic T}^4"),
                              viscosity()};
    const Panel last = loss();
    std::erase_if(panels, [](const Panel& panel) { return panel.empty(); });
    const auto offer = [&](const char* column, const char* title, const char* y_label) {
      const bool room = (panels.size() + (last.empty() ? 0 : 1)) % across != 0 && curves_[column].back() > 0;
      if (room || overlaid(column)) panels.push_back(single(column, title, y_label));
    };
    offer("g2", "Coupling", "{/:Italic g}^2");
    offer("sigma_T", "Electric conductivity", "{/:Italic σ}/{/:Italic T}");
    if (!last.empty()) panels.push_back(last);
    return panels;
  }

 private:
  static Label label_of(Observable observable) {
    constexpr std::array markup{"{/:Italic p}/{/:Italic T}^4", "{/:Italic I}/{/:Italic T}^4",
                                "{/:Italic e}/{/:Italic T}^4", "{/:Italic s}/{/:Italic T}^3",
                                "{/:Italic c}@_s^2"};
    return {markup[static_cast<std::size_t>(observable)], 4};
  }

  static std::string marker(Observable observable) {
    return text("linetype ", Panel::hue(static_cast<std::size_t>(observable)), " @lattice");
  }

  [[nodiscard]] std::string mass_column(std::size_t i) const { return "m_" + fit_.species[i].name; }

  [[nodiscard]] Band band(const std::string& column) const {
    return {T_, curves_[column], curves_[column + "_lo"], curves_[column + "_hi"]};
  }

  [[nodiscard]] bool overlaid(std::string_view column) const {
    return std::any_of(overlays_.begin(), overlays_.end(),
                       [&](const Overlay& one) { return one.column == column; });
  }

  void overlay(Panel& panel, std::string_view column, bool over_T = false) const {
    for (std::size_t i = 0; i < overlays_.size(); ++i) {
      if (overlays_[i].column != column) continue;
      std::vector<Point> points = overlays_[i].points;
      for (auto& [T, value, low, high] : points) {
        for (double* y : {&value, &low, &high}) *y /= over_T ? T : 1;
      }
      const bool bars =
          std::all_of(points.begin(), points.end(), [](Point p) { return std::isnan(p.value); });
      panel.points(points, bars ? "@interval" : text("@overlay pointtype ", 5 + 2 * (i % 6)),
                   Label::plain(overlays_[i].label));
    }
  }

  /// A series of the table. Its errors are the covariance's, if that covers it.
  [[nodiscard]] std::vector<Point> measured(const Series& series) const {
    Values errors = series.error;
    errors.resize(series.size());
    if (const auto& covariance = fit_.data.covariance) {
      const std::size_t side = covariance_size(fit_.data, covariance->observables);
      std::size_t entry = 0;
      for (const Observable covered : covariance->observables) {
        for (std::size_t i = 0; i < fit_.data.find(covered)->size(); ++i, ++entry) {
          if (covered == series.observable) errors[i] = std::sqrt(covariance->matrix[entry * (side + 1)]);
        }
      }
    }
    std::vector<Point> points;
    for (std::size_t i = 0; i < series.size(); ++i) {
      const double value = series.value[i];
      if (!fit_.range().contains(series.temperature[i])) continue;
      points.push_back({series.temperature[i], value, value - errors[i], value + errors[i]});
    }
    return points;
  }

  void add_observable(Panel& panel, Observable observable, const Label& label) const {
    const std::string column(name_of(observable));
    if (const Series* series = fit_.data.find(observable))
      panel.points(measured(*series), marker(observable));
    panel.curve(band(column), static_cast<std::size_t>(observable), label);
    overlay(panel, column);
  }

  [[nodiscard]] Panel equation_of_state() const {
    Panel panel("eos", "Equation of state and lattice points", "");
    std::vector<std::string> shown;
    for (const Observable one : {Observable::p, Observable::I, Observable::e, Observable::s}) {
      if (one > Observable::I && !fit_.data.find(one) && !overlaid(name_of(one))) continue;
      add_observable(panel, one, label_of(one));
      shown.push_back(label_of(one).markup);
    }
    panel.label_axis(joined(shown, ",  "));
    return panel;
  }

  /// In units of the errors if every point has one, or else of a power of ten.
  [[nodiscard]] Panel residuals() const {
    std::map<Observable, std::vector<Point>> misses;
    bool pulls = true;
    double largest = 1e-15;
    for (const Series& series : fit_.data.series) {
      if (series.observable == Observable::cs2) continue;
      for (const auto& [T, value, low, high] : measured(series)) {
        const double miss = thermodynamics(T, fit_.central.profile.pressure_at(T))[series.observable] - value;
        misses[series.observable].push_back({T, miss, value - high, high - value});
        pulls = pulls && high > value;
        largest = std::max(largest, std::abs(miss));
      }
    }
    const auto power = static_cast<int>(std::floor(std::log10(largest)));
    Panel panel("residual", "Residuals of the central fit",
                pulls ? "(fit − lattice) / error"
                      : text("(fit − lattice) × 10^{", power > 0 ? "−" : "", std::abs(power), '}'));
    panel.level(fit_.range(), 0, pulls ? 1 : 0, {});
    for (auto& [observable, points] : misses) {
      for (Point& point : points) point = {point.T, point.value / (pulls ? point.high : std::pow(10, power))};
      panel.points(points, marker(observable), label_of(observable));
    }
    return panel;
  }

  [[nodiscard]] Panel sound() const {
    Panel panel("sound", "Speed of sound", label_of(Observable::cs2).markup);
    add_observable(panel, Observable::cs2, {});
    panel.level(fit_.range(), 1.0 / 3, 0, {"conformal limit", 15});
    return panel;
  }

  [[nodiscard]] Panel masses(bool over_T) const {
    Panel panel = over_T ? Panel("scaled", "Masses over temperature", "{/:Italic m}/{/:Italic T}")
                         : Panel("mass", "Masses", "{/:Italic m}  [GeV]");
    const auto scaled = [&](const std::string& column) {
      Values values = curves_[column];
      for (std::size_t row = 0; over_T && row < values.size(); ++row) values[row] /= T_[row];
      return values;
    };
    const bool split = fit_.species.size() > 1;  // one mass alone is fixed by the data
    for (std::size_t i = 0; i < fit_.species.size(); ++i) {
      const std::string m = mass_column(i);
      panel.curve({T_, scaled(m), scaled(m + "_lo"), scaled(m + "_hi")}, i,
                  Label::plain(fit_.species[i].name));
      if (split) panel.allowed(T_, scaled(m + "_min"), scaled(m + "_max"), i);
    }
    panel.explain("boxes @band_key", {"68% band", 8});
    if (split) {
      panel.explain("linespoints @least linecolor 'gray30'", {"least allowed", 12});
      panel.explain("linespoints @greatest linecolor 'gray30'", {"most allowed", 12});
    }
    for (std::size_t i = 0; i < fit_.species.size(); ++i) overlay(panel, mass_column(i), over_T);
    return panel;
  }

  [[nodiscard]] Band ratio(std::size_t a, std::size_t b) const {
    const auto of = [&](const Member& member, double T) {
      const Values mass = member.profile.at(T).mass;
      return mass[a] / mass[b];
    };
    Band result{T_, {}, {}, {}};
    for (const double T : T_) {
      Values spread;
      for (const Member& member : fit_.members) {
        if (!member.failed()) spread.push_back(of(member, T));
      }
      result.central.push_back(of(fit_.central, T));
      result.low.push_back(quantile(spread, 0.16));
      result.high.push_back(quantile(spread, 0.84));
    }
    return result;
  }

  /// Draws each constraint whose name begins like "m_a/m_b = 2", and says whether there was one.
  bool add_constraints(Panel& panel, std::size_t a, std::size_t b) const {
    bool found = false;
    for (const Softness& constraint : fit_.constraints) {
      const std::string& name = constraint.name;
      const std::string relation =
          std::array{" = ", " >= ", " <= "}[static_cast<std::size_t>(constraint.bound)];
      const std::string start = text(mass_column(a), '/', mass_column(b), relation);
      if (!name.starts_with(start) || constraint.above >= T_.back()) continue;
      double value = 0;
      const auto [end, error] = std::from_chars(name.data() + start.size(), name.data() + name.size(), value);
      if (error != std::errc()) continue;
      const bool has_width = *end == '\0' && constraint.bound == Bound::equal;  // or the width is of a sum
      panel.level(
          {std::max(constraint.above, T_.front()), T_.back()}, value, has_width ? constraint.width : 0,
          Label::plain(text("constraint", relation, value, has_width ? text(" ± ", constraint.width) : "")));
      found = true;
    }
    return found;
  }

  /// The constrained ratios, and each remaining species over one common mass.
  [[nodiscard]] Panel ratios() const {
    Panel panel("ratio", "Mass ratios", "ratio of masses");
    std::set<std::size_t> shown;
    std::size_t common = 0;
    const auto add = [&](std::size_t a, std::size_t b) {
      panel.curve(ratio(a, b), a, Label::plain(fit_.species[a].name + '/' + fit_.species[b].name));
      shown.insert({a, b});
      common = b;
    };
    for (std::size_t a = 0; a < fit_.species.size(); ++a) {
      for (std::size_t b = 0; b < fit_.species.size(); ++b) {
        if (add_constraints(panel, a, b)) add(a, b);
      }
    }
    for (std::size_t a = 0; a < fit_.species.size(); ++a) {
      if (a != common && !shown.contains(a)) add(a, common);
    }
    return panel;
  }

  [[nodiscard]] Panel single(const std::string& column, const char* title, const char* y_label) const {
    Panel panel(column + '_', title, y_label);
    panel.curve(band(column), 0);
    overlay(panel, column);
    return panel;
  }

  [[nodiscard]] Panel viscosity() const {
    const std::string shear = "{/:Italic η}/{/:Italic s}";
    const std::string bulk = "{/:Italic ζ}/{/:Italic s}";
    Panel panel("viscosity", "Viscosity over entropy density",
                fit_.options.closure == Closure::entropy ? shear + ",  " + bulk : shear);
    panel.curve(band("eta_s"), 0, {shear, 3});
    panel.curve(band("zeta_s"), 1, {bulk, 3});
    overlay(panel, "eta_s");
    overlay(panel, "zeta_s");
    if (!panel.empty()) panel.level(fit_.range(), 1 / (4 * std::numbers::pi), 0, {"1/4{/:Italic π}", 4});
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
