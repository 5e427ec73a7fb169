// Refusing a fit that misses, with the rows, the likely cause and a remedy.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "qpml/core/macros.hpp"
#include "qpml/ensemble/agreement.hpp"
#include "qpml/noise/misses.hpp"
#include "qpml/train/problem.hpp"

namespace qpml::fitting {

/// An observable at a temperature, by a fit or by a smooth curve.
using Prediction = std::function<double(const Observable&, double)>;

[[gnu::cold]] inline std::vector<Residual> residuals_of(const Part& part, const noise::Noise& noise,
                                                        const Prediction& predict) {
  std::vector<Residual> rows;
  for (const Series& series : part.data.series) {
    for (std::size_t i = 0; i < series.size(); ++i) {
      const double T = series.temperature[i];
      rows.push_back({part.data.name, series.observable.name, T, series.value[i],
                      noise.error(std::ssize(rows)), predict(series.observable, T)});
    }
  }
  return rows;
}

[[noreturn, gnu::cold]] inline void refuse(const Evidence& evidence, const Prediction& predict,
                                           const std::string& message) {
  std::vector<Residual> all;
  for (std::size_t i = 0; i < evidence.parts.size(); ++i) {
    for (const Residual& one : residuals_of(evidence.parts[i], evidence.noise[i], predict))
      all.push_back(one);
  }
  throw Misfit(message, std::move(all));
}

/// An anchor, and each value of a series without errors, is forgiven `slack` of its size, or of the pressure.
[[gnu::cold]] inline std::optional<noise::Miss> miss_in(const Part& part, const noise::Noise& noise,
                                                        const Prediction& predict, double slack) {
  Eigen::VectorXd values(noise.size());
  Index entry = 0;
  for (const Series& series : part.data.series) {
    for (std::size_t i = 0; i < series.size(); ++i) {
      const double T = series.temperature[i];
      const double miss = predict(series.observable, T) - series.value[i];
      const double forgiven = slack > 0 && (!part.table || lacks_errors(part.data, series))
                                  ? slack * std::max(std::abs(series.value[i]), predict(Observable::p, T))
                                  : 0;
      values[entry++] = series.value[i] + miss - std::clamp(miss, -forgiven, forgiven);
    }
  }
  return noise::worst_miss(part.data, noise, values);
}

/// "p of wb2013 at T = 0.4 GeV by 5.1 sigma".
[[gnu::cold]] inline std::string described(const noise::Miss& miss, const Part& part) {
  return text(miss.observable.name, " of ", part.data.name,
              miss.rows == 1
                  ? text(" at T = ", miss.where.low)
                  : text(" in ", miss.rows, " rows from T = ", miss.where.low, " to ", miss.where.high),
              " GeV, and passes ", miss.sigmas > 0 ? "above" : "below", " it by ",
              rounded_text(std::abs(miss.sigmas), std::abs(miss.sigmas) < 10 ? 2 : 4), " sigma");
}

inline Prediction mean_curve(const noise::Posterior& posterior) {
  return [&](const Observable& one, double T) {
    return is_thermodynamic(one) ? posterior.mean()(one, T) : undefined;
  };
}

/// Whether the user has replaced the statistical test of this part by a limit.
inline std::optional<double> limit_on(const Part& part, const FitOptions& options) {
  for (const Series& series : part.data.series) {
    if (lacks_errors(part.data, series)) return options.loss_limit;
  }
  return options.chi2_limit;
}

/// Rows that no smooth curve meets are the table's fault, and not the model's.
[[gnu::cold]] inline void require_smooth_rows(const Evidence& evidence, const FitOptions& options) {
  if (!evidence.posterior || !evidence.posterior->disagreements().empty()) return;
  const Prediction curve = mean_curve(*evidence.posterior);
  for (std::size_t i = 0; i < evidence.parts.size(); ++i) {
    const Part& part = evidence.parts[i];
    if (!part.thermodynamic || limit_on(part, options)) continue;
    const std::optional<noise::Miss> miss = miss_in(part, evidence.noise[i], curve, 0);
    if (!miss) continue;
    refuse(evidence, curve,
           text("even the best smooth curve misses ", described(*miss, part),
                miss->rows == 1 ? ". A value there may be mistyped: correct it, or write * for it. If it is "
                                  "a phase transition"
                                : ". Columns may contradict each other there, or have a wrong unit. If it is "
                                  "a phase transition",
                ", fit one side of it with ", option("range")));
  }
}

/// Masses only lower p and s. The default recipe compares the smooth curve with their massless values, and
/// the papers' the rows.
[[gnu::cold]] inline void require_enough_modes(const Evidence& evidence, const Model& model) {
  const Gas gas(model.species());
  const Row massless = thermodynamics(1, {gas.pressure(std::vector<double>(gas.species().size()))});
  const auto message = [&](const Observable& observable, double T, double value) {
    return text("the model ", model.name, " has too few modes: at T = ", rounded_text(T, 4),
                " GeV the table has ", observable.name, " = ", rounded_text(value, 4),
                ", and even massless species give only ", rounded_text(massless[observable], 4),
                ". Add a species, such as another flavour, or fit lower temperatures with ", option("range"));
  };
  if (!evidence.posterior) {
    for (const Part& part : evidence.parts) {
      for (const Series& series : part.data.series) {
        const Observable& one = series.observable;
        for (std::size_t i = 0; i < series.size() && (one == Observable::p || one == Observable::s); ++i) {
          if (series.value[i] > 1.05 * massless[one])
            fail<PhysicsError>(message(one, series.temperature[i], series.value[i]));
        }
      }
    }
    return;
  }
  const noise::Posterior& posterior = *evidence.posterior;
  Random random(0);
  std::vector<noise::Curve> draws(100);
  for (noise::Curve& draw : draws) draw = posterior.draw(random);
  // The whole band of p may not pass its limit. s is less well known at the ends, and is allowed twice as
  // much.
  for (const auto& [observable, share] : {std::pair(&Observable::p, 0.16), std::pair(&Observable::s, 0.02)}) {
    for (const double T : posterior.nodes()) {
      std::vector<double> values(draws.size());
      for (std::size_t k = 0; k < draws.size(); ++k) values[k] = draws[k](*observable, T);
      if (quantile(values, share) > massless[*observable] * (1 + 1e-4))
        refuse(evidence, mean_curve(posterior), message(*observable, T, quantile(values, 0.5)));
    }
  }
}

/// No χ of second order in one charge exceeds that of the massless gas.
[[gnu::cold]] inline void require_enough_charges(const Evidence& evidence, const Model& model) {
  for (const Part& part : evidence.parts) {
    for (const Series& series : part.data.series) {
      const std::vector<Charges> axes =
          Susceptibility::of(series.observable).value_or(Susceptibility()).directions();
      if (axes.size() != 2 || axes[0] != axes[1]) continue;
      double most = 0;
      for (const Species& species : model.species()) {
        const double mode =
            std::array{1 / 6.0, 1 / 12.0,
                       ad::square(std::numbers::inv_pi)}[static_cast<std::size_t>(species.statistics)];
        for (const Charges& particle : species.charges)
          most += species.degeneracy / static_cast<double>(species.charges.size()) * mode *
                  ad::square(potential_of(particle, axes[0]));
      }
      const std::vector<double> errors = errors_of(part.data, series);
      for (std::size_t i = 0; i < series.size(); ++i) {
        if (series.value[i] - 5 * errors[i] < 1.05 * most) continue;
        fail<PhysicsError>("the model ", model.name,
                           " has too few charged modes: at T = ", series.temperature[i], " GeV ",
                           part.data.name, " has ", series.observable.name, " = ", series.value[i],
                           ", and even massless species give only ", rounded_text(most, 4),
                           ". Check that column's normalisation, and the species' charges");
      }
    }
  }
}

/// The aₖ could meet any χ of second order. Far from their prior, they are hiding a fault.
[[gnu::cold]] inline void require_a_mild_response(const Problem& problem, const Profile& profile) {
  for (std::size_t k = 0; k < density::kappa; ++k) {
    if (problem.model.response->functions[k].networks().empty()) continue;
    for (const double T : log_spaced(*problem.evidence.density_range, 30)) {
      const double a = profile.interpolate(profile.response[k], T).value;
      if (std::abs(a) < 3 * response_size) continue;
      fail<PhysicsError>("the model ", problem.model.name, " meets the susceptibilities only with a", k + 1,
                         " = ", rounded_text(a, 2), " at T = ", rounded_text(T, 3),
                         " GeV, where the prior has 0 +- ", response_size,
                         ". Check their signs and normalisation, and the species' charges");
    }
  }
}

/// Why a model misses rows that a smooth curve meets.
[[gnu::cold]] inline std::string likely_cause(const Problem& problem, const Part& part) {
  const Model& model = problem.model;
  if (!part.thermodynamic)
    return text(model.response ? "Susceptibilities of different orders may contradict each other, as a "
                                 "Taylor coefficient given for chi4 would. "
                               : "",
                "The measured ", names_of(part.data.observables()), " of ", part.data.name,
                " may be mistyped or in a wrong unit, or ruled out by the equation of state",
                problem.options.k ? ", the constraints and the fixed k" : " and the constraints");
  if (problem.options.solver == Solver::adam)
    return text("Adam may need more ", option("epochs"), ", or take the gauss-newton solver");
  if (!model.has_networks())
    return text("Its formulas cannot take that shape: free another parameter, use a network, or narrow the ",
                option("range"));
  return text(
      "Its fixed masses or constraints may not allow that, or it has too few modes, or the curve is sharper "
      "there than its networks, as at a ",
      "phase transition: loosen the model, widen its networks, or narrow the ", option("range"));
}

/// The central fit must be physical, and meet every table within its noise.
[[gnu::cold]] inline void require_a_fit(const Problem& problem, const Member& central) {
  // A table without errors shows its scatter, but not its smooth errors. The best lattice results have about
  // these.
  constexpr double unstated_error = 0.01;
  const Evidence& evidence = problem.evidence;
  const std::string cannot = text("the model ", problem.model.name, " cannot reach the data: ");
  if (central.failed())
    fail<PhysicsError>(cannot, central.failure, ". ", likely_cause(problem, evidence.parts.back()));
  if (problem.model.response) require_a_mild_response(problem, central.profile);
  const Prediction fit = [&](const Observable& one, double T) { return central.profile.at(one, T); };
  for (std::size_t i = 0; i < evidence.parts.size(); ++i) {
    const Part& part = evidence.parts[i];
    if (const std::optional<double> limit = part.table ? limit_on(part, problem.options) : std::nullopt) {
      const double distance = distance_from_rows({part}, central.profile);
      if (distance > *limit)
        refuse(evidence, fit,
               text(cannot, "on ", part.data.name, " its loss is ", rounded_text(distance, 3),
                    ", over the limit of ", *limit));
    } else if (!evidence.disputed[i]) {
      if (const std::optional<noise::Miss> miss = miss_in(part, evidence.noise[i], fit, unstated_error))
        refuse(evidence, fit,
               text(cannot, "it misses ", described(*miss, part), ". ", likely_cause(problem, part)));
    }
  }
}

}  // namespace qpml::fitting
