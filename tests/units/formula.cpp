// Compiled twice, at -O0 and at -O3, with QPML_UNIT naming the function.
#include <qpml/qpml.hpp>

/// A model whose formulas keep their temporaries in `auto` variables.
qpml::Model QPML_UNIT() {
  qpml::Model model;
  model.add({.name = "gluon", .degeneracy = 16},
            qpml::Mass::formula({0.4, 0.7}, [](const auto& T, const auto& a) {
              auto thermal = a[1] * T;
              auto squares = a[0] * a[0] + thermal * thermal;
              auto mass = sqrt(squares);
              return mass;
            }));
  return model;
}
