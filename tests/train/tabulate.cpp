#include "qpml/train/columns.hpp"
#include "qpml/train/problem.hpp"
#include "support/catch.hpp"
#include "support/reference.hpp"
#include "support/synthetic.hpp"

using namespace qpml;

namespace {
Model reference_gas() {
  Model model = models::qcd();
  model.set_mass(model["light"], synthetic::thermal_mass(0.35, 0.6));
  model.set_mass(model["strange"], synthetic::thermal_mass(0.45, 0.6));
  model.set_mass(model["gluon"], synthetic::thermal_mass(0.55, 0.9));
  return model;
}
}  // namespace

TEST_CASE("a gas of known masses matches adaptive quadrature in every column and both closures") {
  const auto rows = reference("gas.dat");
  REQUIRE(rows.size() == 8);
  for (const auto& [closure, expected] : rows) {
    const Row at =
        predict(reference_gas(), {0.15, 0.7}, {.closure = named<Closure>(closure, "closure"), .k = 16})
            .at(expected[0]);
    const std::array got{at.T, at.p, at.I, at.s, at.cs2, at.B, at.g2, at.eta_s, at.zeta_s, at.sigma_T};
    for (std::size_t column = 0; column < got.size(); ++column) {
      INFO(closure << " at " << at.T << " GeV, column " << column);
      if (std::isnan(expected[column])) {
        CHECK(std::isnan(got[column]));
      } else {
        CHECK_THAT(got[column], WithinRel(expected[column], 1e-6) || WithinAbs(expected[column], 1e-12));
      }
    }
  }
}

TEST_CASE("the printed rate gives NaN below its pole, and the formula's value right up to it") {
  const Model model = reference_gas();
  const FitOptions options{.rate = Rate::printed, .k = 5};
  const Profile profile = predict(model, {0.15, 0.7}, options);
  for (const double T : log_spaced(profile.range(), 400)) {
    const Row at = profile.at(T);
    if (at.g2 > 10) REQUIRE(std::isnan(at.eta_s));
    if (at.g2 > 9.95) continue;
    REQUIRE_THAT(at.eta_s, WithinRel(predict(model, {T, 1.01 * T}, options).at(T).eta_s, 1e-5));
  }
}

TEST_CASE("a user's own coupling and relaxation time are used") {
  Model model = synthetic::gluons(Mass::fixed([](const auto&) { return 0.0; }));
  model.coupling = [](const auto& m) { return 1 / m.T; };
  model.relaxation_time = [](SpeciesId, const Masses<double>&, double g2) { return 3 * g2; };
  const Row at = predict(model, {0.2, 1}).at(0.4);
  CHECK_THAT(at.g2, WithinRel(2.5, 1e-7));
  CHECK_THAT(at.eta_s, WithinRel(3.0 / 5, 1e-6));  // τT/5 in a massless gas
  CHECK(at.sigma_T == 0);
}

TEST_CASE("the table, and the Eos made from it, agree with the trained network between the nodes") {
  const FitOptions options{.members = 1, .closure = GENERATE(Closure::pressure, Closure::entropy)};
  const bool glue = GENERATE(true, false);
  const Model model = glue ? models::glue() : models::qcd();
  const Measurements data = glue ? lattice::su3_borsanyi2012() : lattice::wb2013();
  const Fit result = fit(model, data, options);
  const fitting::Problem problem(model, data, options);
  fitting::Sampler network(problem.laws, problem.ansatz);
  const Eigen::Map<const Eigen::VectorXd> weights(result.central.parameters.data(), problem.ansatz.size());
  const Eos eos = result.eos();
  Profile fine = fitting::profile_of(model, problem.laws, network(weights, log_spaced(result.range(), 1500)));
  const double offset = result.central.profile.pressure[0].value - fine.pressure[0].value;
  if (options.closure == Closure::entropy)
    fitting::raise_pressure(fine, offset * std::pow(result.range().low, 4));
  const std::vector<double> nodes = fine.temperature;
  fitting::ColumnMaker(model, problem.laws)(fine, *result.central.k);
  for (const double T : nodes) {
    const Row exact = fine.at(T);
    const auto state = eos.at(T);
    REQUIRE_THAT(state.pressure / std::pow(T, 4), WithinRel(exact.p, 1e-7));
    REQUIRE_THAT(state.energy_density / std::pow(T, 4), WithinRel(exact.e, 1e-7));
    REQUIRE_THAT(state.entropy_density / std::pow(T, 3), WithinRel(exact.s, 1e-7));
    REQUIRE_THAT(state.sound_speed_squared, WithinRel(exact.cs2, 1e-5));
    REQUIRE_THAT(result.central.profile.at(T).mass[1], WithinRel(exact.mass[1], 1e-7));
    REQUIRE_THAT(result.central.profile.at(T).B, WithinAbs(fine.at(T).B, 1e-5));
    REQUIRE_THAT(result.central.profile.at(T).eta_s, WithinRel(exact.eta_s, 1e-5));
  }
}

TEST_CASE("an unphysical model is refused, naming the temperature") {
  const Mass rising = Mass::fixed([](const auto& T) { return 40 * T * T * T; });
  CHECK_THROWS_WITH(predict(synthetic::gluons(rising), {0.2, 0.5}),
                    says("not physical") && says("at T = 0.2"));
}

TEST_CASE("the allowed range is where the other species can make up the rest") {
  const Gas gas(models::glue().species());
  const AllowedRange magnetic = allowed_range(gas, Closure::pressure, 1, 1.09);
  CHECK_THAT(magnetic.least, WithinAbs(1.509, 5e-4));
  CHECK_THAT(magnetic.greatest, WithinAbs(4.086, 5e-4));
  const AllowedRange electric = allowed_range(gas, Closure::pressure, 0, 1.09);
  CHECK((electric.least == 0 && electric.greatest == infinity));

  const Laws laws{gas};
  const double rest = laws.share(0, 2.5) + laws.share(1, 1.3);
  CHECK_THAT(allowed_range(laws, 1, rest, {2.5, undefined}).least, WithinRel(1.3, 1e-9));
  CHECK_THAT(allowed_range(laws, 1, rest, {2.5, undefined}).greatest, WithinRel(1.3, 1e-9));
  CHECK(allowed_range(laws, 0, rest, {2.5, undefined}).greatest == 2.5);
}
