// A finished fit. It holds numbers only: no tape, network or formula.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "qpml/data/measurements.hpp"
#include "qpml/eos/eos.hpp"
#include "qpml/fit/options.hpp"
#include "qpml/fit/softness.hpp"
#include "qpml/nn/shape.hpp"
#include "qpml/optim/status.hpp"

namespace qpml {

struct Member {
  struct Step {
    int step = 0;
    double loss = 0;
  };

  int index = 0;                     ///< with the seed, it fixes this member's random numbers
  optim::Summary summary{};          ///< why training stopped, after how many steps, and at which loss
  std::string failure{};             ///< why this member is left out of the bands; empty if it is not
  Profile profile{};                 ///< empty if it failed
  std::vector<double> parameters{};  ///< species by species; kept for the central fit only
  std::vector<Step> history{};       ///< likewise; at most some 500 steps, evenly spaced

  [[nodiscard]] bool failed() const { return !failure.empty(); }
};

/// How the central fit compares with one series of the table.
struct Agreement {
  Observable observable = Observable::p;
  bool fitted = false;
  std::size_t points = 0;
  double rms = 0;
  double chi2 = 0;  ///< by that series' errors, row by row; NaN if it has none
};

struct Fit {
  std::string model{};
  std::vector<Species> species{};
  std::vector<std::vector<nn::Shape>> networks{};  ///< those of each species
  std::string precision{};                         ///< of the networks in training
  std::vector<Softness> constraints{};
  Measurements data{};   ///< the rows inside the fitted range
  FitOptions options{};  ///< as used, with the observables, range, k and correlation length filled in

  Member central{};  ///< one real, typical fit to the unshifted data
  std::vector<Member> members{};
  std::vector<Agreement> agreement{};
  std::vector<std::string> notes{};  ///< what a reader of these numbers must know, a sentence each
  bool interrupted = false;          ///< if so, `members` holds only those that had finished
  double seconds = 0;

  [[nodiscard]] Range range() const { return central.profile.range(); }

  [[nodiscard]] std::size_t failed() const {
    return std::count_if(members.begin(), members.end(), [](const Member& one) { return one.failed(); });
  }

  /// The table of `members[k]`. Throws if there is no such member, or if it failed.
  [[nodiscard]] const Profile& member(std::size_t k) const {
    if (k >= members.size())
      fail("there is no member ", k, ": the fit has ", members.size(), ", counted from 0");
    if (members[k].failed()) fail<PhysicsError>("member ", k, " failed: ", members[k].failure);
    return members[k].profile;
  }

  [[nodiscard]] Eos eos() const { return Eos(central.profile); }
  [[nodiscard]] Eos eos(std::size_t k) const { return Eos(member(k)); }
};

}  // namespace qpml
