// One run of the quark paper's recipe (arXiv:2211.07994), with the collision rate that it prints.
#include <cstdio>
#include <qpml/qpml.hpp>

int main() {
  auto [model, options] = qpml::models::qcd_paper();
  options.members = 1;
  options.rate = qpml::Rate::printed;
  const qpml::Fit fit = qpml::fit<float>(model, qpml::lattice::hotqcd2014(), options);

  const qpml::Row hot = fit.central.profile.at(0.4);
  std::printf("at 0.4 GeV the masses are %.3f, %.3f and %.3f GeV, and eta/s = %.3f\n", hot.mass[0],
              hot.mass[1], hot.mass[2], hot.eta_s);
  return std::abs(hot.eta_s - 0.19) < 0.01 ? 0 : 1;
}
