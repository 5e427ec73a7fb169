// The forms in which tables are kept.

#include <cstdlib>

#include "data/tables.hpp"
#include "support/locale.hpp"
#include "support/scratch.hpp"

using namespace qpml;
using tables::Numbers;

TEST_CASE("A paper's table, with errors in brackets and no final newline") {
  const Table table = tables::parse(
      "# Table 2 of a paper\n#T[MeV] I/T^4 p/T^4 CV/T^3 cs2\n"
      "200 4.00(-10)(+30) 1.600(-40)(+60) 48.0(-0.9)(+3.0) 0.220(-15)(+5)\n"
      "300 3.00(-20)(+20) 3.000(-140)(+100) 54.0(-1.0)(+2.0) 0.280(-6)(+6)");
  CHECK(tables::observables(table.data) == "I, p, cs2");
  const Series pressure = tables::series(table, Observable::p);
  CHECK(pressure.temperature == Numbers{0.2, 0.3});
  CHECK(pressure.value == Numbers{1.6, 3});
  tables::check_close(pressure.error, {0.05, 0.12});
  CHECK(table.read[0] == "T: column 1 'T[MeV]' in MeV, 2 rows from 0.2 to 0.3 GeV");
  CHECK(table.read[2] == "p: column 3 'p/T^4', 2 values with errors");
  CHECK_THAT(joined(table.ignored), says("column 4 'CV/T^3'"));
}

TEST_CASE("An ancillary file, with an error column after each value") {
  const Table table =
      tables::parse("#T/MeV eps/T^4 deps/T^4 cs^2 dcs^2\n200 8.80E+00 2.50E-01 2.20E-01 5.00E-03\n");
  CHECK(table.data.series == std::vector<Series>{{Observable::e, {0.2}, {8.8}, {0.25}},
                                                 {Observable::cs2, {0.2}, {0.22}, {0.005}}});
  CHECK(table.ignored.empty());
}

TEST_CASE("A spreadsheet's export, with a title and no unit") {
  const std::string content =
      "\uFEFFSome Journal B 12 (2020) "
      "34–56\r\nT,I,I_err,P,P_err\r\n0.2,4,0.2,1.6,0.05\r\n0.4,2,0.2,3.8,0.05\r\n";
  CHECK_THROWS_WITH(tables::parse(content), says("line 2") && says("`unit"));
  CHECK(tables::series(tables::parse(content, tables::in_gev), Observable::p) ==
        Series{Observable::p, {0.2, 0.4}, {1.6, 3.8}, {0.05, 0.05}});
}

TEST_CASE("Errors after all the values") {
  const Table table = tables::parse("T,TraceA/T^4,P/T^4,dTraceA,dP\n0.2,4,1.6,0.2,0.05\n", tables::in_gev);
  CHECK(table.data.series ==
        std::vector<Series>{{Observable::I, {0.2}, {4}, {0.2}}, {Observable::p, {0.2}, {1.6}, {0.05}}});
}

TEST_CASE("Two joined tables, with a temperature twice and zeros for a missing speed of sound") {
  const Table table =
      tables::parse("T,P/T^4,cs^2\n0.1,0.27,0\n0.13,0.43,0\n0.13,0.44,0.17\n", tables::in_gev);
  CHECK(tables::series(table, Observable::p) == Series{Observable::p, {0.1, 0.13, 0.13}, {0.27, 0.43, 0.44}});
  CHECK(tables::series(table, Observable::cs2) == Series{Observable::cs2, {0.13}, {0.17}});
  CHECK_THAT(joined(table.ignored), says("2 zeros"));
}

TEST_CASE("Columns with a wrong power of T are listed as ignored") {
  const Table table =
      tables::parse("# T I/T^4 p/T^4 s/T^4 cs/T^2\n200 4 1.6 10.4 0.22 \n", {.unit = Unit::MeV});
  CHECK(tables::observables(table.data) == "I, p");
  CHECK_THAT(joined(table.ignored), says("'s/T^4'") && says("'cs/T^2'"));
}

TEST_CASE("A digitised curve, with gaps and no header") {
  const std::string content =
      "9.0e-001        * 8.0e-003 8.1e-003\r\n2.0e+000 1.2e+000 4.5e+000 5.7e+000\r\n";
  CHECK_THROWS_WITH(tables::parse(content), says("line 1") && says("`columns"));
  const Table table =
      tables::parse(content, {.columns = {"T", "p/T^4", "e/T^4", "s/T^3"}, .unit = Unit::Tc, .tc = 0.25});
  CHECK(tables::series(table, Observable::p) == Series{Observable::p, {0.5}, {1.2}});
  CHECK(tables::series(table, Observable::s).value == Numbers{0.0081, 5.7});
}

TEST_CASE("Every spelling of a value with its error") {
  const std::string cell =
      GENERATE("1.25(5)", "1.250(50)", "1.25(0.05)", "1.25 (5)", "1,25(5)", "1.25(3)(4)", "1.25(-3)(+7)",
               "1.25(+7)(−3)", "12.5(5)e-1", "1.25D+00(5)", "125(5)E-2", "1.25±0.05", "1.25 ± 0.05",
               "1.25 +/- 0.05", "1.25 ± 0.03 ± 0.04", "+1.25+-.05", "\"1.25(5)\"");
  CAPTURE(cell);
  const Series pressure = tables::parse("T p/T^4\n1 " + cell, tables::in_gev).data.series[0];
  tables::check_close(pressure.value, {1.25});
  tables::check_close(pressure.error, {0.05});
}

TEST_CASE("Every spelling of a gap") {
  const std::string gap = GENERATE("", "*", "*****", "-", "—", "NaN", "NA", "n/a", "#N/A", "?");
  const std::string separator = GENERATE(",", ";", "\t");
  const auto row = [&](const tables::Words& cells) { return joined(cells, separator) + "\n"; };
  const Table table = tables::parse(
      row({"T", "p/T^4", "I/T^4"}) + row({"1", gap, "−0.5"}) + row({"2", "3", gap}), tables::in_gev);
  CHECK(table.data.series == std::vector<Series>{{Observable::p, {2}, {3}}, {Observable::I, {1}, {-0.5}}});
}

TEST_CASE("The usual names of observables") {
  const auto check = [](const Observable& observable, const tables::Words& names) {
    for (const std::string& name : names) {
      CAPTURE(name);
      CHECK(tables::parse("T;" + name + "\n1;0.3\n2;0.1", tables::in_gev).data.series[0].observable ==
            observable);
    }
  };
  check(Observable::p, {"p", "P/T4", "pressure", "p(T)/T^4", "p_over_T4", "p / T**4", "$p/T^{4}$"});
  check(Observable::I, {"I", "(e-3p)/T^4", "(ε − 3P)/T⁴", "Δ/T⁴", "trace anomaly", "\\Theta^{\\mu\\mu}/T^4"});
  check(Observable::e, {"E", "eps/T^4", "\\epsilon/T^4", "Energy density"});
  check(Observable::s, {"s", "s/T³", "entropy"});
  check(Observable::cs2, {"cs2", "c_s^2", "cs**2", "c_s²"});
}

TEST_CASE("Names that only resemble an observable are ignored") {
  const std::string name = GENERATE("I/T^3", "p[Pa]", "e (GeV^3)", "s [fm^-4]", "c_s", "3p/T^4", "p/p_SB",
                                    "p*T^4", "dp/dT", "p_max", "p_low", "dT", "s/T^4", "sigma/T^3");
  CAPTURE(name);
  const Table table = tables::parse("T;p/T^4;" + name + "\n1;2;0.3", tables::in_gev);
  CHECK(table.data.series == std::vector<Series>{{Observable::p, {1}, {2}}});
  CHECK_THAT(joined(table.ignored), says(name));
}

TEST_CASE("The usual names of errors") {
  const auto error_of = [](const std::string& names, const std::string& cells) {
    return tables::parse("T;p/T^4;" + names + "\n1;2;" + cells, tables::in_gev).data.series[0].error;
  };
  for (const char* name : {"dp",
                           "dp/T^4",
                           "err",
                           "p_err",
                           "p_err/T^4",
                           "err(p/T^4)",
                           "p/T^4 error",
                           "δp",
                           "sigma_p",
                           "Δp",
                           "p_YErr",
                           "errs",
                           "pm",
                           "dP(T)",
                           "error_on_p",
                           "dp(stat+sys)",
                           "yerr",
                           "dy",
                           "p_sd",
                           "p_SE",
                           "p_sem",
                           "p.stdev",
                           "Std. error",
                           "pErr",
                           "errors",
                           "e_p",
                           "u(p)",
                           "±",
                           "p_err_jk",
                           "1 sigma",
                           "uncertainty of p",
                           "3:dp",
                           "$\\sigma_{\\rm tot}$"}) {
    CAPTURE(name);
    CHECK(error_of(name, "0.25") == Numbers{0.25});
  }
  CHECK(error_of("err-;err+", "0.25;0.75") == Numbers{0.5});
  CHECK(error_of("p_err_up;p_err_down", "0.75;-0.25") == Numbers{0.5});
  CHECK(error_of("p_stat;p_sys", "0.75;1") == Numbers{1.25});
  CHECK(error_of("stat +;stat -;sys +;sys -", "0.75;-3;1;-4") == Numbers{3.125});
  CHECK(error_of("p_err[%]", "12.5") == Numbers{0.25});
  CHECK(error_of("rel. error", "0.125") == Numbers{0.25});
  CHECK_THROWS_WITH(error_of("p_err_95", "0.25"), says("may be an error"));
  CHECK_THROWS_WITH(error_of("dp_stat;dp_scale", "0.25;0.5"), says("'dp_scale' may be an error"));
  CHECK_THROWS_WITH(error_of("p-err;p+err", "1.75;2.25"), says("may be an error"));
  CHECK(error_of("dp_stat;dp_sys;dp_sys", "1;2;2") == Numbers{3});
  CHECK(error_of("dp/p", "0.125") == Numbers{0.25});
  CHECK(error_of("x;x_err", "1;2").empty());
  CHECK(error_of("Cv;err", "40;2").empty());
  CHECK(error_of("dp", "0").empty());
}

TEST_CASE("Headers and rows in other shapes") {
  const std::string content = GENERATE(
      "T [MeV]  p / T^4\n200 1.5\n400 3", "# columns: T(MeV), p\n# made on Monday\n200 1.5\n400 3",
      "T,p\nMeV,-\n200,1.5\n400,3", "# T p\n# [MeV] [1]\n200 1.5\n400 3",
      "| T/MeV | p |\n|---|--:|\n| 200 | 1.5 |\n| 400 | 3 |", ",T_MeV,p\n0,200,1.5\n1,400,3",
      "T/MeV\tp\n200\t\t1.5\n400\t3", "run,code,T/MeV,p,note\nA,B,200,1.5,first try\nA,B,400,3,",
      "T/Tc T/MeV muB p\n1.3 200 0 1.5\n2.6 400 0 3",
      "JHEP 07 (2012) 056\nNt 8\nT/MeV p\n200 1.5 # checked\n400 3", "sep=;\nT/MeV;p;\n200;1,5;\n400;3;",
      "T/MeV p\n200 1,5\n400 3", "T/MeV,p\n200,\"1,5\"\n400,3", "# T/MeV p\n200 1.5\n400 3\n# T/MeV p\n",
      "T/MeV,p\n200,1.5\nT/MeV,p\n400,3", "# 1:T/MeV 2:p\n200 1.5\n400 3",
      "# T[MeV] | p x | y\n200 1.5 1 2\n400 3 3 4", "T[MeV] | p x\n200 | 1.5 1\n400 | 3 3",
      "T[MeV] p T[MeV]\n200 1.5 200\n400 3 400", "T[MeV] p\n0 0\n200 1.5\n400 3",
      "T[MeV] p\n200 1.5\n400 3\n0 nan", "2\nT[MeV] p\n200 1.5\n400 3", "T[MeV] p\n2\n200 1.5\n400 3",
      "# T[MeV] p\n2 2\n200 1.5\n400 3", "2014\nT[MeV] p\n200 1.5\n400 3",
      "@ title \"T p\"\n# T[MeV] p\n@type xy\n200 1.5\n400 3\n&\n", "T[MeV] & p\n200 & 1.5\n400 & 3",
      "$T$ [MeV] & $p$ \\\\ 200 & $1.5$ \\\\ 400 & $3$");
  CAPTURE(content);
  CHECK(tables::parse(content).data.series == std::vector<Series>{{Observable::p, {0.2, 0.4}, {1.5, 3}}});
}

TEST_CASE("A row count and a row of zeros are left out, and the reader says so") {
  const Table table = tables::parse("4\n0 0 0\n200 1.5 4\n400 3 2\n500 0 0", {{"T", "p", "I"}, Unit::MeV});
  CHECK(tables::series(table, Observable::I) == Series{Observable::I, {0.2, 0.4}, {4, 2}});
  CHECK(table.ignored == tables::Words{"line 1: the number of rows", "2 rows: only zeros"});
  CHECK_THROWS_WITH(tables::parse("3\n200 1.5\n400 3", {{"T", "p"}, Unit::MeV}),
                    says("nor the number of rows, 2"));
  CHECK(tables::parse("2 1\n3 2\n4 3", {{"T", "p"}, Unit::GeV}).data.series[0].size() == 3);
}

TEST_CASE("A table in a paper's source") {
  const std::string content = R"(As Table 2 shows, 3 \& 4 differ by 5\%.
\begin{table}[t]
\caption{Results for $N_t = 8$ at 2 temperatures, from
  2014 \cite{us}.}\label{tab:1}
\begin{tabular}{@{}c|cc@{}} \toprule
$T~[\mathrm{MeV}]$ & \multicolumn{1}{c}{$\frac{\epsilon - 3p}{T^{4}}$} & $p/T^4$ \\[2pt] \midrule
% 100 & 1 & 1 \\
\phantom{0}200 & $4.0 \pm 0.25$ & $1.50^{+0.75}_{-0.25}$ \\ \hline  % checked
300 & \dots &
   $30(5) \times 10^{-1}$ \\
\textbf{400} & $2.0\,(5)$ & -- \\ \bottomrule
\end{tabular}
\end{table}
1 more line)";
  CHECK(tables::parse(content).data.series ==
        std::vector<Series>{{Observable::I, {0.2, 0.4}, {4, 2}, {0.25, 0.5}},
                            {Observable::p, {0.2, 0.3}, {1.5, 3}, {0.5, 0.5}}});
  CHECK_THROWS_WITH(tables::parse(std::string(content).replace(content.find("400"), 1, "x")),
                    says("line 11: 'x00'"));
}

TEST_CASE("Series side by side keep their own temperatures") {
  const Table table = tables::parse("T[MeV],p/T^4,T[MeV],I/T^4\n200,1.5,200,4\n300,3,250,3.5\n400,3.8,,");
  CHECK(table.data.series == std::vector<Series>{{Observable::p, {0.2, 0.3, 0.4}, {1.5, 3, 3.8}},
                                                 {Observable::I, {0.2, 0.25}, {4, 3.5}}});
}

TEST_CASE("`columns` replaces the header's names and keeps its unit") {
  const Table table =
      tables::parse("T[MeV] x s/T^4 y\n200 ? 10.4 0.5", {.columns = {"T", "_", "s/T^3", "ds"}});
  CHECK(table.data.series == std::vector<Series>{{Observable::s, {0.2}, {10.4}, {0.5}}});
  CHECK(table.ignored == tables::Words{"column 2 'x': skipped by `columns`"});
}

TEST_CASE("A zero is a value of p or I, unless it lacks the error that the others have") {
  CHECK(tables::parse("T I/T^4\n1 0\n2 1", tables::in_gev).data.series[0].value == Numbers{0, 1});
  CHECK(tables::parse("T I/T^4 dI\n1 0 0\n2 0 1", tables::in_gev).data.series[0].temperature == Numbers{2});
}

TEST_CASE("One table in MeV, GeV and T/Tc has the same temperatures") {
  const Numbers gev = tables::parse("T[GeV] p\n0.297 1\n0.54 2").data.series[0].temperature;
  CHECK(tables::parse("T[MeV] p\n297 1\n540 2").data.series[0].temperature == gev);
  tables::check_close(tables::parse("T/Tc p\n1.1 1\n2 2", {.tc = 0.27}).data.series[0].temperature, gev);
}

TEST_CASE("A file reads the same under a locale with decimal commas") {
  const Scratch scratch;
  const std::string path = scratch.file("eos.dat", "T[GeV] p/T^4\n0.25 1.5(2)\n");
  const Table expected = read_table(path);
  const CommaLocale commas;
  const Table table = read_table(path);
  CHECK(table.data == expected.data);
  CHECK(table.read == expected.read);
}
