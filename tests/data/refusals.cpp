// What the table reader refuses, and what it says.
#include "data/tables.hpp"
#include "qpml/core/random.hpp"
#include "qpml/data/lattice.hpp"

using namespace qpml;

namespace {
void check_refused(const std::string& content, const std::string& message,
                   const TableOptions& options = tables::in_gev) {
  CAPTURE(content.substr(0, 200));
  CHECK_THROWS_WITH(tables::parse(content, options), says(message));
}

std::string repeated(const std::string& piece, std::size_t times) {
  std::string out;
  for (std::size_t i = 0; i < times; ++i) out += piece;
  return out;
}

/// The values of some series of `data` under another header.
std::string relabelled(const Measurements& data, const std::vector<Observable>& columns,
                       const std::string& header) {
  std::string out = "T " + header;
  for (std::size_t i = 0; i < data.series[0].size(); ++i) {
    out += text("\n", data.series[0].temperature[i]);
    for (const Observable& column : columns) out += text(" ", data.find(column)->value[i]);
  }
  return out;
}
}  // namespace

TEST_CASE("Files that hold no table are refused") {
  CHECK_THROWS_AS(read_table("no/such/file"), FileError);
  check_refused("", "eos.dat has no rows");
  check_refused("T p\n", "eos.dat has no rows");
  check_refused(std::string("T\0 \0p\0", 6), "not plain text");
  check_refused("T p\n1 *\n", "every value is missing");
}

TEST_CASE("A damaged row is refused with its line") {
  check_refused("T p\n1 2\n\n2 x", "eos.dat, line 4: 'x' in column 2 is not a number");
  check_refused("T p I\n1 2 3\n2 3", "line 3: the row has 2 cells, but line 2 has 3");
  check_refused("T p\n1 2\nthe end is near", "line 3: the row has 4 cells");
  check_refused("T p\nl O x\n2 3", "line 2: 'l O x' fits neither");
  check_refused("T,p\n#DIV/0!,2\n2,3", "line 2: '#DIV/0!' in column 1");
  check_refused("T p\n0 2", "above zero");
  check_refused("T p\n* 2", "no temperature");
  check_refused("T p\n-1 2", "above zero");
  check_refused("T p/T^4\n1 2\n2 -999", "line 3: -999 is too large for p");
  for (const std::string cell :
       {"inf", "1e999", "1.2.3", "1.0(", "1.0()", "1.0(-5)", "1.0(5)x", "--1", "0x10", "1 MeV"}) {
    check_refused("T;p\n1;2\n2;" + cell, "line 3: '" + cell + "' in column 2 is not a number");
  }
}

TEST_CASE("Commas that could mean two things are refused") {
  check_refused("T p\n900 1.5\n1,000 1.6", "both '1.5' and '1,000'", {.unit = Unit::MeV});
  check_refused("T;p\n900;1,5\n1.000;1,6", "both '1.000' and '1,5'", {.unit = Unit::MeV});
  check_refused("T,p\n0,2,1,6", "one name for each of the 4 columns of line 2");
}

TEST_CASE("The unit is never guessed") {
  check_refused("T p\n200 1", "give `unit`", {});
  check_refused("T[MeV] p\n200 1", "is in MeV, but `unit` says GeV");
  check_refused("T[MeV] p\n200 1", "`unit` says GeV", {.columns = {"T", "p"}, .unit = Unit::GeV});
  check_refused("T[MeV] p\n200 1", "contradicts T/Tc", {.columns = {"T/Tc", "p"}});
  check_refused("T/Tc p\n2 1", "`tc", {});
  check_refused("T/Tc p\n2 1", "Tc in GeV must be between", {.tc = 270});
  check_refused("T[K] p\n2 1", "no column holds the temperature");
  check_refused("T p\n200 1", "`unit GeV` puts the table at 200");
  check_refused("T p\n0.2 1", "`unit MeV` puts the table at 0.0002", {.unit = Unit::MeV});
  CHECK_NOTHROW(tables::parse("T[GeV] p/T^4\n200 1"));
}

TEST_CASE("Columns without one clear meaning are refused") {
  check_refused("T x\n1 2", "no column holds any of p, I, e, s");
  check_refused("T p P\n1 2 2", "column 2 'p' and column 3 'P' both hold p");
  check_refused("T T p\n1 2 2", "both hold T");
  check_refused("T p I err err\n1 2 2 1 1", "both hold the error of I");
  check_refused("T p err+\n1 2 1", "one side only");
  check_refused("i T p\n0 1 2\n1 2 3", "counts the rows");
  check_refused("T muB p\n1 0.1 2\n2 0.1 3", "column 2 'muB' is not 0 in any row");
  check_refused("# T p\n1 2\n# T I\n1 3", "line 3: a second header");
  check_refused("1 2 3", "`columns` has 2 names, but the table has 3", {.columns = {"T", "p"}});
  for (const std::string name : {"p/p_SB", "3p/T^4", "p[Pa]"})
    check_refused("T[GeV] " + name + "\n0.2 1\n0.4 2", "does not read as p/T^4", {.columns = {"T", "p"}});
  check_refused("1 2", "not 'q'", {.columns = {"T", "q"}});
}

TEST_CASE("Errors that cannot weigh a fit are refused") {
  check_refused("T p dp\n1 2 0.1\n2 3 0", "line 3: the error of p is missing or 0, but line 2 has one");
  check_refused("T p\n1 2\n2 3(1)", "line 2: the error of p is missing");
  check_refused("T p err- err+\n1 2 1 1\n2 3 * 1", "line 3: the error of p is missing");
  check_refused("T p dp\n1 2 -0.1", "negative");
  check_refused("T p dp\n1 2(1) 0.1", "in its cell and in column 3");
}

TEST_CASE("Columns that contradict each other are refused") {
  using namespace short_names;
  const Measurements data = GENERATE(lattice::hotqcd2014(), lattice::wb2013());
  CHECK_NOTHROW(tables::parse(relabelled(data, {I, p, e, s}, "I p e s"), tables::in_gev));
  check_refused(relabelled(data, {I, p, s}, "I p e"), "imply e");
  check_refused(relabelled(data, {p, e, I}, "p e s"), "imply s");
  check_refused(relabelled(data, {I, p}, "p I"), "p and I are swapped");
  check_refused(relabelled(data, {p, e, s}, "e p s"), "e and p are swapped");
  check_refused(relabelled(data, {I, p, e}, "I p e") + "\n0.6 1 4 31",
                "imply e/T^4 = 13, but the table has 31");
}

TEST_CASE("The columns that a refusal offers are ones that work") {
  using namespace short_names;
  const Measurements data = lattice::hotqcd2014();
  for (const std::string& content :
       {relabelled(data, {I, p}, "p I"), relabelled(data, {I, p, s}, "I p e"),
        relabelled(data, {p, e}, "p P"), relabelled(data, {p, cs2, cs2}, "p err dp"),
        relabelled(data, {p, cs2}, "p err+"), relabelled(data, {p, cs2}, "p p_err_95"),
        relabelled(data, {p, cs2}, "p T"), relabelled(data, {p, s, e}, "p T p"),
        relabelled(data, {p, cs2, e, cs2}, "p dp P dP"), relabelled(data, {p, I}, "p/T^4 I[GeV^4]")}) {
    const std::string message = tables::refusal(content, tables::in_gev);
    CAPTURE(content.substr(0, 60), message);
    CHECK(tables::series(tables::parse(content, tables::following(message, tables::in_gev)), p).value ==
          data.find(p)->value);
  }
}

TEST_CASE("Quantities that qpml does not fit are named, and no renaming is offered") {
  const std::string names = GENERATE("g_rho g_s", "g_eff h_eff", "g* g*s");
  CHECK_THAT(tables::refusal("T[GeV] " + names + "\n0.2 26 23"),
             says("degrees of freedom") && !says("`columns"));
  CHECK_THAT(tables::refusal("T[GeV] chi2B err\n0.2 0.2 0.01"), says("susceptibility") && !says("`columns"));
  CHECK_THAT(tables::refusal("T[GeV] x\n0.2 0.2"), says("`columns"));
}

TEST_CASE("Coarse or noisy rows are not taken for swapped columns") {
  const Measurements data = GENERATE(lattice::su3_borsanyi2012(), lattice::hotqcd2014());
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const double noise = random.uniform(0, 0.2);
    const std::size_t stride = 1 + random.bits() % 6;
    std::string content = "T[GeV] I/T^4 p/T^4";
    for (std::size_t i = random.bits() % 40, rows = 0; i < data.series[0].size() && rows < 8;
         i += stride, ++rows) {
      content += text("\n", data.series[0].temperature[i]);
      for (const int k : {0, 1})
        content += text(" ", data.series[k].value[i] * (1 + noise * random.normal()));
    }
    REQUIRE_NOTHROW(tables::parse(content));
  }
}

TEST_CASE("Tables over a limit are refused") {
  check_refused("T p\n" + repeated("1 2\n", limits::rows + 1), "limit of 1000000 rows");
  check_refused(repeated("1 ", limits::columns + 1), "limit of 256 columns");
  check_refused(repeated("text\n", limits::title_lines + 2), "limit of 10000 lines");
}
