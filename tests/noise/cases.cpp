// Published tables, and tables with known faults.
#include <algorithm>

#include "noise/bands.hpp"
#include "qpml/data/lattice.hpp"
#include "qpml/data/select.hpp"
#include "qpml/data/table.hpp"
#include "support/catch.hpp"

namespace {

using bands::Members;
using bands::miss_of;
using bands::posterior_of;
using qpml::Measurements;
using qpml::Observable;
using qpml::Series;

Measurements case_table(const std::string& name) {
  return qpml::read_table(QPML_TESTS "/cases/" + name + ".dat").data;
}

Measurements p_and_anomaly(Measurements table) {
  table.series = {*table.find(Observable::p), *table.find(Observable::I)};
  return table;
}

double median_band_over_errors(const Members& members, const Series& series) {
  std::vector<double> ratios(series.size());
  for (std::size_t i = 0; i < series.size(); ++i)
    ratios[i] = members.half_band(series.observable, series.temperature[i]) / series.error[i];
  return qpml::quantile(ratios, 0.5);
}

int extrema_of_sound(const bands::Curve& curve, qpml::Range range) {
  std::vector<double> cs2 = qpml::log_spaced(range, 200);
  for (double& one : cs2) one = curve(Observable::cs2, one);
  int count = 0;
  for (std::size_t i = 2; i < cs2.size(); ++i)
    count += (cs2[i] - cs2[i - 1]) * (cs2[i - 1] - cs2[i - 2]) < 0 ? 1 : 0;
  return count;
}

}  // namespace

TEST_CASE("Noisy tables give the speed of sound that they were made from") {
  const std::string name = GENERATE("noisy-no-errors", "noisier-no-errors", "two-digits", "errors-too-small");
  CAPTURE(name);
  const Measurements table = case_table(name);
  const auto posterior = posterior_of({table});
  const double truth = synthetic::crossover(Observable::cs2, 0.3);
  CHECK_THAT(posterior.mean()(Observable::cs2, 0.3), WithinAbs(truth, 0.005));
  CHECK_THAT(posterior.mean()(Observable::cs2, 0.3),
             WithinAbs(truth, 1.5 * Members(posterior).half_band(Observable::cs2, 0.3)));
  CHECK(extrema_of_sound(posterior.mean(), {0.135, 0.4}) <= 1);
  CHECK_FALSE(miss_of(posterior, table));
  CHECK_THAT(posterior.noise(0).description,
             says(name == "errors-too-small" ? "scaled by 2." : "There are no errors"));
}

TEST_CASE("Errors that are a share of the values give a band about as wide") {
  const Measurements table = case_table("relative-errors");
  const Members members(posterior_of({table}));
  // 5% of p is more than 3% of I can add up to, so neither can be met exactly.
  for (const Series& series : table.series)
    CHECK_THAT(median_band_over_errors(members, series), WithinAbs(1, 0.5));
}

TEST_CASE("A weak or missing value changes little") {
  CHECK_THAT(
      Members(posterior_of({case_table("one-weak-row")})).half_band(Observable::cs2, 0.25),
      WithinRel(Members(posterior_of({case_table("one-row-fewer")})).half_band(Observable::cs2, 0.25), 0.1));
  CHECK_THAT(Members(posterior_of({case_table("first-p-missing")})).half_band(Observable::p, 0.4),
             WithinRel(0.05, 0.15));
}

TEST_CASE("A mistyped value is named, and leaves the errors as they are") {
  const Measurements table = case_table("one-typo");
  const auto posterior = posterior_of({table});
  const auto miss = miss_of(posterior, table).value_or(qpml::noise::Miss{});
  CHECK(miss.where == qpml::Range{0.4, 0.4});
  CHECK_THAT(miss.sigmas, WithinAbs(1 / 0.13, 0.2));
  CHECK(posterior.noise(0).error(10) == 0.13);
}

TEST_CASE("Cold rows below a first-order transition are met in relative terms") {
  const Measurements table = case_table("across-tc");
  const auto posterior = posterior_of({table});
  for (const Series& series : table.series) {
    for (std::size_t i = 0; i < series.size(); ++i)
      CHECK_THAT(posterior.mean()(series.observable, series.temperature[i]),
                 WithinRel(series.value[i], 0.04));
  }
}

TEST_CASE("The sharp peak of pure glue is not taken for noise") {
  const double hottest = GENERATE(10, 1000);
  const Measurements table = within(qpml::lattice::su3_borsanyi2012(), {1.02 * 0.27, hottest * 0.27});
  const auto posterior = posterior_of({table});
  double mean_squares = 0;
  for (const Series& series : table.series) {
    for (std::size_t i = 0; i < series.size(); ++i)
      mean_squares +=
          std::pow(posterior.mean()(series.observable, series.temperature[i]) - series.value[i], 2) /
          static_cast<double>(series.size());
  }
  CHECK(mean_squares < 2e-7);
  CHECK(posterior.mean().is_physical());
  CHECK_FALSE(miss_of(posterior, table));
}

TEST_CASE("The published 2+1 tables have smooth errors, which the bands meet") {
  const Measurements all = GENERATE(qpml::lattice::hotqcd2014(), qpml::lattice::wb2013());
  CAPTURE(all.name);
  const Measurements table = p_and_anomaly(all);
  const auto posterior = posterior_of({table});
  const Members members(posterior);
  CHECK_THAT(posterior.noise(0).description, says("The errors are smooth"));
  for (const Series& series : table.series)
    CHECK_THAT(median_band_over_errors(members, series), WithinAbs(1, 0.15));
  const Series& sound = *all.find(Observable::cs2);
  for (std::size_t i = 0; i < sound.size(); ++i)
    CHECK_THAT(posterior.mean()(Observable::cs2, sound.temperature[i]),
               WithinAbs(sound.value[i], 1.5 * sound.error[i]));
  double extrema = 0;
  for (const bands::Curve& curve : members.curves) extrema += extrema_of_sound(curve, {0.13, 0.4});
  CHECK(extrema < 1.5 * static_cast<double>(members.curves.size()));
  if (all.name == "hotqcd2014") CHECK_THAT(members.half_band(Observable::I, 0.13), WithinAbs(0.145, 0.07));
  CHECK_FALSE(miss_of(posterior_of({all}), all));
}

TEST_CASE("Denser rows do not narrow a band of smooth errors") {
  const Measurements table = p_and_anomaly(qpml::lattice::hotqcd2014());
  Measurements dense = table;
  for (Series& series : dense.series) {
    const Series sparse = series;
    for (std::size_t i = 1; i < sparse.size(); ++i) {
      for (const double share : {0.25, 0.5, 0.75}) {
        series.temperature.push_back(std::lerp(sparse.temperature[i - 1], sparse.temperature[i], share));
        series.value.push_back(std::lerp(sparse.value[i - 1], sparse.value[i], share));
        series.error.push_back(std::lerp(sparse.error[i - 1], sparse.error[i], share));
      }
    }
  }
  const Members before(posterior_of({table}), 3000);
  const Members after(posterior_of({dense}), 3000);
  for (const Observable& observable : {Observable::p, Observable::I, Observable::cs2}) {
    for (const double T : {0.135, 0.2, 0.3, 0.39})
      CHECK_THAT(after.half_band(observable, T), WithinRel(before.half_band(observable, T), 0.15));
  }
}

TEST_CASE("Two tables narrow the band, and are compared") {
  const Measurements hotqcd = p_and_anomaly(qpml::lattice::hotqcd2014());
  const Measurements wb = p_and_anomaly(qpml::lattice::wb2013());
  const auto both = posterior_of({hotqcd, wb});
  CHECK(both.disagreements().empty());
  CHECK_FALSE(miss_of(both, hotqcd, 0));
  CHECK_FALSE(miss_of(both, wb, 1));
  const Members joint(both, 4000);
  const Members alone(posterior_of({wb}), 4000);
  for (const double T : qpml::log_spaced({0.11, 0.51}, 12))
    CHECK(joint.half_band(Observable::p, T) < alone.half_band(Observable::p, T));

  Measurements shifted = hotqcd;
  shifted.name = "shifted";
  const std::size_t columns = GENERATE(1, 2);
  for (std::size_t s = 0; s < columns; ++s) {
    for (std::size_t i = 0; i < shifted.series[s].size(); ++i)
      shifted.series[s].value[i] += 5 * shifted.series[s].error[i];
  }
  const std::vector<std::string> sentences = posterior_of({shifted, hotqcd}).disagreements();
  REQUIRE(sentences.size() == 1);
  CHECK_THAT(sentences[0], says("shifted and hotqcd2014 disagree") && says("higher"));
}
