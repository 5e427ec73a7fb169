// Whether hydrodynamics can run on an equation of state.
#pragma once

#include "qpml/eos/eos.hpp"

namespace qpml {

/// Refuses a speed of sound that is imaginary (unstable) or faster than light (acausal).
inline void require_causal(double sound_speed_squared, double T) {
  if (!detail::is_positive(sound_speed_squared) || sound_speed_squared > 1) {
    fail<PhysicsError>("the equation of state is ", sound_speed_squared > 1 ? "acausal" : "unstable",
                       " at T = ", T, " GeV, where c_s^2 = ", sound_speed_squared);
  }
}

/// Requires p > 0 and 0 < c_s² ≤ 1, at each node and at fifteen temperatures between it and the next.
inline void require_physical(const Eos& eos) {
  constexpr int steps = 16;
  const std::vector<double>& nodes = eos.curve().temperature;
  for (std::size_t i = 0; i + 1 < nodes.size(); ++i) {
    for (int step = 0; step <= steps; ++step) {
      const State state = eos.at(std::lerp(nodes[i], nodes[i + 1], static_cast<double>(step) / steps));
      require_causal(state.sound_speed_squared, state.temperature);
      if (!detail::is_positive(state.pressure)) {
        fail<PhysicsError>("the pressure is not positive at T = ", state.temperature, " GeV");
      }
    }
  }
}

}  // namespace qpml
