// Tables of any length for the benchmarks.
#pragma once

#include "qpml/optim/adam.hpp"
#include "qpml/train/linearisation.hpp"
#include "support/synthetic.hpp"

/// SU(3) from 1.02 to 10 Tc: the 25 published rows, or any other number of them along a fit to those.
inline qpml::Measurements gluon_table(std::size_t rows) {
  using namespace qpml;
  static const Fit published = fit(models::glue(), lattice::su3_borsanyi2012(), {.members = 1});
  return rows == 25 ? published.tables[0]
                    : synthetic::table(published.central.profile, {Observable::p, Observable::I}, rows);
}

/// 2+1 flavours from 0.13 to 0.4 GeV, along a fit to hotqcd2014, with errors of 0.1.
inline qpml::Measurements quark_table(std::size_t rows) {
  using namespace qpml;
  static const Fit published = fit(models::qcd(), lattice::hotqcd2014(), {.members = 1});
  return synthetic::table(published.central.profile, {Observable::p, Observable::I, Observable::s}, rows,
                          0.1);
}
