// Electric and magnetic gluon masses by the default recipe, with their bands.
#include <cstdio>
#include <qpml/qpml.hpp>

int main() {
  const qpml::Fit fit = qpml::fit(qpml::models::glue(), qpml::lattice::su3_borsanyi2012(), {.members = 20});

  const qpml::Curves at = curves(fit, {0.3, 0.6, 1.2, 2.4});
  std::puts("T [GeV]  m_electric [GeV]");
  for (std::size_t i = 0; i < at["T"].size(); ++i) {
    std::printf("%7.1f  %.2f (%.2f to %.2f)\n", at["T"][i], at["m_electric"][i], at["m_electric_lo"][i],
                at["m_electric_hi"][i]);
  }
  for (const std::string& note : fit.notes) std::puts(note.c_str());
  return fit.central.summary.loss < 3e-7 ? 0 : 1;
}
