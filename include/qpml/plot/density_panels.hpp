// The panels of a fit at finite density.
#pragma once

#include <vector>

#include "qpml/density/checks.hpp"
#include "qpml/plot/panel.hpp"

namespace qpml::detail::plot {

class DensityPanels {
 public:
  explicit DensityPanels(const Fit& fit)
      : fit_(fit), dense_(fit), checks_(checks_of(fit)), T_(log_spaced(*fit.density_range, 60)) {}

  [[nodiscard]] std::vector<Panel> all() const {
    std::vector<Panel> panels{higher_orders()};
    if (!dense_.supports({{1}})) return panels;
    panels.insert(panels.end(), {baryon_density(), masses(), plane()});
    return panels;
  }

 private:
  static Label at_mu(double mu_over_T) { return {text("{/:Italic μ}_B/{/:Italic T} = ", mu_over_T), 10}; }

  static std::vector<Point> points_of(const Series& rows) {
    std::vector<Point> points;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const double error = rows.error.empty() ? 0 : rows.error[i];
      points.push_back({rows.temperature[i], rows.value[i], rows.value[i] - error, rows.value[i] + error});
    }
    return points;
  }

  [[nodiscard]] Panel higher_orders() const {
    Panel panel("higher", "Higher orders, not fitted", "{/:Italic χ}");
    std::size_t colour = 0;
    for (const Check& check : checks_) {
      const std::optional<Susceptibility> chi = Susceptibility::of(check.rows.observable);
      if (!chi || check.mu_over_T != Charges{} || !dense_.support().has(*chi)) continue;
      Values central = T_;
      for (double& T : central) T = density::extrapolated(dense_, *fit_.density_range, *chi, T);
      panel.points(points_of(check.rows), text("linetype ", Panel::hue(colour), " @lattice"));
      panel.curve({T_, central, Values(T_.size(), undefined), Values(T_.size(), undefined)}, colour++,
                  Label::of(chi->observable()));
    }
    return panel;
  }

  [[nodiscard]] Panel baryon_density() const {
    const Observable n = observables::density(0);
    Panel panel("density", "Baryon density, not fitted", Label::of(n).markup);
    Values potentials;
    for (const Check& check : checks_) {
      if (check.rows.observable != n || !check.mu_over_T || check.mu_over_T->Q != 0 ||
          check.mu_over_T->S != 0)
        continue;
      const auto place =
          std::find(potentials.begin(), potentials.end(), check.mu_over_T->B) - potentials.begin();
      if (place == std::ssize(potentials)) potentials.push_back(check.mu_over_T->B);
      panel.points(points_of(check.rows), text("linetype ", Panel::hue(place), " @lattice"));
    }
    if (potentials.empty()) potentials = {1, 2, 3};
    for (std::size_t i = 0; i < potentials.size(); ++i) {
      const Curves at = density::banded(fit_, {n}, T_, {{potentials[i]}}, false);
      panel.curve({T_, at[n.name], at[n.name + "_lo"], at[n.name + "_hi"]}, i, at_mu(potentials[i]));
    }
    return panel;
  }

  [[nodiscard]] Panel masses() const {
    Panel panel("dense_mass", "Masses at finite density", "{/:Italic m}  [GeV]");
    Observables wanted;
    for (const Species& species : fit_.species) wanted.push_back(observables::mass(species.name));
    for (const auto& [mu, dashes] :
         {std::pair(0.0, "solid"), std::pair(2.0, "(6, 3)"), std::pair(3.5, "(2, 3)")}) {
      const Curves at = density::one_member(fit_, {}, wanted, T_, {{mu}}, false);
      for (std::size_t i = 0; i < wanted.size(); ++i)
        panel.line(T_, at[wanted[i].name], text("linetype ", Panel::hue(i), " dashtype ", dashes),
                   mu == 0 ? Label::plain(fit_.species[i].name) : Label());
      panel.explain(text("lines linecolor 'gray30' linewidth 1.8 dashtype ", dashes), at_mu(mu));
    }
    return panel;
  }

  /// At n_S = 0 if the data allow it, and else at μ_S = 0.
  [[nodiscard]] Panel plane() const {
    const bool neutral = dense_.supports({{1}, true});
    Panel panel("plane", text("Isentropes at ", neutral ? "{/:Italic n}_S" : "{/:Italic μ}_S", " = 0"),
                "{/:Italic T}  [GeV]");
    Values edge{0};
    Values height{T_.front()};
    for (const double T : T_) {
      edge.push_back(T * dense_.edge(T, {{DenseFit::max_mu_over_T.B}, neutral}).mu_over_T.B);
      height.push_back(T);
    }
    panel.line(edge, height, "@level", Label::plain("domain"));
    std::size_t colour = 0;
    for (const double s_over_n : {420, 144, 51, 30}) {
      Values mu;
      Values T;
      for (const DenseRow& row : dense_.isentrope(s_over_n, T_, {.neutral = neutral})) {
        mu.push_back(row.mu.B);
        T.push_back(row.T);
      }
      panel.line(mu, T, text("linetype ", Panel::hue(colour++)),
                 {text("{/:Italic s}/{/:Italic n}_B = ", s_over_n), 10});
    }
    panel.own_abscissa("{/:Italic μ}_B  [GeV]", 1.05 * *std::max_element(edge.begin(), edge.end()));
    return panel;
  }

  const Fit& fit_;
  DenseFit dense_;
  std::vector<Check> checks_;
  Values T_;
};

}  // namespace qpml::detail::plot
