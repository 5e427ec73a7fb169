// What a species' mass can be.
#pragma once

#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "qpml/ad/functions.hpp"
#include "qpml/core/compiled.hpp"
#include "qpml/nn/resnet.hpp"

namespace qpml {

/// One value to a temperature, on the tape.
using Field = ad::Var<double>;

/// The networks' outputs or the parameters that a mass formula is given.
template <class X>
struct Unknowns {
  std::span<const X> values;

  const X& operator[](std::size_t i) const {
    if (i >= values.size()) fail("a mass formula reads unknown ", i, ", but has only ", values.size());
    return values[i];
  }
};

/// Every mass is a formula of T and some unknowns: outputs of networks, or trainable numbers.
///
/// Formulas are generic lambdas, in GeV. Call functions unqualified (`sqrt(x)`, not `std::sqrt(x)`), so that
/// they are differentiated.
class Mass {
 public:
  /// m = T softplus(network + 2), of ln T scaled to [−2, 2]. It is blind to the unit and the scale of T.
  static Mass network(const nn::Shape& shape);

  /// The same on a small network, whose size the recipe may choose.
  static Mass network() {
    Mass mass = network({.width = 16, .blocks = 2});
    mass.any_shape_ = true;
    return mass;
  }

  /// m = formula(T, net), where net[i] is the output of network i for the input T in GeV.
  template <class Formula>
  static Mass of_networks(int count, const Formula& formula, const nn::Shape& shape = {}) {
    require_within("the number of networks in a mass", count, 1, 16);
    if (shape.inputs != 1 || shape.outputs != 1) fail("a mass's network has one input and one output");
    Mass mass(formula);
    mass.networks_.assign(count, shape);
    return mass;
  }

  /// The same for one network of ln T, scaled to [−2, 2].
  template <class Formula>
  static Mass of_scaled_network(const Formula& formula, const nn::Shape& shape) {
    Mass mass = of_networks(1, formula, shape);
    mass.scaled_input_ = true;
    return mass;
  }

  /// m = formula(T, a), with trainable parameters a[i] that start at `initial`.
  template <class Formula>
  static Mass formula(const std::vector<double>& initial, const Formula& formula) {
    require_within("the number of parameters in a mass", static_cast<double>(initial.size()), 0, 100);
    Mass mass(formula);
    mass.initial_ = initial;
    return mass;
  }

  /// m = function(T), not trained.
  template <class Function>
  static Mass fixed(const Function& function) {
    return Mass([function](const auto& T, const auto& /*unknowns*/) { return 0 * T + function(T); });
  }

  [[nodiscard]] const std::vector<nn::Shape>& networks() const { return networks_; }
  [[nodiscard]] const std::vector<double>& initial() const { return initial_; }
  [[nodiscard]] bool scaled_input() const { return scaled_input_; }
  [[nodiscard]] bool any_shape() const { return any_shape_; }
  [[nodiscard]] std::size_t unknowns() const { return networks_.size() + initial_.size(); }

  template <int Order>
  ad::Jet<Field, Order> operator()(const ad::Jet<Field, Order>& T,
                                   Unknowns<ad::Jet<Field, Order>> unknowns) const {
    return std::get<Order - 1>(formula_)(T, unknowns);
  }

 private:
  template <int Order, class X = ad::Jet<Field, Order>>
  using AtOrder = std::function<X(const X&, const Unknowns<X>&)>;

  template <std::invocable<ad::Jet<Field>, Unknowns<ad::Jet<Field>>> Formula>
  explicit Mass(const Formula& formula) : formula_(formula, formula) {}

  std::pair<AtOrder<1>, AtOrder<2>> formula_;
  std::vector<nn::Shape> networks_;
  std::vector<double> initial_;
  bool scaled_input_ = false;
  bool any_shape_ = false;
};

#if !defined(QPML_COMPILED) || defined(QPML_COMPILING)
// NOLINTBEGIN(misc-definitions-in-headers): inline, or else in one unit
QPML_ENGINE Mass Mass::network(const nn::Shape& shape) {
  return of_scaled_network([](const auto& T, const auto& net) { return T * softplus(net[0] + 2); }, shape);
}
// NOLINTEND(misc-definitions-in-headers)
#endif

}  // namespace qpml
