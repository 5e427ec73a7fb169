// What the columns of a table can hold, and the names that people give each.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "qpml/core/macros.hpp"
#include "qpml/data/reader/scale.hpp"
#include "qpml/thermo/species.hpp"

namespace qpml::detail::reader {

enum class Role {
  unknown,
  temperature,
  value,      ///< what is being read
  potential,  ///< must be zero
  density,    ///< likewise, where there is no potential
  label,      ///< tells tables apart
  aside,      ///< measured or noted row by row, and of no use here
  error
};

struct Term {
  std::string name;  ///< in messages
  Role role = Role::value;
  std::vector<std::string> spellings{};  ///< squeezed; one that ends in ~ may go on in any way
  Scale unit{};                          ///< in which a value is handed on
  std::optional<Observable> observable{};
};

using Vocabulary = std::vector<Term>;

inline const Vocabulary& equation_of_state() {
  using enum Observable;
  // clang-format off
  static const Vocabulary terms{
      {"T", Role::temperature, {"t", "temp", "temperature"}, {.gev = 1}},
      {"p", Role::value, {"p", "pres", "press", "pressure"}, {.t = 4}, p},
      {"I", Role::value, {"i", "e-3p", "eps-3p", "epsilon-3p", "varepsilon-3p", "e3p", "delta", "theta", "thetamumu",
                          "trace", "tracea", "traceanomaly", "anomaly", "interactionmeasure"}, {.t = 4}, I},
      {"e", Role::value, {"e", "eps", "epsilon", "varepsilon", "edens", "energy", "energydensity"}, {.t = 4}, e},
      {"s", Role::value, {"s", "sdens", "entropy", "entropydensity"}, {.t = 3}, s},
      {"cs2", Role::value, {"cs2", "c2s", "vs2", "cssq", "cssquared", "speedofsoundsquared", "soundspeedsquared"}, {}, cs2},

      {"a count", Role::aside, {"nconf~", "ncfg~", "nmeas~", "ntraj~", "traj~", "mult~"}},
      {"a chemical potential", Role::potential, {"mu~", "hatmu~", "immu~", "chempot~", "chemicalpot~", "baryonchemicalpot~"}},
      {"a density", Role::density, {"nb", "nq", "rhob", "rhoq", "rhos", "baryondensity", "n/t3", "n1/fm3", "nfm-3", "s/nb"}},
      {"a label", Role::label, {"nt", "ntau", "lt", "ns", "nsigma", "nx", "lx", "nf", "nc", "eb", "volume", "vol", "ensemble",
                                "action", "set", "dataset"}},
      {"degrees of freedom, which in cosmology count photons and leptons too", Role::aside,
       {"geff~", "heff~", "gstar~", "g*~", "grho", "gs", "ge", "gp"}},
      {"a susceptibility", Role::aside, {"chi~"}},
      {"a specific heat", Role::aside, {"cv"}},
      {"a speed of sound that is not squared", Role::aside, {"cs", "vs"}},
      {"a remark", Role::aside, {"note~", "comment~", "remark~"}},
  };
  // clang-format on
  return terms;
}

}  // namespace qpml::detail::reader
