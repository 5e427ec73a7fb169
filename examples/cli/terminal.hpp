// Standard output, the progress line and Ctrl-C.
#pragma once

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>

#include "qpml/core/files.hpp"
#include "qpml/model/options.hpp"

namespace qpml::cli {

inline void print(std::string_view lines) {
  if (std::fwrite(lines.data(), 1, lines.size(), stdout) == lines.size() && std::fflush(stdout) == 0) return;
  fail<FileError>("cannot write to standard output: ", detail::last_system_error());
}

/// Shows on a terminal how far the fit is. From its making on, Ctrl-C asks the fit to stop, and spares the
/// writing of its results.
class Monitor {
 public:
  explicit Monitor(bool may_print) : visible_(may_print && ::isatty(STDERR_FILENO) != 0) {
    std::signal(SIGINT, [](int /*signal*/) { interrupted = true; });
  }
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  ~Monitor() {
    if (visible_) std::fputs(erase_line, stderr);
  }

  bool operator()(const Progress& progress) {
    if (visible_ && Clock::now() >= due_) {
      due_ = Clock::now() + std::chrono::milliseconds(100);
      const std::string line = text(erase_line, progress.finished, " of ", progress.total, " fits; step ",
                                    progress.step, ", loss ", rounded_text(progress.loss, 3));
      std::fputs(line.c_str(), stderr);
    }
    return !interrupted;
  }

 private:
  using Clock = std::chrono::steady_clock;

  static constexpr const char* erase_line = "\r\x1b[K";
  static inline std::atomic<bool> interrupted = false;

  bool visible_;
  Clock::time_point due_ = Clock::now();
};

}  // namespace qpml::cli
