// The tables in tests/reference: a word, then numbers, on each line.
#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "qpml/core/files.hpp"

struct ReferenceRow {
  std::string label;
  std::vector<double> values;
};

inline std::vector<ReferenceRow> reference(const std::string& name) {
  std::istringstream lines(qpml::read_file(QPML_TESTS "/reference/" + name, 1));
  std::vector<ReferenceRow> rows;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('#')) continue;
    std::istringstream words(line);
    words >> rows.emplace_back().label;
    for (std::string word; words >> word;) rows.back().values.push_back(std::stod(word));
  }
  return rows;
}
