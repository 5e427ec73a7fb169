// K, whose row i is the gradient of a network's output at point i by all of its weights.
#pragma once

#include <algorithm>
#include <vector>

#include "qpml/ad/product.hpp"
#include "qpml/ad/tape.hpp"

namespace qpml::nn {

/// Points do not interact, so one sweep from the sum of the outputs leaves at each dense layer every point's
/// own adjoint G, beside its input H. These two stand for K, which would be far larger, until the tape is
/// rewound.
template <Real S>
class Jacobian {
 public:
  /// Sweeps back from `output`: a row of values, without derivatives, of a network whose Weights name this
  /// object.
  void find(const ad::Var<S>& output) {
    layers_.clear();
    points_ = output.cols();
    output.tape().backward(output);
  }

  /// Called by each dense layer in that sweep, in place of finding the gradient of its weights.
  void keep(Index offset, const ad::ConstView<S>& G, const ad::Var<S>& H) {
    S* const copy = H.tape().allocate(G.size());
    std::copy_n(G.data(), G.size(), copy);
    layers_.push_back({offset, H.rows(), G.rows(), copy, H.data()});
  }

  /// K Kᵀ = Σ (GᵀG) ∘ (HᵀH + 1) over the layers. It is found in double for either precision, since the small
  /// eigenvalues are the ones that finish a fit.
  const Eigen::MatrixXd& gram() {
    gram_.setZero(points_, points_);
    for (const Layer& layer : layers_) {
      lower_inner_products(layer.G, layer.outputs, GG_);
      lower_inner_products(layer.H, layer.inputs, HH_);
      simd::for_each<double>(gram_.size(), [sum = gram_.data(), GG = GG_.data(), HH = HH_.data()](auto at) {
        at.add(sum, at.load(GG) * (at.load(HH) + 1));
      });
    }
    for (Index j = 0; j < points_; ++j) {
      for (Index i = 0; i < j; ++i) gram_(i, j) = gram_(j, i);
    }
    return gram_;
  }

  /// weights += Kᵀ v. Points where v is zero cost nothing.
  void add_transposed(const Eigen::VectorXd& v, S* weights) {
    for (const auto& [offset, inputs, outputs, G, H] : layers_) {
      scaled_.resize(outputs * points_);
      extended_.resize((inputs + 1) * points_);
      Index used = 0;
      for (Index i = 0; i < points_; ++i) {
        if (v[i] == 0) continue;
        simd::for_each<S>(outputs,
                          [from = G + i * outputs, to = &scaled_[used * outputs],
                           factor = static_cast<S>(v[i])](auto at) { at.store(to, factor * at.load(from)); });
        *std::copy_n(H + i * inputs, inputs, &extended_[used++ * (inputs + 1)]) = 1;  // the bias's input
      }
      S* const W = weights + offset;
      simd::multiply<S>({outputs, used, inputs + 1, scaled_.data(), extended_.data(), inputs + 1, 1, W, W});
    }
  }

 private:
  struct Layer {
    Index offset, inputs, outputs;
    const S *G, *H;
  };

  /// Sets at least the lower triangle of xᵀx.
  void lower_inner_products(const S* x, Index rows, std::vector<double>& out) {
    const Index n = points_;
    const double* wide = nullptr;
    if constexpr (std::same_as<S, double>) {
      wide = x;
    } else {
      wide_.assign(x, x + rows * n);
      wide = wide_.data();
    }
    transposed_.resize(rows * n);
    out.resize(n * n);
    simd::transpose(rows, n, wide, transposed_.data());
    for (Index col = 0; col < n; col += 6) {
      const Index row = col / 8 * 8;
      simd::multiply<double>({n - row, rows, std::min<Index>(6, n - col), transposed_.data() + row,
                              wide + col * rows, 1, rows, nullptr, &out[row + col * n], n, n});
    }
  }

  std::vector<Layer> layers_;
  Index points_ = 0;
  Eigen::MatrixXd gram_;
  std::vector<double> GG_, HH_, wide_, transposed_;
  std::vector<S> scaled_, extended_;
};

}  // namespace qpml::nn
