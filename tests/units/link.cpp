// Several units that include the whole library link, and share its objects.
#include <qpml/qpml.hpp>

#include "support/catch.hpp"

qpml::Model unoptimised();
qpml::Model optimised();

TEST_CASE("a model made in another unit, at -O0 or -O3, gives the closed form") {
  const qpml::Row row = qpml::predict(GENERATE(unoptimised, optimised)(), {0.2, 1}).at(0.5);
  CHECK_THAT(row.mass[0], WithinRel(std::hypot(0.4, 0.35), 1e-9));
  CHECK_THAT(row.mass_slope[0], WithinRel(0.49 * 0.5 / std::hypot(0.4, 0.35), 1e-7));
}
