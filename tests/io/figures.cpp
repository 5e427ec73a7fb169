// The gnuplot script, as text. tests/cli runs it.
#include "qpml/io/figures.hpp"

#include "io/stored.hpp"

namespace figures_test {

using namespace qpml;

TEST_CASE("The script has every panel, and draws a constrained ratio with its strip") {
  const auto files = figure_files(stored::fit(), su3_viscosity_overlays(0.2));
  const std::string& script = files.at(0).bytes;
  for (const char* part :
       {"Equation of state", "Residuals", "Speed of sound", "  Masses'", "Masses over temperature",
        "gluon/quark", "constraint = 1.5 ± 0.1", "Bag term", "1/4{/:Italic π}", "Meyer", "Training"}) {
    CHECK_THAT(script, says(part));
  }
  CHECK_THAT(files.at(1).bytes, says("0.3 1.4 1.6\n0.4 1.4 1.6\n"));
  CHECK_THAT(files.at(1).bytes, says("0.33 0.134 0.101 0.167\n"));
  CHECK_THAT(files.at(1).bytes, !says("inf"));
}

TEST_CASE("A panel appears for an overlay, and not for a quantity without values") {
  Fit fit = stored::fit();
  CHECK_THAT(figure_files(fit)[0].bytes, !says("conductivity"));
  CHECK_THAT(figure_files(fit, {{"sigma_T", "mine", {{0.2, 0.01}}}})[0].bytes, says("conductivity"));
  CHECK_THROWS_WITH(figure_files(fit, {{"m_charm", "mine"}}),
                    says("m_quark, m_gluon") && says("not 'm_charm'"));
  for (double& shear : fit.central.profile.columns.at(2).values) shear = undefined;
  CHECK_THAT(figure_files(fit)[0].bytes, !says("Viscosity"));
}

TEST_CASE("A pole is cut off, and the band runs up to the cut") {
  detail::plot::Band band{{1, 2, 3, 4, 5, 6, 7},
                          {undefined, 90, 1, 1, 1, 1, 1},
                          {50, 1, 1, 1, 1, 1, 1},
                          {undefined, undefined, 70, 1.5, 1, 1, 1}};
  band.cut_poles();
  CHECK(std::isnan(band.central[1]));
  CHECK(std::isnan(band.high[0]));
  CHECK(detail::plot::Values(&band.high[1], &band.high[4]) == detail::plot::Values{2, 2, 1.5});
}

TEST_CASE("A name cannot leave its quotes or become markup") {
  CHECK(detail::plot::literal("a'\"\n`b`_{@^&~}\\") == R"(a’” `b`\_\{\@\^\&\~\}\\)");
}

TEST_CASE("An overlay has two or three columns") {
  const Scratch scratch;
  const Overlay overlay =
      read_overlay("p", scratch.file("mine.csv", "T,m,dm\n0.3,1.5,0.25\n0.4,*,*\n0.5,2,*\n"));
  CHECK(overlay.label == "mine");
  REQUIRE(overlay.points.size() == 2);
  CHECK(overlay.points[0].low == 1.25);
  CHECK(overlay.points[1].high == 2);
  CHECK(read_overlay("p", scratch.file("a", "0.3 1.50(25)\n")).points.at(0).high == 1.75);
  CHECK_THROWS_WITH(read_overlay("p", scratch.file("b", "1 2 3 4\n")), says("not 4 columns"));
  CHECK_THROWS_WITH(read_overlay("p", scratch.file("c", "1 2\n-1 2\n")), says("line 2"));
}

TEST_CASE("An overlay's header is read like a table's") {
  const Scratch scratch;
  const auto check = [&](const std::string& column, const std::string& content, double value, double error) {
    CAPTURE(content);
    const Point point = read_overlay(column, scratch.file("points", content), 0.1).points.at(0);
    CHECK_THAT(point.T, WithinRel(0.2, 1e-12));
    CHECK_THAT(point.value, WithinRel(value, 1e-12));
    CHECK_THAT(point.high - point.value, WithinAbs(error, 1e-12));
  };
  check("eta_s", "T[MeV] eta_s err\n200 0.15 0.02\n300 0.2 0.03", 0.15, 0.02);
  check("eta_s", "η/s;err-;err+;zeta/s;T/Tc\n0,15;0,01;0,03;0,5;2", 0.15, 0.02);
  check("eta_s", "ratio,T (MeV)\n0.15,200", 0.15, 0);
  check("sigma_T", "T[MeV] sigma/T\n200 0.01(1)", 0.01, 0.01);
  check("m_gluon", "T[MeV] m_gluon[MeV] dm\n200 600 50", 0.6, 0.05);
  check("m_gluon", "T[MeV] M_E/T error\n200 3 0.25", 0.6, 0.05);
  check("B", "T[GeV] B[GeV^4]\n0.2 0.0016", 1, 0);
  check("I", "T[MeV] muB p/T^4 I[MeV^4] dI\n100 50 1 1 1\n200 0 1.6 6.4e9 1.6e8", 4, 0.1);

  const auto refuses = [&](const std::string& content, const std::string& cause) {
    CHECK_THROWS_WITH(read_overlay("p", scratch.file("points", content)),
                      says(cause) && !says("`columns") && !says("`where"));
  };
  CHECK(read_overlay("p", scratch.file("points", "0.15 0.5\n0.16 0.7\n0.17 0.95")).points.at(2).value ==
        0.95);
  CHECK_THROWS_WITH(read_overlay("m_light", scratch.file("points", "T[MeV] m\n200 400")), says("m[MeV]"));
  for (const std::string header : {"4pi*eta/s err", "eta/T^3 err", "err eta", "eta Nt"})
    CHECK_THROWS_WITH(read_overlay("eta_s", scratch.file("points", "T[MeV] " + header + "\n200 1 8")),
                      says("eta_s"));
  refuses("T[MeV] 3p/T^4\n200 4.8", "does not read as p/T^4");
  refuses("200 1.6", "T[MeV]");
  refuses("T/Tc p\n2 1.6", "`tc");
  refuses("T[MeV] I/T^4\n200 4", "no column holds p");
  refuses("T[MeV] p\n150 0.06\n200 0.35\n250 1.29", "the header T[MeV],p[GeV/fm^3]");
  refuses("T[MeV] Nt p\n200 6 1.7\n300 6 3.2\n200 8 1.6\n300 8 3.1", "2 tables");
}

}  // namespace figures_test
