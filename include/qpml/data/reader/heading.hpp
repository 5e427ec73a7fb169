// What the name of a column says about it.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "qpml/data/reader/cell.hpp"
#include "qpml/data/reader/strings.hpp"
#include "qpml/data/temperature.hpp"
#include "qpml/thermo/species.hpp"

namespace qpml::detail::reader {

enum class Role { unknown, temperature, value, error, chemical_potential };

/// Which part of the error a column holds.
enum class Part { total, down, up, statistical, systematic };

constexpr Side side_of(Part part) {
  return part == Part::down ? Side::down : part == Part::up ? Side::up : Side::both;
}

struct Meaning {
  Role role = Role::unknown;
  std::optional<Observable> observable{};  ///< absent in a bare "err", which belongs to the column before it
  Part part = Part::total;
  std::optional<Unit> unit{};

  bool operator==(const Meaning&) const = default;
};

/// Lower case, Greek spelled out, and no decoration: "$\epsilon / T^{4}$" becomes "epsilon/t4".
inline std::string squeezed(std::string_view heading) {
  std::string name = replaced(lower_case(heading), {{"ε", "eps"},
                                                    {"ϵ", "eps"},
                                                    {"Δ", "delta"},
                                                    {"δ", "delta"},
                                                    {"θ", "theta"},
                                                    {"Θ", "theta"},
                                                    {"σ", "sigma"},
                                                    {"μ", "mu"},
                                                    {"²", "2"},
                                                    {"³", "3"},
                                                    {"⁴", "4"},
                                                    {"**", ""},
                                                    {"over", "/"}});
  std::erase_if(name, [](char c) { return holds(" \t_^{}()[]$\\\"'.,:#", c); });
  return name;
}

inline std::optional<Meaning> as_temperature(std::string_view name) {
  if (!take_prefix(name, {"temperature", "temp", "t"})) return std::nullopt;
  if (name.empty()) return Meaning{Role::temperature};
  take_prefix(name, {"/", "in", "-"});
  for (const Unit unit : {Unit::MeV, Unit::GeV, Unit::Tc}) {
    if (name == lower_case(name_of(unit))) return Meaning{.role = Role::temperature, .unit = unit};
  }
  return std::nullopt;
}

/// Only the dimensionless forms count: p[GeV/fm^3], I/T^3 and c_s name no observable.
inline std::optional<Observable> as_observable(std::string_view name) {
  if (is_among(name,
               {"cs2", "c2s", "vs2", "cssq", "cssquared", "speedofsoundsquared", "soundspeedsquared"})) {
    return Observable::cs2;
  }
  const bool cubed = take_suffix(name, {"/t3", "t3"});
  if (is_among(name, {"s", "entropy", "entropydensity"})) return Observable::s;
  if (cubed) return std::nullopt;
  take_suffix(name, {"/t4", "t4"});
  if (is_among(name, {"p", "pres", "press", "pressure"})) return Observable::p;
  if (is_among(name, {"e", "eps", "epsilon", "varepsilon", "edens", "energy", "energydensity"})) {
    return Observable::e;
  }
  if (is_among(name, {"i", "e-3p", "eps-3p", "epsilon-3p", "varepsilon-3p", "e3p", "delta", "theta",
                      "thetamumu", "trace", "tracea", "traceanomaly", "anomaly", "interactionmeasure"})) {
    return Observable::I;
  }
  return std::nullopt;
}

inline Part take_part(std::string_view& name) {
  if (take_suffix(name, {"-", "minus", "down", "lower", "low", "lo"})) return Part::down;
  if (take_suffix(name, {"+", "plus", "upper", "up", "high", "hi"})) return Part::up;
  if (take_suffix(name, {"stat"})) return Part::statistical;
  return take_suffix(name, {"syst", "sys"}) ? Part::systematic : Part::total;
}

/// dp, err(p), p_err, p_err/T^4, p/T^4 error, dp-, p_err_up, p_stat, or a bare err.
inline std::optional<Meaning> as_error(std::string_view name) {
  const Words marks{"uncertainty", "stderr", "stddev", "error", "sigma", "err", "unc", "std"};
  Part part = take_part(name);
  std::string power;
  for (const std::string_view suffix : {"/t3", "/t4"}) {
    if (take_suffix(name, {suffix})) power = suffix;
  }
  const bool marked = take_suffix(name, marks) || take_prefix(name, marks);
  if (part == Part::total) part = take_part(name);
  const bool is_error = marked || part == Part::statistical || part == Part::systematic;
  if (is_error && name.empty() && power.empty()) return Meaning{.role = Role::error, .part = part};
  if (!is_error && !take_prefix(name, {"delta", "d"})) return std::nullopt;
  const std::optional<Observable> observable = as_observable(std::string(name).append(power));
  if (!observable) return std::nullopt;
  return Meaning{Role::error, observable, part};
}

inline Meaning meaning_of(std::string_view heading) {
  constexpr std::size_t longest = 64;
  if (heading.size() > longest) return {};
  const std::string spelled = squeezed(heading.substr(0, heading.find("+-")));
  std::string_view name = spelled;
  take_suffix(name, {"value", "mean"});
  if (const auto temperature = as_temperature(name)) return *temperature;
  if (const auto observable = as_observable(name)) return {Role::value, observable};
  if (const auto error = as_error(name)) return *error;
  take_suffix(name, {"/t", "/mev", "/gev", "mev", "gev"});
  return {is_among(name, {"mu", "mub", "muq", "mus", "mui"}) ? Role::chemical_potential : Role::unknown};
}

}  // namespace qpml::detail::reader
