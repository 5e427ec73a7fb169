// Columns of masses and transport.
#include "data/tables.hpp"

namespace masses_test {

using namespace qpml;

const Observable electric = observables::mass("electric");
const Observable ratio = observables::ratio("electric", "magnetic");
const TableOptions glue{.observables = {electric, observables::mass("magnetic"), ratio}};

TEST_CASE("A mass is read in GeV, in MeV or over T") {
  const std::string content =
      GENERATE("T[MeV] m_electric[GeV]\n500 1.4(1)", "T[GeV],M_electric (MeV),err\n0.5,1400,100",
               "# T[GeV] m_electric/T dm_electric\n0.5 2.8 0.2", "T[GeV] $m_{electric}/T$\n0.5 2.8(2)");
  const Series series = tables::series(tables::parse(content, glue), electric);
  tables::check_close({series.temperature[0], series.value[0], series.error[0]}, {0.5, 1.4, 0.1});
}

TEST_CASE("A mass without a unit is asked about") {
  const std::string content = "T[GeV] m_electric\n0.5 1.4(1)";
  const std::string message = tables::refusal(content, glue);
  CHECK_THAT(message, says("has no unit"));
  CHECK(tables::series(tables::parse(content, tables::following(message, glue)), electric).value[0] == 1.4);
}

TEST_CASE("Ratios and transport need no unit, and other masses are left alone") {
  const Table table = tables::parse(
      "T[GeV] m_electric/m_magnetic η/s zeta_s σ/T m_pi\n0.5 1.7(2) 0.2(1) 0.03(1) 0.01(1) 135", glue);
  CHECK(tables::observables(table.data) == "m_electric/m_magnetic, eta_s, zeta_s, sigma_T");
  CHECK(tables::series(table, ratio).error[0] == 0.2);
}

TEST_CASE("Beside other sigmas, sigma_T is the error of T") {
  CHECK(tables::observables(tables::parse("T[GeV] sigma_T p/T^4 sigma_p\n0.2 0.002 1.6 0.1").data) == "p");
}

}  // namespace masses_test
