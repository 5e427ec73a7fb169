// Several tables, measured masses and transport, and observables of the user's own.
#include "support/catch.hpp"
#include "support/synthetic.hpp"

using namespace qpml;
using namespace short_names;

namespace {

Measurements one_point(const Observable& observable, double T, double value, double error) {
  return {.name = "point", .series = {{observable, {T}, {value}, {error}}}};
}

double half_band(const Fit& result, const std::string& column, double T) {
  const Curves at = curves(result, {T});
  return (at[column + "_hi"][0] - at[column + "_lo"][0]) / 2;
}

}  // namespace

TEST_CASE("two tables together give a band no wider than one of them alone") {
  const Fit alone = fit(models::qcd(), lattice::wb2013(), {.members = 300});
  const Fit both = fit(models::qcd(), {lattice::wb2013(), lattice::hotqcd2014()}, {.members = 300});
  for (const double T : log_spaced(alone.range(), 12))
    CHECK(half_band(both, "p", T) <= half_band(alone, "p", T));
  CHECK(both.agreement.front().table == 0);
  CHECK(both.agreement.back().table == 1);
  CHECK(both.noise.size() == 2);
}

TEST_CASE("tables that disagree are fitted, and the result says so") {
  const Measurements first = synthetic::table(synthetic::truth(), {p, I}, 20, 0.01);
  Measurements second = synthetic::table(synthetic::truth(), {p, I}, 23, 0.01);
  CHECK_THAT(synthetic::notes(fit(synthetic::gluons(), {first, second}, {.members = 1})), !says("disagree"));
  for (double& value : second.series[0].value) value += 0.1;
  CHECK_THAT(synthetic::notes(fit(synthetic::gluons(), {first, second}, {.members = 1})), says("disagree"));
}

TEST_CASE("one measured mass between the rows is met, with its own error") {
  const Model model = models::glue();
  const Fit result =
      fit(model, {lattice::su3_borsanyi2012(), one_point(model.mass(model["electric"]), 0.54, 1.4, 0.1)},
          {.closure = Closure::pressure});
  CHECK_THAT(curves(result, {0.54})["m_electric"][0], WithinAbs(1.4, 0.03));
  CHECK_THAT(half_band(result, "m_electric", 0.54), WithinAbs(0.1, 0.025));
  CHECK(result.failed() <= 2);
  REQUIRE(result.on_prior.size() == 2);
  CHECK((result.on_prior[0].high < 0.54 && result.on_prior[1].low > 0.54));
}

TEST_CASE("measured transport gives back the k that it was made with") {
  const Closure closure = GENERATE(Closure::pressure, Closure::entropy);
  const auto with_coupling = [](const Mass& mass) {
    Model model;
    model.add({"gluon", 16, Statistics::bose, 3, 0.1}, mass);
    model.coupling = [](const auto& m) { return 2 * ad::square(m.values[0] / m.T); };
    model.k = {1, 1};
    return model;
  };
  const Profile known = predict(with_coupling(synthetic::thermal_mass(0.7, 0.9)), synthetic::range,
                                {.closure = closure, .k = 3.7});
  const Observable measured =
      GENERATE(as<Observable>{}, observables::eta_s, observables::zeta_s, observables::sigma_T);
  const Tables tables{synthetic::table(known, {p, I}),
                      one_point(measured, 0.5, known.at(measured, 0.5), 0.05 * known.at(measured, 0.5))};
  const Model model = with_coupling(Mass::network());
  if (measured == observables::zeta_s && closure == Closure::pressure) {
    CHECK_THROWS_WITH(fit(model, {tables[0], one_point(measured, 0.5, 0.1, 0.1)}),
                      says("zeta_s") && says("entropy closure"));
    return;
  }
  const Fit result = fit(model, tables, {.members = 50, .closure = closure});
  CHECK_THAT(*result.central.k, WithinRel(3.7, 0.01));
  CHECK_THAT(half_band(result, measured.name, 0.5) / known.at(measured, 0.5), WithinAbs(0.05, 0.02));
  CHECK_THROWS_WITH(fit(model, tables, {.closure = closure, .k = 0.3}),
                    says("measured " + measured.name) && says("fixed k"));
}

TEST_CASE("an observable of the user's own is read, fitted and given a band") {
  Model model = models::glue();
  const auto electric = model["electric"];
  const Observable screened = model.observe(
      {.name = "screened"}, [=](const auto& gas) { return gas.s() * square(gas.T / gas[electric]); });
  const Measurements data =
      parse_table("T[GeV] screened\n0.5 0.6(1)", "mine", {.observables = model.observables()}).data;
  const Fit result = fit(model, {lattice::su3_borsanyi2012(), data},
                         {.members = 40, .closure = GENERATE(Closure::pressure, Closure::entropy)});
  CHECK_THAT(result.central.profile.at(screened, 0.5), WithinAbs(0.6, 0.04));
  CHECK(half_band(result, "screened", 0.5) < 0.15);
  const Row at = result.member(3).at(1.234);
  CHECK_THAT(result.member(3).at(screened, 1.234), WithinRel(at.s * ad::square(at.T / at.mass[0]), 1e-5));

  for (const char* name : {"screened", "eta_s", "B", "T", "m_x", "x_hi", ""})
    CHECK_THROWS_AS(model.observe({name}, [](const auto& gas) { return gas.T; }), InvalidArgument);
  CHECK_THROWS_WITH(fit(models::glue(), {lattice::su3_borsanyi2012(), data}), says("not 'screened'"));
}

TEST_CASE("an anchor's error is the pressure's there") {
  const Profile known = synthetic::truth();
  const Mass mass = GENERATE(Mass::network(), Mass::formula({0.5, 1, 0}, [](const auto& T, const auto& a) {
                               return sqrt(square(a[0]) + square(a[1] * T) + a[2] * T);
                             }));
  const Fit result = fit(synthetic::gluons(mass), synthetic::table(known, {s}, 30, 0.001),
                         {.closure = Closure::entropy, .anchor = Anchor{0.31, known.at(0.31).p, 0.02}});
  CHECK_THAT(half_band(result, "p", 0.31), WithinRel(0.02, 0.25));
}

TEST_CASE("measurements that cannot be fitted are refused, or named") {
  const Measurements su3 = lattice::su3_borsanyi2012();
  const Observable m = observables::mass("electric");
  CHECK_THROWS_WITH(fit(models::glue(), one_point(m, 0.5, 1.4, 0.1)), says("no equation of state"));
  CHECK_THROWS_WITH(fit(models::glue(), {su3, one_point(m, 5, 1.4, 0.1)}), says("point has nothing to fit"));
  CHECK_THROWS_WITH(fit(models::glue(), {su3, one_point(observables::mass("magnetic"), 0.5, 0.1, 0.01)}),
                    says("m_magnetic of point at T = 0.5"));
  Measurements exact = one_point(m, 0.5, 1.4, 0.1);
  exact.series[0].error.clear();
  CHECK_THROWS_WITH(fit(models::glue(), {su3, exact}), says("m_electric") && says("no errors"));
  Measurements mixed = su3;
  mixed.series.push_back(exact.series[0]);
  CHECK_THAT(synthetic::notes(fit(models::glue(), mixed, {.members = 1})), says("m_electric is not fitted"));
}
