// Columns with dimensions are converted, and a unit that is not given is shown or asked for.
#include "data/tables.hpp"
#include "qpml/core/random.hpp"
#include "qpml/core/samples.hpp"
#include "qpml/data/covariance.hpp"
#include "support/scratch.hpp"

namespace units_test {

using namespace qpml;
using namespace short_names;

constexpr double fm3 = 130.14893;  // GeV³ in fm⁻³

struct Written {
  Observable observable;
  std::string heading;
  double per_gev =
      0;  ///< the number that stands for 1 GeV⁴, or 1 GeV³ of s; 0 in a column over its power of T
};

std::string table_of(const std::vector<Written>& columns, Range range = {0.15, 0.4}, std::size_t rows = 11,
                     double noise = 0, std::uint64_t seed = 1) {
  Random random(seed);
  std::string out = "T[GeV]";
  for (const Written& column : columns) out += ";" + column.heading;
  for (const double T : log_spaced(range, rows)) {
    out += "\n" + exact_text(T);
    for (const auto& [observable, heading, per_gev] : columns) {
      const double factor = per_gev == 0 ? 1 : per_gev * std::pow(T, observable == s ? 3 : 4);
      out += ";" + rounded_text(tables::crossover(observable, T) * factor * (1 + noise * random.normal()), 8);
    }
  }
  return out;
}

void check_true(const Table& table, double tolerance = 1e-6) {
  for (const Series& series : table.data.series) {
    for (std::size_t i = 0; i < series.size(); ++i)
      REQUIRE_THAT(series.value[i],
                   WithinRel(tables::crossover(series.observable, series.temperature[i]), tolerance));
  }
}

TEST_CASE("A unit in the header or in --columns is converted") {
  const std::vector<Written> all{{p, "p[GeV/fm^3]", fm3},
                                 {p, "P (GeV fm^-3)", fm3},
                                 {p, "p_GeV_fm3", fm3},
                                 {p, "p/(GeV/fm³)", fm3},
                                 {e, "ε [GeV·fm⁻³]", fm3},
                                 {e, "energy density in MeV/fm**3", 1e3 * fm3},
                                 {e, "e [1/fm^4]", fm3 / hbar_c},
                                 {I, "(e-3p)/GeV^4", 1},
                                 {I, "I[MeV⁴]", 1e12},
                                 {s, "s[1/fm^3]", fm3},
                                 {s, "s_fm3", fm3},
                                 {s, "S (GeV^3)", 1},
                                 {s, "entropy [MeV^3]", 1e9},
                                 {p, "p/Tc^4", 1 / 0.0016},
                                 {p, "$p~[\\mathrm{GeV}\\,\\mathrm{fm}^{-3}]$", fm3}};
  for (const Written& column : all) {
    CAPTURE(column.heading);
    const Table table = tables::parse(table_of({column}), {.tc = 0.2});
    REQUIRE(table.data.series.at(0).observable == column.observable);
    check_true(table);
    const std::string unnamed = table_of({{column.observable, "x", column.per_gev}});
    check_true(tables::parse(unnamed, {.columns = {"T", column.heading}, .tc = 0.2}));
    check_true(
        tables::parse(table_of({column}), {.columns = {"T", text(name_of(column.observable))}, .tc = 0.2}));
  }
  check_true(tables::parse(table_of({{p, "y [GeV/fm^3]", fm3}}), {.columns = {"T", "p"}}));
  CHECK_THAT(tables::refusal(table_of({{p, "p/Tc^4", 1}})), says("`tc"));
}

TEST_CASE("Units can stand in a row of their own, and T can be in 1/fm") {
  const Series series = tables::parse("T,p,dp\n1/fm,1/fm^4,\n2,32,4").data.series[0];
  CHECK(series.temperature == tables::Numbers{2 * hbar_c});
  tables::check_close(series.value, {2});
  tables::check_close(series.error, {0.25});
}

TEST_CASE("An error has its own unit, or else its value's") {
  for (const char* content :
       {"T[GeV] p[GeV^4] dp\n0.5 0.125 0.00625", "T[GeV] p[GeV^4] dp/T^4\n0.5 0.125 0.1",
        "T[GeV] p[GeV^4]\n0.5 0.12500(625)", "T[GeV] p[GeV^4] err p/T^4 err\n0.5 7 7 2 0.1",
        "T[GeV] p/T^4 p[GeV^4] dp/T^4\n0.5 2 7 0.1"}) {
    CAPTURE(content);
    const Series series = tables::parse(content).data.series.at(0);
    tables::check_close(series.value, {2});
    tables::check_close(series.error, {0.1});
  }
}

TEST_CASE("A value does not take its error's unit, but an error follows its value") {
  const std::string rising = "T[GeV] p dp/T^4\n0.25 0.0078125 0.1\n0.5 0.125 0.1";
  const Series series = tables::parse(rising, tables::following(tables::refusal(rising))).data.series.at(0);
  tables::check_close(series.value, {2, 2});
  tables::check_close(series.error, {0.1, 0.1});
  const std::string level = "T[GeV] p dp[GeV^4]\n0.25 2 0.0078125\n0.5 2 0.125";
  tables::check_close(tables::parse(level, tables::following(tables::refusal(level))).data.series.at(0).error,
                      {2, 2});
  const Table corrected =
      tables::parse("T[GeV] p/T^4 dp/T^4\n0.5 0.125 0.00625", {.columns = {"T", "p[GeV^4]", "dp"}});
  tables::check_close(corrected.data.series.at(0).error, {0.1});
}

TEST_CASE("A covariance and samples are converted with their columns") {
  const Measurements data = tables::parse("T[GeV] p[GeV^4] I/T^4\n0.5 0.125 3").data;  // p/T⁴ = 2
  const Scratch scratch;
  const Covariance matrix = read_covariance(scratch.file("c", "0.0000390625 0.000625\n0.000625 0.04"), data);
  tables::check_close(matrix.matrix, {0.01, 0.01, 0.01, 0.04});
  const Covariance sampled =
      covariance_of_samples({{0.11875, 2.8}, {0.125, 3}, {0.13125, 3.2}}, data, Resampling::bootstrap);
  tables::check_close(sampled.matrix, {0.01, 0.02, 0.02, 0.04});
}

TEST_CASE("The identities give a bare column its unit from a known one") {
  check_true(tables::parse(table_of({{p, "p/T^4"}, {s, "s", fm3}, {e, "e", 1e3 * fm3}})));
  check_true(tables::parse(table_of({{I, "I", 1e12}, {p, "p[GeV^4]", 1}})));
  check_true(tables::parse(table_of({{s, "s"}, {I, "I"}}, {0.15, 0.19})));  // I is too cold to tell alone
}

TEST_CASE("Bare columns that may have a dimension are asked about") {
  for (const std::string& content :
       {table_of({{p, "p", fm3}}), table_of({{p, "P", 1}, {s, "S", 1}}), table_of({{I, "I", 1e12}}),
        table_of({{I, "I", fm3}}, {0.3, 0.8}), table_of({{p, "p", fm3}, {I, "I", fm3}}, {0.3, 0.8}),
        table_of({{e, "e", fm3}, {p, "p", fm3}, {s, "s", fm3}})}) {
    const std::string message = tables::refusal(content);
    REQUIRE_THAT(message, says("no unit"));
    check_true(tables::parse(content, tables::following(message)));
  }
  const std::string rising = table_of({{I, "I"}}, {0.15, 0.19});
  check_true(tables::parse(rising, tables::following(tables::refusal(rising), {}, 2)));
  CHECK_THAT(tables::refusal("T[GeV] p\n0.2 1.6"), says("no unit"));
}

TEST_CASE("A wrong unit is refused where another column shows it") {
  const std::string content = table_of({{s, "s[1/fm^3]", fm3}, {p, "p[GeV/fm^3]", 1e3 * fm3}});
  check_true(tables::parse(content, tables::following(tables::refusal(content))));
  CHECK_THAT(tables::refusal("T[MeV] p[MeV^4]\n200 2.7e9\n300 -999"), says("line 3") && says("write *"));
}

TEST_CASE("Cold rows that have lost their digits do not spoil a table with dimensions") {
  std::string content = "T[GeV] e[GeV^4] p[GeV^4] s[GeV^3]";
  for (double T = 0.01; T < 0.4; T += 0.01) {
    content += text("\n", T);
    for (const Observable& one : {e, p, s})
      content += " " + std::to_string(tables::crossover(one, T) * std::pow(T, one == s ? 3 : 4));
  }
  const Table table = tables::parse(content);
  CHECK(tables::series(table, p).temperature.front() > 0.03);
  CHECK_THAT(joined(table.ignored), says("zeros"));
}

TEST_CASE("Noisy, sparse bare columns are read rightly or asked about") {
  Random random(4);
  int ordinary = 0;
  int ordinary_read = 0;
  for (std::uint64_t trial = 0; trial < 3000; ++trial) {
    const double per_gev = std::array{0.0, 0.0, 1.0, fm3}[random.bits() % 4];
    std::vector<Written> columns;
    for (const Observable& one : {p, I, e, s}) {
      const bool stated = random.uniform() < 0.15;
      if (random.uniform() < 0.45)
        columns.push_back(
            {one, text(name_of(one), stated ? (one == s ? "/T^3" : "/T^4") : ""), stated ? 0 : per_gev});
    }
    if (columns.empty()) continue;
    const double low = random.uniform(0.12, 0.3);
    const Range range{low, low * random.uniform(1.2, 4)};
    const std::size_t rows = 3 + random.bits() % 30;
    const double noise = std::pow(10, random.uniform(-4, -1.3));
    const std::string content = table_of(columns, range, rows, noise, trial);
    CAPTURE(content);
    const std::string message = tables::refusal(content);
    if (message.empty()) check_true(tables::parse(content), 6 * noise);
    if (per_gev != 0 || range.high < 0.35 || rows < 8 || noise > 0.02) continue;
    ++ordinary;
    ordinary_read += static_cast<int>(message.empty());
  }
  CAPTURE(ordinary);
  CHECK(ordinary_read > 0.98 * ordinary);
}

}  // namespace units_test
