// The k in the built-in collision rate.
#pragma once

#include <optional>

namespace qpml {

struct Calibration {
  /// A measured η/s, at T in GeV.
  struct Shear {
    double T = 0;
    double value = 0;
    double error = 0;
  };

  double regular = 0;  ///< k for each of the rate's two forms
  double printed = 0;
  /// If given, each member takes the k that meets its own draw of this, and the two above are first guesses.
  std::optional<Shear> eta_s{};
};

}  // namespace qpml
