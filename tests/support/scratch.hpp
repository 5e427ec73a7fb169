// A folder for one test's files.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "qpml/core/files.hpp"

class Scratch {
 public:
  Scratch() : folder_((std::filesystem::temp_directory_path() / "qpml-test-XXXXXX").string()) {
    if (::mkdtemp(folder_.data()) == nullptr) qpml::fail<qpml::FileError>("cannot make ", folder_);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(folder_); }

  [[nodiscard]] std::string path(const std::string& name) const { return folder_ + "/" + name; }

  /// Writes a file and returns its path.
  [[nodiscard]] std::string file(const std::string& name, std::string_view content) const {
    qpml::write_file(path(name), content);
    return path(name);
  }

 private:
  std::string folder_;
};
