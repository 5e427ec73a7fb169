// The parallel loop.
#pragma once

#include <algorithm>
#include <atomic>
#include <concepts>
#include <cstddef>
#include <future>
#include <thread>
#include <vector>

namespace qpml {

/// Runs the tasks 0 … count − 1 on `threads` threads (0: one to a core), handing them out in order.
///
/// Each thread calls `make_worker()` once and passes its tasks to the result, which may therefore keep
/// scratch memory. An exception stops the loop and reaches the caller.
template <std::invocable MakeWorker>
void parallel_for(std::size_t count, std::size_t threads, const MakeWorker& make_worker) {
  if (threads == 0) threads = std::thread::hardware_concurrency();
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    try {
      auto worker = make_worker();
      for (std::size_t task = next++; task < count; task = next++) worker(task);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> others;
  for (std::size_t i = 1; i < std::min(threads, count); ++i) {
    others.push_back(std::async(std::launch::async, work));
  }
  work();
  for (auto& other : others) other.get();
}

}  // namespace qpml
