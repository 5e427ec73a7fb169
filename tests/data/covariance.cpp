#include "qpml/data/covariance.hpp"

#include <cmath>

#include "data/tables.hpp"
#include "qpml/core/random.hpp"
#include "support/scratch.hpp"

using namespace qpml;

namespace {
using Samples = std::vector<tables::Numbers>;

Measurements short_table() {
  return tables::parse("T[GeV] I/T^4 p/T^4 cs2\n0.2 4.0(2) 1.6(1) 0.22(1)\n0.3 3.0(2) * 0.28(1)").data;
}

/// Independent measurements of I, I and p whose mean has the errors of `short_table`.
Samples configurations(std::size_t count) {
  Random random(7);
  const double width = std::sqrt(static_cast<double>(count));
  Samples all;
  while (all.size() < count) {
    const double shared = width * random.normal();
    all.push_back({4 + 0.2 * shared, 3 + 0.2 * width * random.normal(), 1.6 + 0.1 * shared});
  }
  return all;
}

Samples leave_one_out(const Samples& all) {
  Samples means(all.size(), tables::Numbers(3));
  for (std::size_t out = 0; out < all.size(); ++out) {
    for (std::size_t k = 0; k < all.size(); ++k) {
      for (std::size_t i = 0; i < 3 && k != out; ++i)
        means[out][i] += all[k][i] / static_cast<double>(all.size() - 1);
    }
  }
  return means;
}
}  // namespace

TEST_CASE("A covariance file covers the table's series in order, without the speed of sound") {
  const Scratch scratch;
  const std::string path =
      scratch.file("c.csv", "I1;I2;p1;\r\n0,04;0,01;0;\r\n0,01;4D-2;−0,005;\r\n0;-0,005;0,01;");
  CHECK(read_covariance(path, short_table()) ==
        Covariance{{Observable::I, Observable::p}, {0.04, 0.01, 0, 0.01, 0.04, -0.005, 0, -0.005, 0.01}});
  CHECK(read_covariance(scratch.file("p.dat", "0.01"), short_table(), {Observable::p}) ==
        Covariance{{Observable::p}, {0.01}});
}

TEST_CASE("Rounding in a covariance file is averaged out") {
  const Scratch scratch;
  const auto matrix =
      read_covariance(scratch.file("c", "0.04 0.01\n0.010002 0.04"), short_table(), {Observable::I}).matrix;
  CHECK(matrix[1] == matrix[2]);
  CHECK_THAT(matrix[1], WithinRel(0.010001, 1e-12));
}

TEST_CASE("A covariance file that does not belong to the table is refused") {
  const Scratch scratch;
  const auto read = [&](std::string_view content) {
    return read_covariance(scratch.file("c.dat", content), short_table());
  };
  CHECK_THROWS_WITH(read("1 0\n0 1"), says("line 1") && says("calls for 3 (2 of I, then 1 of p)"));
  CHECK_THROWS_WITH(read("1 0 0\n0 1 0"), says("c.dat: the matrix has 2 rows"));
  CHECK_THROWS_WITH(read("1 0 0\n0 * 0\n0 0 1"), says("line 2: column 2 must be a plain number"));
  CHECK_THROWS_WITH(read("1 0 0\n0 1 0\n0 0 1"), says("correlation matrix"));
  CHECK_THROWS_WITH(read("25 0 0\n0 25 0\n0 0 100"), says("25 times the table's") && says("inverse"));
  CHECK_THROWS_WITH(read(".04 0 0\n.01 .04 0\n0 0 .01"), says("symmetric"));
  CHECK_THROWS_AS(read("0 0 0\n0 .04 0\n0 0 .01"), FileError);
}

TEST_CASE("Bootstrap samples give their sample covariance") {
  const Scratch scratch;
  const std::string path = scratch.file("s.dat", "# I I p\n4.2 3 1.7\n3.8 3.2 1.5\n4 2.8 1.6\n");
  const Covariance covariance = read_samples(path, short_table(), Resampling::bootstrap);
  CHECK(covariance.samples == 3);
  tables::check_close(covariance.matrix, {0.04, -0.02, 0.02, -0.02, 0.04, -0.01, 0.02, -0.01, 0.01});
}

TEST_CASE("Jackknife samples give the covariance of the mean") {
  const Samples all = configurations(400);
  const auto matrix = covariance_of_samples(leave_one_out(all), short_table(), Resampling::jackknife).matrix;
  CHECK_THAT(matrix[0], WithinRel(0.04, 0.2));
  CHECK_THAT(matrix[2], WithinRel(0.02, 0.2));
  CHECK_THAT(matrix[1], WithinAbs(0, 0.006));
}

TEST_CASE("Samples that do not belong to the table are refused") {
  const auto bootstrap = [](const Samples& samples) {
    return covariance_of_samples(samples, short_table(), Resampling::bootstrap);
  };
  CHECK_THROWS_WITH(bootstrap(leave_one_out(configurations(400))), says("that these are bootstrap samples"));
  CHECK_THROWS_WITH(bootstrap({{1.7, 4.2, 3}, {1.5, 3.8, 3.2}}),
                    says("mean of I at 0.2 GeV is 1.6, but the table has 4"));
  CHECK_THROWS_WITH(bootstrap({{4, 3, 1.6}}), says("at least 2 samples"));
  CHECK_THROWS_WITH(bootstrap({{4, 3, 1.6}, {4, 3}}), says("sample 2 has 2 values"));
  CHECK_THROWS_WITH(bootstrap({{4.2, 3, 1.7}, {3.8, 3, 1.5}}), says("entry 2 is 0"));

  const Measurements bare = tables::parse("T[GeV] p/T^4\n0.2 1.6\n0.3 3\n0.4 3.8").data;
  CHECK_THROWS_WITH(covariance_of_samples({{200, 300, 400}, {1.6, 3, 3.8}}, bare, Resampling::bootstrap),
                    says("holds temperatures"));
}
