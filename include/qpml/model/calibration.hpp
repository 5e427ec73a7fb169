// The k in the built-in collision rate.
#pragma once

#include <optional>

namespace qpml {

/// A measured η/s, at T in GeV.
struct MeasuredShear {
  double T = 0;
  double value = 0;
  double error = 0;
};

struct Calibration {
  double regular = 0;  ///< k for each of the rate's two forms
  double printed = 0;
  /// If given, each member takes the k that meets its own draw of this, and the two above are first guesses.
  std::optional<MeasuredShear> eta_s{};
};

}  // namespace qpml
