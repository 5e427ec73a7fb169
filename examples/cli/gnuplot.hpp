// Running gnuplot, without a shell.
#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <string>

#include "qpml/core/files.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it

namespace qpml::cli {

/// One run of `folder`/figures.gp, which starts at once and goes on beside the caller.
class Gnuplot {
 public:
  Gnuplot(const std::string& folder, const std::string& format) {
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) fail<Error>("cannot run gnuplot: ", detail::last_system_error());
    output_.reset(::fdopen(ends[0], "rb"));
    ::fcntl(ends[0], F_SETFD, FD_CLOEXEC);

    std::array<std::string, 5> words{"gnuplot", "--default-settings", "-e", text("only='", format, "'"),
                                     "figures.gp"};
    std::array<char*, 6> argv{};
    for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    ::posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    error_ = ::posix_spawnp(&process_, argv[0], &actions, nullptr, argv.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    ::close(ends[1]);
  }

  [[nodiscard]] bool missing() const { return error_ == ENOENT; }

  /// Waits for the figure.
  std::string figure() {
    if (error_ != 0) fail<Error>("cannot run gnuplot: ", std::generic_category().message(error_));
    std::string bytes = read_file(text("/dev/fd/", ::fileno(output_.get())), 1000);
    int status = 0;
    ::waitpid(process_, &status, 0);
    if (status != 0) fail<Error>("gnuplot could not draw figures.gp; the other results are written");
    return bytes;
  }

 private:
  detail::File output_;
  pid_t process_ = 0;
  int error_ = 0;
};

}  // namespace qpml::cli
