// An epoch allocates nothing. This program counts the calls of malloc, which Eigen and `new` both end in.
#include <qpml/qpml.hpp>

#include "qpml/train/loss.hpp"
#include "support/catch.hpp"

namespace {
std::size_t allocations = 0;
}

// glibc's own names for its allocator.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" void* __libc_malloc(std::size_t size);
extern "C" void* __libc_memalign(std::size_t alignment, std::size_t size);
// NOLINTEND(readability-identifier-naming)

extern "C" void* malloc(std::size_t size) noexcept {
  ++allocations;
  return __libc_malloc(size);
}

extern "C" void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  ++allocations;
  return __libc_memalign(alignment, size);
}

TEST_CASE("Adam's epochs allocate nothing after the first") {
  using namespace qpml;
  const bool glue = GENERATE(true, false);
  const auto [model, options] = glue ? models::glue_paper() : models::qcd_paper();
  const fitting::Problem problem(model, glue ? lattice::su3_borsanyi2012() : lattice::hotqcd2014(), options);
  fitting::Loss<double> loss(problem);
  Eigen::VectorXd weights = problem.ansatz.initial<double>(Random(1));
  const std::size_t before = allocations;
  std::array<std::size_t, 50> at_epoch{};
  optim::adam(loss, weights, {.epochs = 50},
              [&](int epoch, double) { return (at_epoch.at(epoch) = allocations) > 0; });
  CHECK(at_epoch.front() > before);
  CHECK(at_epoch.back() == at_epoch.front());
}
