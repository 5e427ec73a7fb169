// What a reader of a fit must be told.
#pragma once

#include <algorithm>
#include <numbers>
#include <string>
#include <vector>

#include "qpml/core/samples.hpp"
#include "qpml/fit/model.hpp"
#include "qpml/fit/result.hpp"
#include "qpml/fit/targets.hpp"

namespace qpml::fitting {

/// The central fit against every fitted series, and then against the table's others. Those that were
/// `asked` for count as fitted: in the entropy closure they give s, or the constant in the pressure.
inline std::vector<Agreement> agreement_of(const Profile& central, const Targets& targets,
                                           const Observables& asked) {
  std::vector<Agreement> result;
  const auto compare = [&](const FittedSeries& series, bool fitted) {
    Agreement one{series.observable, fitted};
    for (const Datum& datum : series.data) {
      if (!central.range().contains(datum.T)) continue;
      const double miss =
          thermodynamics(datum.T, central.pressure_at(datum.T))[one.observable] - datum.of(targets.values);
      one.points += 1;
      one.rms += miss * miss;
      one.chi2 += ad::square(miss / targets.error(datum));
    }
    one.rms = std::sqrt(one.rms / static_cast<double>(one.points));
    if (one.points > 0) result.push_back(one);
  };
  for (const FittedSeries& series : targets.fitted) compare(series, true);
  for (const Series& series : targets.table.series) {
    if (holds(targets.observables(), series.observable)) continue;
    compare(targets.as_given(series.observable), holds(asked, series.observable));
  }
  return result;
}

/// "from 0.2 to 0.3 GeV", for each stretch of nodes at which `holds(column)`; empty if there is none.
template <std::predicate<double> Predicate>
std::string stretches(const Profile& profile, const std::vector<double>& column, const Predicate& holds) {
  std::vector<std::string> found;
  for (auto first = column.begin(); (first = std::find_if(first, column.end(), holds)) != column.end();) {
    const auto end = std::find_if_not(first, column.end(), holds);
    found.push_back(text("from ", rounded_text(profile.temperature[first - column.begin()], 4), " to ",
                         rounded_text(profile.temperature[end - column.begin() - 1], 4), " GeV"));
    first = end;
  }
  return joined(found, " and ");
}

/// The data are one function of T. Where more masses than one are free, something else tells them apart.
inline void note_the_split(const Model& model, Fit& fit) {
  const auto is_free = [](const Mass& mass) { return !mass.networks().empty(); };
  const auto needed = std::count_if(model.masses().begin(), model.masses().end(), is_free) - 1;
  if (needed < 1) return;
  std::vector<std::string> acting;
  std::vector<double> onsets;  // of each relation between the masses
  for (const Softness& constraint : fit.constraints) {
    if (constraint.above >= fit.range().high) continue;
    const bool everywhere = constraint.above <= fit.range().low;
    acting.push_back(
        text(constraint.name, everywhere ? " everywhere" : text(" above ", constraint.above, " GeV")));
    for (int i = 0; i < constraint.conditions && constraint.bound == Bound::equal; ++i)
      onsets.push_back(constraint.above);
  }
  onsets.resize(onsets.size() + needed, infinity);
  std::sort(onsets.begin(), onsets.end());
  const double settled = onsets[needed - 1];
  std::vector<std::string> parts;
  if (settled > fit.range().low) {
    parts.push_back(
        text(onsets[0] == settled ? "on the networks alone " : "wholly or partly on the networks ",
             settled == infinity ? "at every T" : text("below ", settled, " GeV")));
  }
  if (!acting.empty()) parts.push_back("on constraints: " + joined(acting, "; "));
  fit.notes.push_back("The data do not fix the split between species. It rests " + joined(parts, ", and ") +
                      ".");
}

/// A constraint that never acts, or that the data or another constraint overrule.
inline void note_the_constraints(const Model& model, Fit& fit) {
  for (const auto& [deviation, softness] : model.constraints()) {
    if (softness.above >= fit.range().high) {
      fit.notes.push_back(
          text(softness.name, " has no effect: it holds above ", softness.above, " GeV, beyond the fit."));
      continue;
    }
    ad::Tape<double> tape;
    for (const double T : log_spaced(fit.range(), 50)) {
      Masses<Field> m{tape.constant(T)};
      for (const double mass : fit.central.profile.at(T).mass) m.values.push_back(tape.constant(mass));
      const double widths = deviation(m).item() / softness.width;
      const bool allowed = softness.bound == (widths > 0 ? Bound::at_least : Bound::at_most);
      if (allowed || std::abs(widths) < 3 || softness.strength(T) < 0.9) continue;
      fit.notes.push_back(text("The central fit breaks ", softness.name, " by ",
                               rounded_text(std::abs(widths), 2), " widths at ", rounded_text(T, 4),
                               " GeV."));
      break;
    }
  }
}

inline void note_transport(const Model& model, Fit& fit) {
  if (!model.coupling) {
    fit.notes.emplace_back("g2 and the transport coefficients are NaN: the model has no coupling.");
    return;
  }
  const Profile& profile = fit.central.profile;
  const std::string missing = stretches(profile, profile.eta_s, [](double v) { return std::isnan(v); });
  if (!missing.empty()) {
    const auto lacks_casimir = [](const Species& species) { return species.casimir == 0; };
    std::string why = fit.options.rate == Rate::printed
                          ? "g2 > 2k there, so that the printed rate's ln(2k/g2) is negative"
                          : "g2 is not positive there";
    if (std::any_of(fit.species.begin(), fit.species.end(), lacks_casimir)) why = "a species has no Casimir";
    if (model.relaxation_time) why = "the model's relaxation time is not positive there";
    fit.notes.push_back(text("The transport coefficients are NaN ", missing, ": ", why, "."));
  }
  if (profile.closure == Closure::pressure)
    fit.notes.emplace_back("zeta_s is NaN: it needs the entropy closure.");
  const std::string low =
      stretches(profile, profile.eta_s, [](double v) { return v < 1 / (4 * std::numbers::pi); });
  if (!low.empty()) {
    fit.notes.push_back(
        text("eta_s is below 1/4pi ", low, ", where the relaxation-time approximation fails."));
  }
}

inline void note_the_members(Fit& fit) {
  if (fit.central.summary.stop == optim::Stop::turned_back) {
    fit.notes.emplace_back(
        "The fit stops short of the data, since closer ones were unphysical between the rows. The table is "
        "too "
        "sparse, or not smooth, where it varies fastest: do not trust c_s^2 there.");
  }
  if (fit.interrupted) {
    fit.notes.push_back(text("The fit was interrupted: ", fit.members.size(), " of ", fit.options.members,
                             " members had finished."));
  }
  if (fit.members.size() - fit.failed() < 10)
    fit.notes.emplace_back("Under 10 members are too few for a 68% band.");
  const auto failed =
      std::find_if(fit.members.begin(), fit.members.end(), [](const Member& m) { return m.failed(); });
  if (failed != fit.members.end()) {
    fit.notes.push_back(text(fit.failed(), " of ", fit.members.size(),
                             " members failed and are left out of the bands (member ",
                             failed - fit.members.begin(), ": ", failed->failure, ")."));
  }
}

}  // namespace qpml::fitting
