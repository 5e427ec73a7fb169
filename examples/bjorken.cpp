// A host code: ideal Bjorken expansion, de/dτ = −(e + p)/τ, driven by the equation of state of a saved fit.
#include <cmath>
#include <cstdio>

#include <qpml/io/load_eos.hpp>

int main(int argc, char** argv) try {
  if (argc != 2) qpml::fail("usage: bjorken SAVED_FIT");
  const qpml::EosFm eos = qpml::load_eos(argv[1]).in_fm();
  const auto at = [&](double e) { return eos.at(qpml::EnergyDensity{e}); };
  const auto rate = [&](double e) { return -(e + at(e).pressure); };  // de/d ln τ

  constexpr double h = 0.01;  // in ln τ
  double tau = 0.6;           // fm
  double e = eos.energy_range().high;
  const double entropy = at(e).entropy_density * tau;

  std::puts("tau [fm]  T [GeV]  e [GeV/fm^3]  s tau [1/fm^2]");
  for (int step = 0; e + 2 * h * rate(e) > eos.energy_range().low; ++step) {
    const qpml::State now = at(e);
    if (step % 25 == 0) {
      std::printf("%8.3f %8.4f %13.4f %15.6f\n", tau, now.temperature, e, now.entropy_density * tau);
    }
    if (std::abs(now.entropy_density * tau / entropy - 1) > 1e-6) qpml::fail("s tau is not conserved");

    // One Runge–Kutta step.
    const double k1 = rate(e);
    const double k2 = rate(e + h / 2 * k1);
    const double k3 = rate(e + h / 2 * k2);
    const double k4 = rate(e + h * k3);
    e += h / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
    tau *= std::exp(h);
  }
} catch (const qpml::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
