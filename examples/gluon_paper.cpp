// One run of the gluon paper's recipe (arXiv:2507.22012): 20,000 epochs of Adam.
#include <cstdio>
#include <qpml/qpml.hpp>

int main() {
  auto [model, options] = qpml::models::glue_paper();
  options.members = 1;
  const qpml::Fit fit = qpml::fit<float>(model, qpml::lattice::su3_borsanyi2012(), options);

  const qpml::Row hot = fit.central.profile.at(10 * qpml::lattice::su3_tc);
  std::printf("loss %.1e; at 10 Tc, m_e/T = %.3f and m_m/T = %.3f\n", fit.central.summary.loss,
              hot.mass[0] / hot.T, hot.mass[1] / hot.T);
  return std::abs(hot.mass[0] / hot.T - 2.37) < 0.02 ? 0 : 1;
}
