// A fit whose members are spread over MPI ranks. It needs MPI and nlohmann-json.
#pragma once

#include <mpi.h>

#include <concepts>
#include <exception>
#include <limits>
#include <optional>
#include <string>

#include "qpml/ensemble/ensemble.hpp"
#include "qpml/io/saved_fit.hpp"

namespace qpml::mpi {

/// A communicator. The caller initialises MPI, with MPI_THREAD_FUNNELED if a rank is to use threads.
class Ranks {
 public:
  explicit Ranks(MPI_Comm communicator = MPI_COMM_WORLD) : communicator_(communicator) {
    MPI_Comm_rank(communicator_, &rank_);
    MPI_Comm_size(communicator_, &size_);
  }

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }

  /// Runs `work` on every rank. If it throws on any, this throws on all, so that none is left waiting.
  void together(const std::invocable auto& work) const {
    std::exception_ptr own;
    std::string message;
    try {
      work();
    } catch (const std::exception& error) {
      own = std::current_exception();
      message = error.what();
    }
    int culprit = own ? rank_ : size_;
    MPI_Allreduce(MPI_IN_PLACE, &culprit, 1, MPI_INT, MPI_MIN, communicator_);
    if (culprit == size_) return;
    message.resize(longest_message);
    MPI_Bcast(message.data(), longest_message, MPI_CHAR, culprit, communicator_);
    if (own) std::rethrow_exception(own);
    fail<Error>("on rank ", culprit, ": ", message.c_str());
  }

  /// Every rank's bytes on rank 0, and nothing on the others.
  [[nodiscard]] std::vector<std::string> gather(const std::string& bytes) const {
    const std::uint64_t size = bytes.size();
    std::vector<std::uint64_t> sizes(rank_ == 0 ? size_ : 0);
    MPI_Gather(&size, 1, MPI_UINT64_T, sizes.data(), 1, MPI_UINT64_T, 0, communicator_);
    std::vector<std::string> all;
    together([&] {
      if (size > std::numeric_limits<int>::max()) fail("one rank holds over 2 GB of members: use more ranks");
      for (const std::uint64_t each : sizes) all.push_back(all.empty() ? bytes : std::string(each, '\0'));
    });
    if (rank_ > 0) MPI_Send(bytes.data(), static_cast<int>(size), MPI_BYTE, 0, 0, communicator_);
    for (int from = 1; from < std::ssize(all); ++from) {
      MPI_Recv(all[from].data(), static_cast<int>(sizes[from]), MPI_BYTE, from, 0, communicator_,
               MPI_STATUS_IGNORE);
    }
    return all;
  }

 private:
  static constexpr int longest_message = 4096;

  MPI_Comm communicator_;
  int rank_ = 0;
  int size_ = 1;
};

/// `qpml::fit`, called by every rank with the same arguments. Rank 0 gets the fit that one process would.
template <Real S = double>
std::optional<Fit> fit(const Ranks& ranks, const Model& model, const Tables& tables,
                       const FitOptions& options = {}) {
  const Member unfinished{.summary = {.stop = optim::Stop::cancelled}};
  std::optional<Ensemble> ensemble;
  detail::saved::Sections share;
  ranks.together([&] {
    Ensemble::Results results = ensemble.emplace(model, tables, options).run<S>(ranks.rank(), ranks.size());
    Fit carrier;
    for (std::size_t task = ranks.rank(); task < results.size(); task += ranks.size()) {
      carrier.members.push_back(std::move(results[task]).value_or(unfinished));
    }
    share = detail::saved::encode(carrier);
  });
  std::vector<std::string> binary = ranks.gather(share.binary);
  std::vector<std::string> json = ranks.gather(share.json);

  std::optional<Fit> whole;
  ranks.together([&] {
    if (ranks.rank() > 0) return;
    Ensemble::Results results(ensemble->tasks());
    for (int rank = 0; rank < ranks.size(); ++rank) {
      std::size_t task = rank;
      for (Member& member : detail::saved::decode({std::move(binary[rank]), std::move(json[rank])}).members) {
        if (member.summary.stop != optim::Stop::cancelled) results[task] = std::move(member);
        task += ranks.size();
      }
    }
    whole = ensemble->assemble<S>(std::move(results));
  });
  return whole;
}

}  // namespace qpml::mpi
