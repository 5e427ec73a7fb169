// The loss as a least-squares problem, at a cost linear in the rows.
//
// The Jacobian is J = A K: the sensitivities A of the residuals to the unknowns, times the gradient K of each
// unknown by its weights. K is a smooth function of T, so it is found at a few Chebyshev points and
// interpolated, with its derivatives, to the rows. There it is only needed as K Kᵀ, whose rank is some 15.
// The residuals themselves are always exact.
#pragma once

#include <vector>

#include "qpml/fit/chebyshev.hpp"
#include "qpml/fit/loss.hpp"
#include "qpml/optim/row_space.hpp"

namespace qpml::fitting {

template <Real S>
class Linearisation {
 public:
  explicit Linearisation(Loss<S>& loss)
      : loss_(loss), problem_(loss.problem()), unknowns_(problem_.ansatz.unknowns()) {}

  /// Begins a new fit, from the coarsest grid.
  void restart() { level_ = 0; }

  void residuals(const Vector<S>& parameters, Eigen::VectorXd& out) { loss_.residuals(parameters, out); }

  void linearise(const Vector<S>& parameters, Eigen::MatrixXd& jacobian) {
    while (!factorise(parameters) && level_ + 1 < node_counts.size()) ++level_;
    loss_.sensitivities(sensitivities_);

    Index rank = 0;
    for (const Unknown& unknown : unknowns_) rank += unknown.space.rank();
    jacobian.setZero(sensitivities_.rows(), rank);
    const Index points = std::ssize(problem_.temperatures);
    for (Index u = 0, col = 0; u < std::ssize(unknowns_); ++u) {
      at_rows_.noalias() = grid().polynomials * unknowns_[u].coefficients;
      for (Index direction = 0; direction < at_rows_.cols(); ++direction, ++col) {
        for (int k = 0; k <= problem_.order; ++k) {
          const double* const A = &sensitivities_(0, 3 * u + k);
          const double* const K = &at_rows_(k * points, direction);
          for (const Term& term : problem_.terms) {
            term.for_each_in({0, points}, [&](Index i, Index row) { jacobian(i, col) += A[i] * K[row]; });
          }
        }
      }
    }
    loss_.whiten(jacobian);
  }

  void add_step(const Eigen::VectorXd& z, Vector<S>& parameters) {
    Index first = 0;
    for (const Unknown& unknown : unknowns_) {
      const Eigen::VectorXd seeds = unknown.space.seeds(z.segment(first, unknown.space.rank()));
      std::copy(seeds.begin(), seeds.end(), unknown.output.adjoint_data());
      first += unknown.space.rank();
    }
    step_.setZero();
    tape_.backward();
    parameters += step_;
  }

 private:
  static constexpr std::array<Index, 5> node_counts{16, 24, 36, 56, 96};

  struct Grid {
    Chebyshev chebyshev;
    Eigen::MatrixXd polynomials;  // at the rows
  };
  struct Unknown {
    ad::Var<S> output;  // at the nodes
    optim::RowSpace space;
    Eigen::MatrixXd coefficients;  // of each direction of that space, as a polynomial
  };

  const Grid& grid() {
    while (grids_.size() <= level_) {
      const Chebyshev chebyshev(problem_.range, node_counts[grids_.size()]);
      grids_.push_back({chebyshev, chebyshev.polynomials(problem_.temperatures, problem_.order)});
    }
    return grids_[level_];
  }

  /// Finds each unknown's row space at the nodes. False if the nodes are too few to resolve one of them.
  bool factorise(const Vector<S>& parameters) {
    const Chebyshev& chebyshev = grid().chebyshev;
    tape_.rewind();
    step_.resize(parameters.size());
    const nn::Weights<S> weights{tape_.parameters(parameters.data(), step_.data(), parameters.size()),
                                 &kernel_};
    bool resolved = true;
    for (Index u = 0; u < std::ssize(unknowns_); ++u) {
      Unknown& unknown = unknowns_[u];
      unknown.output = problem_.ansatz.record(u, weights, chebyshev.nodes(), 0);
      unknown.space.factorise(kernel_(unknown.output));
      unknown.coefficients.noalias() = chebyshev.to_coefficients() * unknown.space.factor();
      resolved = resolved && unknown.coefficients.bottomRows(2).norm() <= 1e-3 * unknown.coefficients.norm();
    }
    return resolved;
  }

  Loss<S>& loss_;
  const Problem& problem_;
  std::vector<Grid> grids_;
  std::size_t level_ = 0;
  ad::Tape<S> tape_;
  nn::TangentKernel kernel_;
  std::vector<Unknown> unknowns_;
  Vector<S> step_;
  Eigen::MatrixXd sensitivities_, at_rows_;
};

}  // namespace qpml::fitting
