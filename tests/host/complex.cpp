// A host that has C's complex numbers, and with them the macro I, before qpml.
#include <complex.h>

#ifndef I
#error "this test needs GNU mode"
#endif

#include "qpml/io/json.hpp"  // first, as nlohmann-json has an I of its own

#include "qpml/io/export.hpp"
#include "qpml/io/figures.hpp"
#include "qpml/io/model_file.hpp"
#include "qpml/io/results.hpp"
#include "qpml/qpml.hpp"

int main() {
  const bool anomaly = name_of(qpml::Observable::I)[0] == 'I' && qpml::thermodynamics(1, {1, 2, 0}).I == 2;
  const double _Complex z = 3.0 + 4.0 * I;
  return anomaly && cabs(z) == 5 ? 0 : 1;
}
