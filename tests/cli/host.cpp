// A saved fit read by a host code that is built with -ffast-math.
#include "qpml/io/load_eos.hpp"

#if defined(EIGEN_WORLD_VERSION) || defined(NLOHMANN_JSON_VERSION_MAJOR)
#error "load_eos.hpp must need neither Eigen nor nlohmann-json"
#endif

int main(int /*count*/, char** words) {
  const auto near = [](double value, double expected) { return std::abs(value / expected - 1) < 1e-7; };
  const qpml::Eos central = qpml::load_eos(words[1]);
  const qpml::Eos member = qpml::load_eos(words[1], 1);
  const double T4 = 0.3 * 0.3 * 0.3 * 0.3;
  const bool right = near(central.at(0.3).pressure / T4, 3.0768207893799171) &&
                     near(central.eta_s(0.3), 0.17495489116109936) &&
                     near(member.at(0.3).pressure / T4, 2.962629784193) && qpml::is_nan(central.zeta_s(0.3));
  return right ? 0 : 1;
}
