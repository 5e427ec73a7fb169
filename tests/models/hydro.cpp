// Real fits, as a hydrodynamics code gets them.
#include "qpml/io/hydro.hpp"

#include "support/catch.hpp"
#include "support/profiles.hpp"
#include "support/synthetic.hpp"

using namespace qpml;

TEST_CASE("the continued fit to hotqcd2014 follows HotQCD's parametrisation and table") {
  const Fit result = fit(models::qcd(), lattice::hotqcd2014(), {.members = 1});
  const Eos eos = continued(result.eos(), {}, {0.05, 10});
  const auto p = [&](double T) { return eos.at(T).pressure / std::pow(T, 4); };
  for (const double T : log_spaced({0.2, 1}, 100))
    REQUIRE_THAT(p(T), WithinRel(closed_form::row(closed_form::hotqcd, T).p, 0.01));
  const Series& table = *result.data.find(Observable::p);
  for (std::size_t i = 0; i < table.size(); ++i)
    CHECK_THAT(p(table.temperature[i]), WithinAbs(table.value[i], table.error[i]));

  double before = eos.at(0.05).sound_speed_squared;
  for (const double T : log_spaced({0.05, 10}, 20'000)) {
    const double sound = eos.at(T).sound_speed_squared;
    REQUIRE((sound > 0 && sound <= 1.0 / 3));
    REQUIRE_THAT(sound, WithinAbs(before, 3e-4));
    before = sound;
  }
}

TEST_CASE("at least 95 of 100 members of each 2+1 flavour table export") {
  const Fit result = fit(models::qcd(), GENERATE(lattice::hotqcd2014(), lattice::wb2013()));
  for (const HydroFormat format : {HydroFormat::music, HydroFormat::vhlle, HydroFormat::osu}) {
    int exported = 0;
    for (std::size_t k = 0; k < result.members.size(); ++k) {
      try {
        exported += static_cast<int>(!hydro_table(result.eos(k), format).bytes.empty());
      } catch (const PhysicsError& error) {
        UNSCOPED_INFO(error.what());
      }
    }
    CHECK(exported >= 95);
  }
}
