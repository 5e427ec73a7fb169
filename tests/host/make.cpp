// The unit that makes an Eos: p/T⁴ = 1 + T, m = 2T, and η/s undefined below 0.2 GeV.
#include "qpml/eos/eos.hpp"

qpml::Eos make_eos(double nan) {
  qpml::Profile profile{
      .species = {"parton"},
      .mass = {{}},
      .columns = {{"B"}, {"g2", true}, {"eta_s", true}, {"zeta_s", true}, {"sigma_T", true}}};
  for (int i = 10; i <= 50; ++i) {
    const double T = i / 100.0;
    profile.temperature.push_back(T);
    profile.pressure.push_back({1 + T, T, T});
    profile.mass[0].push_back({2 * T, 2 * T, 2 * T});
    for (qpml::Stored& column : profile.columns)
      column.values.push_back(column.name != "eta_s" ? 0 : (i < 20 ? nan : 0.1));
  }
  const qpml::Profile curve{.temperature = profile.temperature, .pressure = profile.pressure};
  constexpr std::size_t fitted = 31;  // the masses end at 0.4 GeV
  profile.temperature.resize(fitted);
  for (qpml::Stored& column : profile.columns) column.values.resize(fitted);
  for (auto* column : {&profile.pressure, profile.mass.data()}) column->resize(fitted);
  return qpml::Eos(profile).with_curve(curve);
}
