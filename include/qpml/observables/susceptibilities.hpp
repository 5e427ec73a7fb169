// What is measured of the conserved charges.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "qpml/observables/observable.hpp"
#include "qpml/thermo/charges.hpp"

namespace qpml {

/// χ = ∂^(i+j+k) (p/T⁴)/∂μ̂^i ∂μ̂^j ∂μ̂^k, by B, Q and S or by u, d and s, with μ̂ = μ/T.
struct Susceptibility {
  static constexpr int max_fitted_order = 4;
  static constexpr int max_order = 8;

  std::array<int, 3> powers{};
  bool by_flavour = false;

  [[nodiscard]] int order() const { return powers[0] + powers[1] + powers[2]; }

  /// The direction of each derivative, among μ_B, μ_Q and μ_S.
  [[nodiscard]] std::vector<Charges> directions() const {
    std::vector<Charges> list;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      Charges unit;
      unit[axis] = 1;
      list.insert(list.end(), powers[axis], by_flavour ? quarks::potentials(unit.B, unit.Q, unit.S) : unit);
    }
    return list;
  }

  /// It is called chi2B, chi11BS, chi31us and so on.
  [[nodiscard, gnu::cold]] Observable observable() const {
    const std::string axes = by_flavour ? "uds" : "BQS";
    std::string all;
    std::string digits;
    std::string letters;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      all += static_cast<char>('0' + powers[axis]);
      if (powers[axis] == 0) continue;
      digits += all.back();
      letters += axes[axis];
    }
    Observable one{.name = "chi" + digits + letters, .label = "χ_{" + digits + "}^{" + letters + '}'};
    one.headings = {
        "chi" + letters + digits, "chi" + all + axes, "chi" + axes + all,
        "chi" + std::string(digits.rbegin(), digits.rend()) + std::string(letters.rbegin(), letters.rend())};
    if (order() == 2) one.headings.insert(one.headings.end(), {one.name + "/T^2", one.headings[0] + "/T^2"});
    return one;
  }

  /// All of even order. The odd ones vanish at zero density.
  static const std::vector<Susceptibility>& all() {
    static const std::vector<Susceptibility> list = [] {
      std::vector<Susceptibility> found;
      for (int order = 2; order <= max_order; order += 2) {
        for (int n = 0; n < 2 * 81; ++n) {
          const Susceptibility one{{order - n % 9 - n / 9 % 9, n % 9, n / 9 % 9}, n >= 81};
          if (one.powers[0] >= 0) found.push_back(one);
        }
      }
      return found;
    }();
    return list;
  }

  /// The one that an observable is, if it is one.
  [[gnu::cold]] static std::optional<Susceptibility> of(const Observable& observable) {
    const std::string& name = observable.name;
    if (!name.starts_with("chi") || name.size() % 2 == 0) return std::nullopt;
    const std::size_t count = (name.size() - 3) / 2;
    Susceptibility one{.by_flavour = name.back() >= 'a'};
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t axis = std::string_view(one.by_flavour ? "uds" : "BQS").find(name[3 + count + i]);
      if (axis > 2 || name[3 + i] < '1' || name[3 + i] > '8') return std::nullopt;
      one.powers[axis] = name[3 + i] - '0';
    }
    const bool sound =
        count > 0 && one.order() % 2 == 0 && one.order() <= max_order && one.observable() == observable;
    return sound ? std::optional(one) : std::nullopt;
  }
};

namespace observables {
/// n_B, n_Q or n_S, over T³.
inline Observable density(std::size_t charge) {
  const std::string letter(1, "BQS"[charge]);
  return {.name = "n_" + letter, .label = "n_" + letter + "/T^3", .over_T = 3, .headings = {"rho_" + letter}};
}
}  // namespace observables

}  // namespace qpml
