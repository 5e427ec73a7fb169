// Everything about a fit that its members share: the residuals, and how each is weighted.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "qpml/fit/ansatz.hpp"

#include "qpml/fit/correlation.hpp"
#include "qpml/fit/targets.hpp"
#include "qpml/thermo/gas.hpp"

namespace qpml::fitting {

/// A run of residuals that compare one curve, an observable or a constraint's deviation, with its targets.
struct Term {
  std::optional<Observable> observable{};
  std::size_t constraint = 0;  ///< if it is not an observable
  Index first = 0;             ///< of its residuals
  std::vector<Index> point{};  ///< each residual's place among the temperatures; rising

  /// Calls `visit(residual, row in the tile)`.
  template <std::invocable<Index, Index> Visit>
  void for_each_in(Tile tile, const Visit& visit) const {
    auto i = std::lower_bound(point.begin(), point.end(), tile.first);
    for (; i != point.end() && *i < tile.first + tile.size; ++i)
      visit(first + (i - point.begin()), *i - tile.first);
  }
};

/// The loss is the sum of the squared residuals, each weight × (curve − target).
///
/// With errors it is (χ² + Σ strength × (deviation/width)²)/N, for N data. Without, it is the sum of the
/// observables' mean squared errors and of the constraints' means of weight × strength × deviation².
struct Problem {
  static constexpr std::size_t max_temperatures = 100'000;

  Model model;
  FitOptions options;
  Targets targets;
  std::vector<double> temperatures;  ///< every distinct one, rising
  Range range;
  Gas gas;
  Ansatz ansatz;
  int order = 0;  ///< how many derivatives of the masses the residuals need

  std::vector<Term> terms;  ///< the data first
  std::vector<double> weights;
  Index data_count = 0;
  std::optional<linear::Cholesky> whitening;  ///< of the data's correlation, if there is a covariance
  std::vector<std::string> notes;

  Problem(Model fitted_model, const Measurements& table, FitOptions fit_options)
      : model(std::move(fitted_model)),
        options(std::move(fit_options)),
        targets(table, options, model.valid_above),
        temperatures(distinct_temperatures()),
        range{temperatures.front(), temperatures.back()},
        gas(model.species(), GaussLaguerre(options.nodes)),
        ansatz(model, range),
        order(options.closure == Closure::pressure ? 1 : 0),
        notes(targets.notes) {
    for (const FittedSeries& series : targets.fitted) data_count += std::ssize(series.data);
    for (const FittedSeries& series : targets.fitted) add_data(series);
    if (anchored()) add_anchor();
    for (std::size_t c = 0; c < model.constraints().size(); ++c) add_constraint(c);
    if (targets.table.covariance) whiten();
    note_unused_rows();
  }

  /// The targets of all residuals, for these values of the table and offsets of the constraints' centres.
  [[nodiscard]] Eigen::VectorXd aims(const Eigen::VectorXd& values,
                                     const std::vector<double>& offsets) const {
    Eigen::VectorXd result(std::ssize(weights));
    Index i = 0;
    for (const FittedSeries& series : targets.fitted) {
      for (const Datum& datum : series.data) result[i++] = datum.of(values);
    }
    if (anchored()) result[i++] = options.anchor->p;
    for (const Term& term : terms) {
      if (!term.observable)
        std::fill_n(result.data() + term.first, term.point.size(), offsets[term.constraint]);
    }
    return result;
  }

 private:
  /// In the entropy closure an anchor is met exactly, after the fit.
  [[nodiscard]] bool anchored() const { return options.anchor && options.closure == Closure::pressure; }

  [[nodiscard]] std::vector<double> distinct_temperatures() const {
    std::vector<double> all;
    for (const FittedSeries& series : targets.fitted) {
      for (const Datum& datum : series.data) all.push_back(datum.T);
    }
    if (options.anchor) {
      const auto [low, high] = std::minmax_element(all.begin(), all.end());
      if (!Range{*low, *high}.contains(options.anchor->T)) {
        fail("the anchor's T = ", options.anchor->T, " GeV is outside the fitted rows, ", *low, " to ", *high,
             " GeV");
      }
      require_within("the anchor's p/T^4", options.anchor->p, 1e-12, 1e12);
      all.push_back(options.anchor->T);
    }
    std::sort(all.begin(), all.end());
    all.erase(std::unique(all.begin(), all.end()), all.end());
    require_within("the number of distinct temperatures to fit", static_cast<double>(all.size()), 3,
                   max_temperatures);
    require_within("the highest temperature over the lowest", all.back() / all.front(), 1.001, 1e6);
    return all;
  }

  void add_residual(double T, double weight) {
    terms.back().point.push_back(std::lower_bound(temperatures.begin(), temperatures.end(), T) -
                                 temperatures.begin());
    weights.push_back(weight);
  }

  void add_data(const FittedSeries& series) {
    if (series.observable == Observable::cs2) ++order;
    terms.push_back({.observable = series.observable, .first = std::ssize(weights)});
    const auto count = static_cast<double>(targets.weighted ? data_count : std::ssize(series.data));
    for (const Datum& datum : series.data) {
      const double scale =
          targets.weighted ? 1 / targets.error(datum) : std::pow(datum.T, options.temperature_power);
      add_residual(datum.T, scale / std::sqrt(count));
    }
  }

  /// The anchor weighs as much as all the data together.
  void add_anchor() {
    double squares = 0;
    for (const double weight : weights) squares += weight * weight;
    terms.push_back({.observable = Observable::p, .first = std::ssize(weights)});
    add_residual(options.anchor->T, (targets.weighted ? 30 : 1) * std::sqrt(squares));
  }

  void add_constraint(std::size_t c) {
    const Softness& softness = model.constraints()[c].softness;
    const double firmness = 1 / (softness.width * softness.width);
    const double weight = targets.weighted ? firmness / static_cast<double>(data_count)
                                           : softness.weight.value_or(0.008 * firmness) /
                                                 static_cast<double>(temperatures.size());
    terms.push_back({.constraint = c, .first = std::ssize(weights)});
    for (const double T : temperatures) {
      if (softness.strength(T) > 1e-16) add_residual(T, std::sqrt(weight * softness.strength(T)));
    }
    if (terms.back().point.empty()) terms.pop_back();
  }

  void note_unused_rows() {
    for (const Series& series : targets.table.series) {
      const auto outside = std::count_if(series.temperature.begin(), series.temperature.end(),
                                         [&](double T) { return !range.contains(T); });
      if (outside == 0) continue;
      notes.push_back(text(outside, " rows of ", name_of(series.observable), " lie beyond those of ",
                           names_of(targets.observables()), ", and are not used."));
    }
  }

  void whiten() {
    std::vector<Datum> data;
    for (const FittedSeries& series : targets.fitted)
      data.insert(data.end(), series.data.begin(), series.data.end());
    const auto n = static_cast<double>(data_count);
    const linear::Matrix correlation = targets.correlation(data);
    // Too few samples underestimate the small eigenvalues, which are the ones that would steer the fit.
    const auto samples = static_cast<double>(targets.table.covariance->samples);
    if (samples > 0 && samples < 20) fail(samples, " samples cannot give the errors: at least 20 are needed");
    const bool few_samples = samples > 0 && samples < 4 * n;
    const bool nearly_singular = !few_samples && !linear::Cholesky::of(correlation, -least_eigenvalue);
    const double shrinkage = few_samples ? n / (n + samples) : (nearly_singular ? least_eigenvalue : 0);
    whitening = shrunk_root(correlation, shrinkage);
    if (shrinkage == 0) return;
    notes.push_back(text("The covariance is ",
                         few_samples ? text("estimated from only ", samples, " samples for ", n, " values")
                                     : "nearly singular",
                         ", and was regularised: its correlations are multiplied by ",
                         rounded_text(1 - shrinkage, 3), "."));
  }
};

}  // namespace qpml::fitting
