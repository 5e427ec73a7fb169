// The unit that uses it.
#include <cstdio>

#include "qpml/eos/eos.hpp"

#ifdef EIGEN_WORLD_VERSION
#error "a host must not need Eigen"
#endif

qpml::Eos make_eos(double nan);

int main() {
  using qpml::EnergyDensity;
  const volatile std::uint64_t nan_bits = 0x7ff8ULL << 48U;
  const auto nan = std::bit_cast<double>(std::uint64_t{nan_bits});
  const qpml::Eos eos = make_eos(nan);

  int failures = 0;
  const auto check = [&](const char* what, bool passed) {
    if (!passed) std::printf("failure %d: %s\n", ++failures, what);
  };
  const auto close = [](double a, double b) { return !qpml::is_nan(a) && std::abs(a / b - 1) < 1e-7; };
  const auto refused = [&](qpml::Coordinate auto x) {
    try {
      std::printf("p = %g\n", eos.at(x).pressure);
    } catch (const qpml::OutOfRange&) {
      return true;
    }
    return false;
  };

  for (const double T : {0.1, 0.2345, 0.5}) {
    const double T4 = T * T * T * T;
    check("p by T", close(eos.at(T).pressure, (1 + T) * T4));
    check("T by e", close(eos.at(EnergyDensity{(3 + 4 * T) * T4}).temperature, T));
  }
  for (const double x : {nan, -nan, 0.0, -0.3, 0.5000001}) {
    check("a range error", refused(x) && refused(EnergyDensity{x}) && refused(qpml::EntropyDensity{10 * x}));
  }
  check("mass", close(eos.mass(0, 0.3), 0.6));
  check("eta/s beside a gap", close(eos.eta_s(0.205), 0.1));
  check("eta/s in the gap", qpml::is_nan(eos.eta_s(0.15)));
  check("NaN where continued", qpml::is_nan(eos.mass(0, 0.45)) && qpml::is_nan(eos.zeta_s(0.45)));
  return failures;
}
