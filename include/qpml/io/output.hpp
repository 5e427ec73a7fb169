// Sets of files that are written together or not at all, and that replace nothing unasked.
#pragma once

#include <array>
#include <filesystem>
#include <list>
#include <string>
#include <utility>
#include <vector>

#include "qpml/core/files.hpp"

namespace qpml {

struct OutputFile {
  std::string name;
  std::string bytes;
};

/// Whether an earlier result may be replaced.
enum class Replace : bool { no, yes };

/// Throws unless a file can be put at `path`.
inline void require_writable(const std::string& path, Replace replace) {
  std::error_code absent;
  if (const auto status = std::filesystem::status(path, absent); exists(status)) {
    if (!is_regular_file(status)) fail<FileError>("cannot write ", path, ": it is not a regular file");
    if (replace == Replace::no) fail<FileError>(path, " exists; --force replaces it");
  }
  const StagedFile trial(path, "");
}

/// Writes `files`, named by their paths, and removes `obsolete`. Nothing changes until all are on disk.
inline void write_files(const std::vector<OutputFile>& files, const std::vector<std::string>& obsolete = {}) {
  std::list<StagedFile> staged;
  for (const OutputFile& file : files) staged.emplace_back(file.name, file.bytes);
  for (const std::string& path : obsolete) {
    std::error_code error;
    std::filesystem::remove(path, error);
    if (error) fail<FileError>("cannot remove ", path, ": ", error.message());
  }
  for (const StagedFile& file : staged) file.commit();
}

/// The folder of one fit's results. Make it before the fit: it throws if they could not be written.
class ResultFolder {
 public:
  explicit ResultFolder(const std::string& path, Replace replace = Replace::no)
      : path_(path), replace_(replace) {
    std::error_code error;
    made_ = std::filesystem::create_directories(path_, error);
    if (error) fail<FileError>("cannot make the folder '", path, "': ", error.message());
    require_room();
  }
  ResultFolder(const ResultFolder&) = delete;
  ResultFolder& operator=(const ResultFolder&) = delete;

  /// A fit that came to nothing leaves no empty folder.
  ~ResultFolder() {
    std::error_code not_empty;
    if (made_) std::filesystem::remove(path_, not_empty);
  }

  [[nodiscard]] std::string path(const std::string& name = "") const { return (path_ / name).string(); }

  /// Puts `files` in place of the whole of any earlier result.
  void write(std::vector<OutputFile> files) const {
    require_room();
    std::vector<std::string> obsolete(names.begin(), names.end());
    for (std::string& name : obsolete) name = path(name);
    for (OutputFile& file : files) {
      file.name = path(file.name);
      std::erase(obsolete, file.name);
    }
    write_files(files, obsolete);
  }

 private:
  static constexpr std::array names{"fit.qpml",        "curves.csv",  "summary.json", "figures.gp",
                                    "figures-data.gp", "figures.pdf", "figures.png"};

  void require_room() const {
    for (const char* name : names) require_writable(path(name), replace_);
  }

  std::filesystem::path path_;
  Replace replace_;
  bool made_ = false;
};

}  // namespace qpml
