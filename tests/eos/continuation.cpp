#include "qpml/eos/continuation.hpp"

#include "qpml/eos/check.hpp"
#include "support/catch.hpp"
#include "support/profiles.hpp"
#include "support/scratch.hpp"

using namespace qpml;

TEST_CASE("the bundled hadron gas at 130 MeV") {
  const State x = with_hadron_gas(Eos(closed_form::hotqcd_profile())).at(0.13);
  CHECK_THAT(x.pressure / std::pow(0.13, 4), WithinAbs(0.4305, 1e-4));
  CHECK_THAT((x.energy_density - 3 * x.pressure) / std::pow(0.13, 4), WithinAbs(0.9795, 1e-4));
}

TEST_CASE("a list from a file gives its own gas") {
  const Scratch scratch;
  const auto hadrons =
      read_hadrons(scratch.file("list", "# a comment\r\n\r\n22 0 4 boltzmann # and another\r\n"));
  REQUIRE(hadrons == std::vector<Hadron>{{22, 0, 4, Statistics::boltzmann}});
  const Eos eos = with_hadron_gas(Eos(closed_form::hotqcd_profile()), {hadrons, {0.14, 0.22}}, 0.1);
  CHECK(eos.range() == Range{0.1, 0.4});
  CHECK_THAT(eos.at(0.1).pressure, WithinRel(4e-4 / closed_form::pi2, 1e-6));
  for (const char* line : {"211 139.57 2 bose", "211 0.14 -2 bose", "211 0.14 2", "211 0.14 2 anyon",
                           "211 * 2 bose", "211 0,14 2 bose", "211 0.14 2 bose 1"}) {
    CHECK_THROWS_WITH(read_hadrons(scratch.file("bad", text("111 0.135 1 bose\n", line))), says("line 2"));
  }
  CHECK_THROWS_WITH(read_hadrons(scratch.file("empty", "")), says("no rows"));
  for (const std::string header : {"pdg mass J statistics", "pdg spin_deg mass statistics"})
    CHECK_THROWS_WITH(read_hadrons(scratch.file("other", header + "\n2212 0.5 0.5 fermi")),
                      says("four columns"));
}

TEST_CASE("a list of hadrons is read like any table") {
  const Scratch scratch;
  const std::string content = GENERATE(
      "# pdg_id mass[GeV] degeneracy statistics\r211 0.125 2 bose\r2212 1 4 fermi\r",
      "\uFEFFPDG ID;Mass (MeV);Degeneracy;Statistics\r\n211;125,0;2;Boson\r\n2212;1000;4;Fermion\r\n",
      "name,statistics,g,m/MeV,pdg,width\npi,bose,2,125,211,0\np,fermi,4,1000,2212,0",
      "My list\n2\n211\t0.125\t2\tbose\n2212\t1\t4\tfermi",
      "particle mass[MeV] n kind\n211 125 2 bose\n2212 1000 4 fermi");
  CAPTURE(content);
  CHECK(read_hadrons(scratch.file("list", content)) ==
        std::vector<Hadron>{{211, 0.125, 2, Statistics::bose}, {2212, 1, 4, Statistics::fermi}});
}

TEST_CASE("the join blends I, integrates p from the gas, and keeps the masses") {
  const Eos fit(closed_form::hotqcd_profile());
  const Eos wide = continued(fit);
  CHECK(wide.range() == hydro_range);
  CHECK(wide.fitted_range() == Range{0.13, 0.4});
  const HadronGas gas(pdg2025());
  const auto anomaly = [&](double T) {
    const double z = std::min((T - 0.13) / 0.025, 1.0);
    const double w = 10 * std::pow(z, 3) - 15 * std::pow(z, 4) + 6 * std::pow(z, 5);
    const double hadrons = (gas.pressure(T * 1.00001) - gas.pressure(T * 0.99999)) / 0.00002;
    return (1 - w) * hadrons + w * closed_form::row(closed_form::hotqcd, T).I;
  };
  double p = gas.pressure(0.13);
  constexpr double step = 0.001;
  for (int i = 0; i < 270; ++i) {  // Simpson's rule
    const double left = 0.13 + i * step;
    const double T = left + step;
    p +=
        step / 6 * (anomaly(left) / left + 4 * anomaly(left + step / 2) / (left + step / 2) + anomaly(T) / T);
    const State x = wide.at(T);
    REQUIRE_THAT(x.pressure / std::pow(T, 4), WithinRel(p, 1e-7));
    REQUIRE_THAT((x.energy_density - 3 * x.pressure) / std::pow(T, 4), WithinRel(anomaly(T), 1e-6));
    REQUIRE((wide.mass(0, T) == fit.mass(0, T) && wide.eta_s(T) == fit.eta_s(T)));
    REQUIRE_THAT(wide.bag(T), WithinRel(fit.bag(T), 1e-12));
  }
  for (const double T : {0.05, 0.129, 0.401, 10.0}) {
    for (const double value : {wide.mass(0, T), wide.mass_slope(0, T), wide.bag(T), wide.eta_s(T)}) {
      CHECK(is_nan(value));
    }
  }
}

TEST_CASE("the window follows a fit that starts above it") {
  const double start = GENERATE(0.135, 0.15, 0.16, 0.175);
  CHECK(HadronJoin().window_for({start, 0.4}) == Range{start, start + 0.025});
  const Eos eos = continued(Eos(closed_form::profile(closed_form::hotqcd, {start, 0.4})));
  CHECK_NOTHROW(require_physical(eos));
  CHECK_THAT(eos.at(0.3).pressure / 0.0081, WithinRel(closed_form::row(closed_form::hotqcd, 0.3).p, 0.03));
}

TEST_CASE("the continued curve is smooth, causal and close to HotQCD's") {
  const Eos eos = continued(Eos(closed_form::hotqcd_profile()));
  CHECK_NOTHROW(require_physical(eos));
  for (const double join : {0.13, 0.155, 0.4}) {
    for (const auto quantity : {&State::pressure, &State::entropy_density, &State::sound_speed_squared}) {
      CHECK_THAT(eos.at(join - 1e-9).*quantity, WithinRel(eos.at(join + 1e-9).*quantity, 1e-6));
    }
  }
  for (int i = 0; i <= 500; ++i) {
    const double T = 0.05 * std::pow(200, i / 500.0);
    const double p = eos.at(T).pressure / std::pow(T, 4);
    REQUIRE(eos.at(T).sound_speed_squared <= 1.0 / 3);
    REQUIRE(p < closed_form::three_flavours);
    if (T > 0.2 && T < 1)
      REQUIRE_THAT(p, WithinRel(closed_form::row(closed_form::hotqcd, T).p, T < 0.3 ? 0.02 : 0.01));
  }
}

TEST_CASE("a window may end a hair from a node") {
  const Profile profile = closed_form::hotqcd_profile();
  const double end = profile.temperature[120] * GENERATE(1 - 1e-9, 1.0, 1 + 1e-9);
  CHECK_NOTHROW(require_physical(with_hadron_gas(Eos(profile), {.window = {0.13, end}})));
}

TEST_CASE("a massless gas stays at its limit, and nothing comes down to one") {
  const Eos massless = with_ideal_limit(Eos(closed_form::profile(closed_form::massless, {0.1, 1})));
  CHECK_THAT(massless.at(10).pressure, WithinRel(closed_form::three_flavours * 1e4, 1e-12));
  CHECK_THROWS_WITH(with_ideal_limit(Eos(closed_form::profile(closed_form::hotqcd, {0.13, 0.4}, 2))),
                    says("ideal limit"));
}

TEST_CASE("a fit that cannot meet a hadron gas is refused with the reason") {
  const auto over = [](Range range) { return Eos(closed_form::profile(closed_form::hotqcd, range)); };
  CHECK_THROWS_WITH(continued(Eos(closed_form::glue_profile())), says("first-order"));
  CHECK_THROWS_WITH(continued(over({0.25, 0.4})), says("hadrons have melted"));
  CHECK_THROWS_WITH(continued(over({0.15, 0.4}), {.window = {0.13, 0.2}}), says("start the window there"));
  CHECK_NOTHROW(continued(over({0.15, 0.4}), {.window = {0.15, 0.2}}));
  CHECK_THROWS_WITH(continued(over({0.13, 0.15})), says("end the window there"));
  CHECK_THROWS_WITH(continued(over({0.13, 0.4}), {.window = {0.25, 0.255}}),
                    says("at T = 0.25") && says("wider window"));
  CHECK_THROWS_AS(continued(over({0.13, 0.4}), {.window = {130, 200}}), InvalidArgument);
  CHECK_THROWS_AS(continued(over({0.13, 0.4}), {.window = {0.2, 0.13}}), InvalidArgument);
}

TEST_CASE("sound that outruns light only between the nodes is refused") {
  Profile profile = closed_form::profile(closed_form::massless, {0.1, 1}, closed_form::three_flavours, 6);
  profile.pressure[1].value *= 1.065;
  CHECK_THROWS_WITH(require_physical(Eos(profile)), says("acausal at T = 0.1"));
}
