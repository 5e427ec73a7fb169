// One finished fit of an ensemble.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "qpml/eos/profile.hpp"
#include "qpml/optim/status.hpp"

namespace qpml {

struct Member {
  struct Step {
    int step = 0;
    double loss = 0;
  };

  int index = 0;             ///< with the seed, it fixes this member's random numbers
  optim::Summary summary{};  ///< why training stopped, after how many steps, and how far from the rows
  std::string failure{};     ///< why this member is left out of the bands; empty if it is not
  Profile profile{};         ///< empty if it failed
  std::vector<double> parameters{};  ///< species by species; kept for the central fit only
  std::vector<Step> history{};       ///< likewise: what the solver minimised, at some 500 steps at most
  std::optional<double> k{};         ///< in the built-in collision rate

  [[nodiscard]] bool failed() const { return !failure.empty(); }
};

}  // namespace qpml
