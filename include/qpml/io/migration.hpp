// Saved fits of earlier format versions. binary.hpp reads their columns.
#pragma once

#include <charconv>

#include "qpml/ensemble/columns.hpp"
#include "qpml/io/keys.hpp"

namespace qpml::detail::saved {

/// Version 1 has one table and one k, lists no columns, and knows a constrained ratio by a name like
/// "m_a/m_b = 2".
inline void complete_version_1(const Json& json, Fit& fit) {
  if (!json.contains("data") || fit.species.empty()) fail("its JSON section holds no table or no species");
  json::read(json["data"], fit.tables.emplace_back(), {"data", false});
  fit.noise.emplace_back();
  fit.central.k = fit.options.k;
  for (Member& member : fit.members) member.k = fit.options.k;
  for (Softness& constraint : fit.constraints) {
    const std::string_view name = constraint.name;
    const std::string_view sign = relation(constraint.bound);
    const std::size_t place = name.find(sign);
    if (place == std::string_view::npos || name.find("/m_") > place) continue;
    if (std::from_chars(&name[place] + sign.size(), name.data() + name.size(), constraint.value).ec ==
        std::errc())
      constraint.observable = name.substr(0, place);
  }
  fit.observables = fitting::standard_columns(fit);
}

}  // namespace qpml::detail::saved
