// The binary section of a saved fit: each member's profile and weights, the central fit first.
#pragma once

#include <bit>
#include <concepts>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "qpml/eos/quasiparticles.hpp"
#include "qpml/io/container.hpp"

namespace qpml::detail::saved {

/// The part of a `Member` that is stored here.
struct Numbers {
  Profile profile{};
  std::vector<double> parameters{};
};

/// The order in the file, for reading and for writing.
void each_part(auto& member, const auto& visit) {
  auto& p = member.profile;
  [&](auto&... parts) { (visit(parts), ...); }(p.species, p.closure, p.ideal_limit, p.temperature, p.pressure,
                                               p.mass, p.bag, p.g2, p.eta_s, p.zeta_s, p.sigma_T,
                                               member.parameters);
}

struct Writer {
  std::string bytes{};

  void put(double value) { append_word(bytes, std::bit_cast<std::uint64_t>(value)); }
  void put(Closure closure) { put(name_of(closure)); }
  void put(const Taylor& f) {
    for (const double value : {f.value, f.slope, f.curvature}) put(value);
  }
  void put(std::string_view string) {
    append_word(bytes, string.size());
    bytes += string;
  }
  template <class T>
  void put(const std::vector<T>& list) {
    append_word(bytes, list.size());
    for (const T& item : list) put(item);
  }
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }

  void get(double& value) { value = std::bit_cast<double>(word()); }
  void get(Closure& closure) { closure = named<Closure>(take(word()), "the closure"); }
  void get(Taylor& f) {
    for (double* value : {&f.value, &f.slope, &f.curvature}) get(*value);
  }
  void get(std::string& string) { string = take(word()); }
  /// A list grows only as its items are found, so a false count allocates nothing.
  template <class T>
  void get(std::vector<T>& list) {
    for (std::uint64_t left = word(); left > 0; --left) get(list.emplace_back());
  }

 private:
  std::string_view take(std::uint64_t count) {
    if (count > rest_.size()) fail("its binary section ends too soon");
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }
  std::uint64_t word() { return word_at(take(word_size).data()); }

  std::string_view rest_;
};

/// The profile of a member that failed is empty; every other is checked.
inline std::vector<Numbers> numbers_in(const Sections& sections) {
  std::vector<Numbers> all;
  for (Reader reader(sections.binary); !reader.done();) {
    Numbers& one = all.emplace_back();
    each_part(one, [&](auto& part) { reader.get(part); });
    if (!one.profile.temperature.empty()) one.profile = checked(std::move(one.profile));
  }
  if (all.empty()) fail("it holds no central fit");
  return all;
}

}  // namespace qpml::detail::saved
