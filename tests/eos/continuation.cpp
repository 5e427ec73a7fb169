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
  for (const char* line : {"211 139.57 2 bose", "211 0.14 -2 bose", "211 0.14 2", "211 0.14 2 boson",
                           "211 0,14 2 bose", "211 0.14 2 bose 1"}) {
    CHECK_THROWS_WITH(read_hadrons(scratch.file("bad", text("111 0.135 1 bose\n", line))), says("line 2"));
  }
  CHECK_THROWS_WITH(read_hadrons(scratch.file("empty", "")), says("no hadrons"));
}

TEST_CASE("continuation changes nothing between the window and the end of the fit") {
  const Eos fit(closed_form::hotqcd_profile());
  const Eos wide = continued(fit);
  CHECK(wide.range() == hydro_range);
  CHECK(wide.fitted_range() == Range{0.2, 0.4});
  for (int i = 0; i <= 400; ++i) {
    const double T = 0.2 + i * 0.0005;
    REQUIRE_THAT(wide.at(T).pressure, WithinRel(fit.at(T).pressure, 1e-12));
    REQUIRE_THAT(wide.at(T).sound_speed_squared, WithinRel(fit.at(T).sound_speed_squared, 1e-7));
    REQUIRE(wide.eta_s(T) == fit.eta_s(T));
  }
  for (const double T : {0.05, 0.199, 0.401, 10.0}) {
    for (const double value : {wide.mass(0, T), wide.mass_slope(0, T), wide.bag(T), wide.eta_s(T)}) {
      CHECK(is_nan(value));
    }
  }
}

TEST_CASE("the continued curve is smooth, causal and close to HotQCD's") {
  const Eos eos = continued(Eos(closed_form::hotqcd_profile()));
  CHECK_NOTHROW(require_physical(eos));
  for (const double join : {0.13, 0.2, 0.4}) {
    for (const auto quantity : {&State::pressure, &State::entropy_density, &State::sound_speed_squared}) {
      CHECK_THAT(eos.at(join - 1e-9).*quantity, WithinRel(eos.at(join + 1e-9).*quantity, 1e-6));
    }
  }
  for (int i = 0; i <= 500; ++i) {
    const double T = 0.05 * std::pow(200, i / 500.0);
    const double p = eos.at(T).pressure / std::pow(T, 4);
    REQUIRE(eos.at(T).sound_speed_squared <= 1.0 / 3);
    REQUIRE(p < closed_form::three_flavours);
    if (T > 0.2 && T < 1) REQUIRE_THAT(p, WithinRel(closed_form::row(closed_form::hotqcd, T).p, 0.01));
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
  CHECK_THROWS_WITH(continued(over({0.25, 0.4})), says("above the window"));
  CHECK_THROWS_WITH(continued(over({0.15, 0.4})), says("start the window there"));
  CHECK_NOTHROW(continued(over({0.15, 0.4}), {.window = {0.15, 0.2}}));
  CHECK_THROWS_WITH(continued(over({0.13, 0.18})), says("end the window there"));
  CHECK_THROWS_WITH(continued(over({0.13, 0.4}), {.window = {0.25, 0.255}}), says("unstable at T = 0.25"));
  CHECK_THROWS_AS(continued(over({0.13, 0.4}), {.window = {130, 200}}), InvalidArgument);
  CHECK_THROWS_AS(continued(over({0.13, 0.4}), {.window = {0.2, 0.13}}), InvalidArgument);
}

TEST_CASE("sound that outruns light only between the nodes is refused") {
  Profile profile = closed_form::profile(closed_form::massless, {0.1, 1}, closed_form::three_flavours, 6);
  profile.pressure[1].value *= 1.065;
  CHECK_THROWS_WITH(require_physical(Eos(profile)), says("acausal at T = 0.1"));
}
