// Gauss–Laguerre quadrature of any order.
#pragma once

#include <cmath>
#include <vector>

#include "qpml/core/error.hpp"

namespace qpml {

/// ∫₀^∞ g(t) dt ≈ Σ weight[k] g(node[k]), exact where g is e^(−t) times a polynomial of degree under 2n.
/// The weights include the factor e^t.
struct GaussLaguerre {
  static constexpr int max_order = 300;  ///< past this, e^(−t/2) underflows at the last node

  std::vector<double> node;
  std::vector<double> weight;

  explicit GaussLaguerre(int order = 25) {
    require_within("the number of quadrature nodes", order, 1, max_order);
    double t = 0;
    for (int k = 0; k < order; ++k) {
      // Newton's method climbs monotonically to the least root that has not yet been divided out.
      for (double step = 1; std::abs(step) > 1e-12 * t; t -= step) {
        const auto [value, slope] = laguerre(order, t);
        double found = 0;
        for (const double root : node) found += 1 / (t - root);
        step = value / (slope - value * found);
      }
      const double slope = laguerre(order, t).slope;
      node.push_back(t);
      weight.push_back(1 / (t * slope * slope));
      t += (t - (k > 0 ? node[k - 1] : 0)) / 2;  // the gaps between roots grow
    }
  }

  template <std::invocable<double> Integrand>
  [[nodiscard]] auto integrate(const Integrand& g) const {
    auto sum = weight[0] * g(node[0]);
    for (std::size_t k = 1; k < node.size(); ++k) sum = sum + weight[k] * g(node[k]);
    return sum;
  }

 private:
  struct Polynomial {
    double value, slope;
  };

  /// L_n(t) and L_n′(t), both times e^(−t/2), from (k + 1) L_{k+1} = (2k + 1 − t) L_k − k L_{k−1}.
  static Polynomial laguerre(int n, double t) {
    double previous = 0;
    double value = std::exp(-t / 2);
    double slope = 0;
    for (int k = 0; k < n; ++k) {
      const double next = ((2 * k + 1 - t) * value - k * previous) / (k + 1);
      slope -= value;
      previous = value;
      value = next;
    }
    return {value, slope};
  }
};

}  // namespace qpml
