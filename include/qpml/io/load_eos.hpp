// The equation of state of a saved fit, for a host code. It needs neither Eigen nor nlohmann-json.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "qpml/eos/eos.hpp"
#include "qpml/io/binary.hpp"

namespace qpml {

/// The central fit. `path` is a saved fit, or the folder that holds fit.qpml.
inline Eos load_eos(const std::string& path) {
  using namespace detail::saved;
  return read_with(path,
                   [](const Sections& sections) { return Eos(std::move(numbers_in(sections)[0].profile)); });
}

/// How many members the fit has, those that failed among them.
inline std::size_t member_count(const std::string& path) {
  return detail::saved::read_with(path, detail::saved::numbers_in).size() - 1;
}

/// Every member from one reading of the file. Those that failed are empty.
inline std::vector<std::optional<Eos>> load_members(const std::string& path) {
  auto all = detail::saved::read_with(path, detail::saved::numbers_in);
  std::vector<std::optional<Eos>> members(all.size() - 1);
  for (std::size_t k = 0; k < members.size(); ++k) {
    if (Profile& profile = all[k + 1].profile; !profile.temperature.empty())
      members[k].emplace(std::move(profile));
  }
  return members;
}

/// One member, counted from 0. Throws if there is no such member, or if it failed.
inline Eos load_eos(const std::string& path, std::size_t member) {
  auto all = detail::saved::read_with(path, detail::saved::numbers_in);
  const std::size_t members = all.size() - 1;
  if (member >= members) fail("there is no member ", member, ": the fit has ", members, ", counted from 0");
  Profile& profile = all[member + 1].profile;
  if (profile.temperature.empty()) fail<PhysicsError>("member ", member, " failed; summary.json says why");
  return Eos(std::move(profile));
}

}  // namespace qpml
