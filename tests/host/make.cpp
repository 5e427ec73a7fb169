// The unit that makes an Eos: p/T⁴ = 1 + T, m = 2T, and η/s undefined below 0.2 GeV.
#include "qpml/eos/eos.hpp"

qpml::Eos make_eos(double nan) {
  qpml::Profile profile{.species = {"parton"}, .mass = {{}}};
  for (int i = 10; i <= 50; ++i) {
    const double T = i / 100.0;
    profile.temperature.push_back(T);
    profile.pressure.push_back({1 + T, T, T});
    profile.mass[0].push_back({2 * T, 2 * T, 2 * T});
    profile.eta_s.push_back(i < 20 ? nan : 0.1);
    for (auto* column : {&profile.bag, &profile.g2, &profile.zeta_s, &profile.sigma_T}) column->push_back(0);
  }
  const qpml::Profile curve{.temperature = profile.temperature, .pressure = profile.pressure};
  constexpr std::size_t fitted = 31;  // the masses end at 0.4 GeV
  for (auto* column :
       {&profile.temperature, &profile.bag, &profile.g2, &profile.eta_s, &profile.zeta_s, &profile.sigma_T})
    column->resize(fitted);
  for (auto* column : {&profile.pressure, profile.mass.data()}) column->resize(fitted);
  return qpml::Eos(profile).with_curve(curve);
}
