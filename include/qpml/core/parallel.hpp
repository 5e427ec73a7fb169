// The parallel loop.
#pragma once

#include <algorithm>
#include <atomic>
#include <concepts>
#include <cstddef>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

#include "qpml/core/error.hpp"

namespace qpml {

/// Runs the tasks 0 … count − 1 on `threads` threads (0: one to a core), handing them out in order.
///
/// Each thread calls `make_worker()` once and passes its tasks to the result, which may therefore keep
/// scratch memory. An exception stops the loop and reaches the caller.
template <std::invocable MakeWorker>
void parallel_for(std::size_t count, std::size_t threads, const MakeWorker& make_worker) {
  if (threads == 0) threads = std::thread::hardware_concurrency();
  std::atomic<std::size_t> next = 0;
  std::vector<std::exception_ptr> errors(std::max<std::size_t>(std::min(threads, count), 1));
  const auto work = [&](std::size_t thread) {
    try {
      auto worker = make_worker();
      for (std::size_t task = next++; task < count; task = next++) worker(task);
    } catch (...) {
      next = count;
      errors[thread] = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> others(errors.size() - 1);
    try {
      for (std::size_t i = 1; i < errors.size(); ++i) others[i - 1] = std::jthread(work, i);
    } catch (const std::system_error& error) {
      next = count;
      fail("cannot start ", errors.size(), " threads: ", error.what());
    }
    work(0);
  }
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

}  // namespace qpml
