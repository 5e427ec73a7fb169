// What the tests of the data layer share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "qpml/data/table.hpp"
#include "support/catch.hpp"

namespace tables {

using Numbers = std::vector<double>;
using Words = std::vector<std::string>;

inline const qpml::TableOptions in_gev{.unit = qpml::Unit::GeV};

inline qpml::Table parse(std::string_view content, const qpml::TableOptions& options = {}) {
  return qpml::parse_table(content, "eos.dat", options);
}

inline qpml::Series series(const qpml::Table& table, qpml::Observable observable) {
  const qpml::Series* const found = table.data.find(observable);
  REQUIRE(found != nullptr);
  return *found;
}

/// "I, p": the observables of `data` in their order.
inline std::string observables(const qpml::Measurements& data) {
  std::vector<std::string_view> names;
  for (const qpml::Series& one : data.series) names.push_back(name_of(one.observable));
  return qpml::joined(names);
}

inline void check_close(const Numbers& actual, const Numbers& expected) {
  REQUIRE(actual.size() == expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i) CHECK_THAT(actual[i], WithinRel(expected[i], 1e-12));
}

}  // namespace tables
