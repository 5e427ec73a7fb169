// The built-in observables.
#pragma once

#include "qpml/core/macros.hpp"
#include "qpml/observables/interaction.hpp"
#include "qpml/observables/masses.hpp"
#include "qpml/observables/thermodynamics.hpp"
#include "qpml/observables/transport.hpp"

namespace qpml {

namespace observables {
/// One that is listed here gets a column, a band and a panel, and can be fitted. Tables are searched for
/// those that have `headings`.
void for_each(const auto& visit) {
  visit(p);
  visit(I);
  visit(e);
  visit(s);
  visit(cs2);
  visit(B);
  visit(g2);
  visit(eta_s);
  visit(zeta_s);
  visit(sigma_T);
}

inline const Observables& built_in() {
  static const Observables all = [] {
    Observables list;
    for_each([&](const Observable& one) { list.push_back(one); });
    return list;
  }();
  return all;
}
}  // namespace observables

/// The observable called `name`. `what` says in the error what was being chosen.
template <std::same_as<Observable>>
Observable named(std::string_view name, std::string_view what,
                 const Observables& choices = observables::built_in()) {
  for (const Observable& one : choices) {
    if (one.name == name) return one;
  }
  fail(what, " must be one of ", names_of(choices), ", not '", name, "'");
}

}  // namespace qpml
