// The residuals of one member, and their derivatives, through the tape.
#pragma once

#include <vector>

#include "qpml/fit/networks.hpp"
#include "qpml/fit/problem.hpp"

namespace qpml::fitting {

/// Holds the tapes, so each thread has its own. After the first call it allocates nothing.
template <Real S>
class Loss {
 public:
  explicit Loss(const Problem& problem, double tolerance = interpolation_tolerance<S>)
      : problem_(problem),
        aims_(problem.aims(problem.targets.values, std::vector<double>(problem.model.constraints().size()))),
        networks_(problem.ansatz, problem.order, tolerance),
        all_rows_{0, std::ssize(problem.temperatures)},
        curves_(problem.terms.size()) {
    for (UnknownTable* table : {&unknowns_, &adjoints_})
      table->setZero(all_rows_.size, 3 * problem.ansatz.unknowns());
    networks_.restart(problem.temperatures);
  }

  [[nodiscard]] const Problem& problem() const { return problem_; }

  [[nodiscard]] const Networks<S>& networks() const { return networks_; }

  /// Begins a new fit, to targets from Problem::aims.
  void restart(const Eigen::VectorXd& aims) {
    aims_ = aims;
    networks_.restart(problem_.temperatures);
  }

  /// Returns the loss, and adds its gradient to `gradient`.
  double operator()(const Vector<S>& parameters, Vector<S>& gradient) {
    // Correlated residuals need one another, so they are found first. Others are seeded tile by tile.
    const Index correlated = problem_.whitening ? problem_.data_count : 0;
    if (problem_.whitening) {
      residuals(parameters, seeds_);
      problem_.whitening->divide_transposed(seeds_.data());
    }
    double loss = 0;
    const auto seed_tile = [&](Tile tile) {
      record_physics(tile);
      for (std::size_t t = 0; t < curves_.size(); ++t) {
        problem_.terms[t].for_each_in(
            tile, [&, curve = curves_[t].data(), adjoint = curves_[t].adjoint_data()](Index i, Index row) {
              const double residual = problem_.weights[i] * (curve[row] - aims_[i]);
              const double seed = i < correlated ? seeds_[i] : residual;
              loss += seed * residual;
              adjoint[row] += 2 * seed * problem_.weights[i];
            });
      }
      sweep_physics(tile);
    };
    networks_.differentiate(parameters, gradient, unknowns_, adjoints_,
                            [&](Tile panel) { for_each_tile(panel, seed_tile); });
    return loss;
  }

  void residuals(const Vector<S>& parameters, Eigen::VectorXd& out) {
    networks_.evaluate(parameters, unknowns_);
    out.resize(aims_.size());
    for_each_tile(all_rows_, [&](Tile tile) {
      record_physics(tile);
      for (std::size_t t = 0; t < curves_.size(); ++t) {
        problem_.terms[t].for_each_in(tile, [&, curve = curves_[t].data()](Index i, Index row) {
          out[i] = problem_.weights[i] * (curve[row] - aims_[i]);
        });
      }
    });
    if (problem_.whitening) problem_.whitening->divide(out.data());
  }

  /// The derivatives of the last `residuals`, before whitening, by the unknowns at their own temperatures: a
  /// column to a residual, and a row to a column of the UnknownTable. Temperatures do not interact, so it
  /// takes one sweep to a term.
  void sensitivities(linear::Matrix& out) {
    out.resize(unknowns_.cols(), aims_.size());
    for_each_tile(all_rows_, [&](Tile tile) {
      record_physics(tile);
      for (std::size_t t = 0; t < curves_.size(); ++t) {
        std::fill_n(curves_[t].adjoint_data(), tile.size, 1);
        sweep_physics(tile);
        problem_.terms[t].for_each_in(tile, [&](Index i, Index row) {
          for (Index k = 0; k < out.rows(); ++k)
            out(k, i) = problem_.weights[i] * adjoints_(tile.first + row, k);
        });
      }
    });
  }

 private:
  void sweep_physics(Tile tile) {
    for (Index col = 0; col < adjoints_.cols(); ++col) std::fill_n(&adjoints_(tile.first, col), tile.size, 0);
    physics_.backward();
  }

  void record_physics(Tile tile) {
    physics_.rewind();
    if (problem_.order < 2) {
      record_curves(first_order_, tile);
    } else {
      record_curves(second_order_, tile);
    }
  }

  template <int Order>
  void record_curves(MassFields<Order>& masses, Tile tile) {
    masses.record(problem_.ansatz, physics_, problem_.temperatures, tile, unknowns_, adjoints_);
    const auto observable = [&](const auto& ideal, Observable which) {
      if (problem_.options.closure == Closure::pressure) {
        return from_pressure(which, ideal.value, ad::derivative<1>(ideal), ad::derivative<Order>(ideal));
      }
      return which == Observable::s ? ideal.value
                                    : sound_speed_squared(ideal.value, ad::derivative<1>(ideal));
    };
    ad::Jet<Field, Order> ideal;
    if constexpr (Order == 1) {
      if (problem_.options.closure == Closure::entropy) ideal = problem_.gas.entropy(masses.x);
    }
    if (problem_.options.closure == Closure::pressure) ideal = problem_.gas.pressure(masses.x);

    for (std::size_t t = 0; t < curves_.size(); ++t) {
      const Term& term = problem_.terms[t];
      curves_[t] = term.observable ? observable(ideal, *term.observable)
                                   : violation(problem_.model.constraints()[term.constraint], masses.values);
    }
  }

  /// A bound is a wall whose foot is rounded over an eighth of its width, so that a step sees it coming.
  static Field violation(const Constraint& constraint, const Masses<Field>& m) {
    const Field deviation = constraint.deviation(m);
    if (deviation.size() != m.T.size())
      fail(constraint.softness.name, " must give one value to a temperature");
    if (constraint.softness.bound == Bound::equal) return deviation;
    const double foot = constraint.softness.width / 8;
    return foot * softplus(deviation / (constraint.softness.bound == Bound::at_most ? foot : -foot));
  }

  const Problem& problem_;
  Eigen::VectorXd aims_, seeds_;
  Networks<S> networks_;
  Tile all_rows_;
  ad::Tape<double> physics_;
  UnknownTable unknowns_, adjoints_;

  MassFields<1> first_order_;
  MassFields<2> second_order_;
  std::vector<Field> curves_;  // one to a term
};

}  // namespace qpml::fitting
