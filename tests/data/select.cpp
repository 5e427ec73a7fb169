#include "qpml/data/select.hpp"

#include <limits>

#include "data/tables.hpp"

using namespace qpml;

namespace {
Measurements correlated_pair() {
  return {.name = "pair",
          .series = {{Observable::I, {0.3, 0.2}, {3, 4}, {1, 2}}, {Observable::p, {0.3, 0.4}, {3, 3.8}}},
          .covariance = Covariance{
              {Observable::p, Observable::I}, {10, 1, 2, 3, 1, 20, 4, 5, 2, 4, 30, 6, 3, 5, 6, 40}, 50}};
}

void check_invalid(const std::string& cause, const std::invocable<Measurements&> auto& spoil) {
  Measurements data = correlated_pair();
  spoil(data);
  CHECK_THROWS_WITH(validate(data), says(cause));
}
}  // namespace

TEST_CASE("validate names what is wrong with a series") {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  CHECK_NOTHROW(validate(correlated_pair()));
  check_invalid("no series", [](auto& d) { d.series.clear(); });
  check_invalid("I twice", [](auto& d) { d.series[1].observable = Observable::I; });
  check_invalid("p has no values", [](auto& d) { d.series[1] = {}; });
  check_invalid("2 values but 1 temperatures", [](auto& d) { d.series[0].temperature.pop_back(); });
  check_invalid("2 values but 1 errors", [](auto& d) { d.series[0].error.pop_back(); });
  check_invalid("temperature 2 of I must be above zero", [](auto& d) { d.series[0].temperature[1] = 0; });
  check_invalid("p at 0.4 GeV must be finite", [&](auto& d) { d.series[1].value[1] = nan; });
  check_invalid("error of I at 0.3 GeV", [](auto& d) { d.series[0].error[0] = 0; });
  check_invalid("limit of 1000000", [](auto& d) { d.series[0].value.resize(limits::rows + 1); });
  check_invalid("default range", [](auto& d) { d.default_range = Range{0.4, 0.2}; });
}

TEST_CASE("validate names what is wrong with a covariance") {
  check_invalid("no observable", [](auto& d) { d.covariance->observables.clear(); });
  check_invalid("s, which the data lack", [](auto& d) { d.covariance->observables[0] = Observable::s; });
  check_invalid("covers I twice", [](auto& d) { d.covariance->observables[0] = Observable::I; });
  check_invalid("needs 16 entries, not 15", [](auto& d) { d.covariance->matrix.pop_back(); });
  check_invalid("entry 2 is -1", [](auto& d) { d.covariance->matrix[5] = -1; });
  check_invalid("symmetric", [](auto& d) { d.covariance->matrix[1] = 2; });
  check_invalid("correlation of", [](auto& d) { d.covariance->matrix[1] = d.covariance->matrix[4] = 15; });
  check_invalid("limit of 5000", [](auto& d) {
    d.series[1] = {Observable::p, tables::Numbers(5000, 1), tables::Numbers(5000, 1)};
  });
}

TEST_CASE("within cuts the series and the covariance alike") {
  const Measurements data = correlated_pair();
  CHECK(within(data, {0.2, 0.4}) == data);

  const Measurements middle = within(data, {0.25, 0.35});
  CHECK(middle.series[0] == Series{Observable::I, {0.3}, {3}, {1}});
  CHECK(middle.covariance == Covariance{{Observable::p, Observable::I}, {10, 2, 2, 30}, 50});

  const Measurements cold = within(data, {0.1, 0.2});
  CHECK(tables::observables(cold) == "I");
  CHECK(cold.covariance == Covariance{{Observable::I}, {40}, 50});

  CHECK(within(data, {1, 2}) == Measurements{.name = "pair"});
}
