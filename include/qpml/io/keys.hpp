// The JSON keys of a fit and its parts. A change here is a change of the saved format.
#pragma once

#include "qpml/fit/result.hpp"
#include "qpml/io/json.hpp"

namespace qpml::detail::json {

template <>
inline constexpr auto keys<Range> = std::tuple{Key("low", &Range::low), Key("high", &Range::high)};

template <>
inline constexpr auto keys<Anchor> = std::tuple{Key("T", &Anchor::T), Key("p", &Anchor::p)};

template <>
inline constexpr auto keys<Species> =
    std::tuple{Key("name", &Species::name, required), Key("degeneracy", &Species::degeneracy, required),
               Key("statistics", &Species::statistics, required), Key("casimir", &Species::casimir),
               Key("charge_squared", &Species::charge_squared)};

template <>
inline constexpr auto keys<nn::Shape> =
    std::tuple{Key("width", &nn::Shape::width), Key("blocks", &nn::Shape::blocks)};

template <>
inline constexpr auto keys<Softness> = std::tuple{Key("name", &Softness::name),
                                                  Key("bound", &Softness::bound),
                                                  Key("width", &Softness::width),
                                                  Key("above", &Softness::above),
                                                  Key("steepness", &Softness::steepness),
                                                  Key("weight", &Softness::weight),
                                                  Key("conditions", &Softness::conditions)};

template <>
inline constexpr auto keys<Series> =
    std::tuple{Key("observable", &Series::observable), Key("T", &Series::temperature),
               Key("value", &Series::value), Key("error", &Series::error)};

template <>
inline constexpr auto keys<Covariance> =
    std::tuple{Key("observables", &Covariance::observables), Key("matrix", &Covariance::matrix),
               Key("samples", &Covariance::samples)};

template <>
inline constexpr auto keys<Measurements> =
    std::tuple{Key("name", &Measurements::name), Key("citation", &Measurements::citation),
               Key("series", &Measurements::series), Key("covariance", &Measurements::covariance),
               Key("default_range", &Measurements::default_range)};

template <>
inline constexpr auto keys<optim::StepDecay> =
    std::tuple{Key("learning_rate", &optim::StepDecay::rate), Key("factor", &optim::StepDecay::factor),
               Key("every", &optim::StepDecay::every)};

template <>
inline constexpr auto keys<FitOptions> =
    std::tuple{Key("recipe", &FitOptions::recipe),
               Key("solver", &FitOptions::solver),
               Key("closure", &FitOptions::closure),
               Key("members", &FitOptions::members),
               Key("seed", &FitOptions::seed),
               Key("threads", &FitOptions::threads),
               Key("observables", &FitOptions::observables),
               Key("anchor", &FitOptions::anchor),
               Key("range", &FitOptions::range),
               Key("epochs", &FitOptions::epochs),
               Key("schedule", &FitOptions::schedule),
               Key("temperature_power", &FitOptions::temperature_power),
               Key("chi2_limit", &FitOptions::chi2_limit),
               Key("loss_limit", &FitOptions::loss_limit),
               Key("correlation_length", &FitOptions::correlation_length),
               Key("nodes", &FitOptions::nodes),
               Key("rate", &FitOptions::rate),
               Key("k", &FitOptions::k)};

template <>
inline constexpr auto keys<optim::Summary> =
    std::tuple{Key("stop", &optim::Summary::stop), Key("steps", &optim::Summary::steps),
               Key("loss", &optim::Summary::loss)};

template <>
inline constexpr auto keys<Member::Step> =
    std::tuple{Key("step", &Member::Step::step), Key("loss", &Member::Step::loss)};

template <>
inline constexpr auto keys<Member> =
    std::tuple{Key("index", &Member::index), Key("summary", &Member::summary),
               Key("failure", &Member::failure), Key("history", &Member::history)};

template <>
inline constexpr auto keys<Agreement> =
    std::tuple{Key("observable", &Agreement::observable), Key("fitted", &Agreement::fitted),
               Key("points", &Agreement::points), Key("rms", &Agreement::rms), Key("chi2", &Agreement::chi2)};

template <>
inline constexpr auto keys<Fit> = std::tuple{Key("model", &Fit::model),
                                             Key("species", &Fit::species),
                                             Key("networks", &Fit::networks),
                                             Key("precision", &Fit::precision),
                                             Key("constraints", &Fit::constraints),
                                             Key("data", &Fit::data),
                                             Key("settings", &Fit::options),
                                             Key("central", &Fit::central),
                                             Key("members", &Fit::members),
                                             Key("agreement", &Fit::agreement),
                                             Key("notes", &Fit::notes),
                                             Key("interrupted", &Fit::interrupted),
                                             Key("seconds", &Fit::seconds)};

}  // namespace qpml::detail::json
