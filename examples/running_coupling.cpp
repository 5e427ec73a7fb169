// A formula in place of a network: m² = c g² T², with the one-loop g² = 48π²/(33 ln λ²(T/Tc − shift)²).
#include <cstdio>
#include <numbers>
#include <qpml/qpml.hpp>

int main() {
  using qpml::lattice::su3_tc;
  using std::numbers::pi;
  const auto thermal_mass = [](const auto& T, const auto& a) {
    const auto g2 = 48 * pi * pi / (33 * log(square(a[0] * (T / su3_tc - a[1]))));
    return T * sqrt(a[2] * g2);
  };
  qpml::Model model;
  model.add({.name = "gluon", .degeneracy = 16}, qpml::Mass::formula({5, 0.5, 0.5}, thermal_mass));

  const qpml::Fit fit = qpml::fit(
      model, qpml::lattice::su3_borsanyi2012(),
      {.members = 1, .closure = qpml::Closure::entropy, .range = qpml::Range{1.3 * su3_tc, 10 * su3_tc}});
  std::printf("lambda = %.2f, shift = %.2f, c = %.2f, mean squared error in s/T^3 = %.1e\n",
              fit.central.parameters[0], fit.central.parameters[1], fit.central.parameters[2],
              fit.central.summary.loss);
  return fit.central.summary.loss < 1e-3 ? 0 : 1;
}
