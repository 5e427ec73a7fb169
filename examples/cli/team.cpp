#include "team.hpp"

#ifdef QPML_MPI
#include "qpml/io/mpi.hpp"
#else
#include "qpml/ensemble/ensemble.hpp"
#endif

namespace qpml::cli {

#ifdef QPML_MPI

Team::Team() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  const mpi::Ranks ranks;
  rank_ = ranks.rank();
  size_ = ranks.size();
}

Team::~Team() { MPI_Finalize(); }

void Team::together(const std::function<void()>& work) { mpi::Ranks().together(work); }

std::optional<Fit> Team::train(const Model& model, const std::vector<Measurements>& tables,
                               const FitOptions& options, Precision precision) {
  const auto train = precision == Precision::single_precision ? mpi::fit<float> : mpi::fit<double>;
  return train(mpi::Ranks(), model, tables, options);
}

#else

Team::Team() = default;
Team::~Team() = default;

void Team::together(const std::function<void()>& work) { work(); }

std::optional<Fit> Team::train(const Model& model, const std::vector<Measurements>& tables,
                               const FitOptions& options, Precision precision) {
  const auto train = precision == Precision::single_precision ? fit<float> : fit<double>;
  return train(model, tables, options);
}

#endif

}  // namespace qpml::cli
