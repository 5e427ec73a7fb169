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
  CHECK_THROWS_WITH(figure_files(fit, {{"m_charm", "mine"}}), says("m_quark, m_gluon, not 'm_charm'"));
  std::fill(fit.central.profile.eta_s.begin(), fit.central.profile.eta_s.end(), undefined);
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

}  // namespace figures_test
