// Any formula's value on a finished profile.
#pragma once

#include <span>
#include <vector>

#include "qpml/eos/profile.hpp"
#include "qpml/model/medium.hpp"

namespace qpml::fitting {

/// It holds a tape, so each thread has its own.
class Gauge {
 public:
  explicit Gauge(const Laws& laws) : medium_(laws) {}

  /// The profile's medium at the temperatures T, until the next call. Its masses are variables of the tape.
  const Medium& operator()(const Profile& profile, std::span<const double> T, double k) {
    tape_.rewind();
    const Index n = std::ssize(T);
    const auto field = [&](const double* values) { return tape_.parameters(values, nullptr, n); };
    double* const rest = tape_.allocate(3 * n);
    for (Index row = 0; row < n; ++row) {
      rest[row] = T[row];
      rest[n + row] = k;
      rest[2 * n + row] = profile.pressure_at(T[row]).value;
    }
    medium_.reset(field(rest), 2, field(rest + n), field(rest + 2 * n));
    for (std::size_t i = 0; i < profile.functions(); ++i) {
      double* const jet = tape_.allocate(3 * n);
      for (Index row = 0; row < n; ++row) {
        const Taylor m = profile.interpolate(profile.function(i), T[row]);
        jet[row] = m.value;
        jet[n + row] = m.slope;
        jet[2 * n + row] = m.curvature;
      }
      medium_.add(field(jet), field(jet + n), field(jet + 2 * n));
    }
    return medium_;
  }

  const Medium& operator()(const Profile& profile, double T, double k) {
    return (*this)(profile, std::span(&T, 1), k);
  }

 private:
  ad::Tape<double> tape_;
  Medium medium_;
};

}  // namespace qpml::fitting
