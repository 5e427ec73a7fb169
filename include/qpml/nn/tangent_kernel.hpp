// K Kᵀ, where row i of K is the gradient of a network's output at point i by all of its weights.
#pragma once

#include "qpml/ad/product.hpp"
#include "qpml/ad/tape.hpp"

namespace qpml::nn {

/// Points do not interact, so one sweep from the sum of the outputs leaves at each dense layer every point's
/// own adjoint G, beside its input H. That layer's share of K Kᵀ is (GᵀG) ∘ (HᵀH + 1), and K is never formed.
class TangentKernel {
 public:
  /// The kernel of `output`, a row of values from a network whose Weights name this object.
  template <Real S>
  const Eigen::MatrixXd& operator()(const ad::Var<S>& output) {
    sum_.setZero(output.cols(), output.cols());
    listening_ = true;
    output.tape().backward(output);
    listening_ = false;
    return sum_;
  }

  /// While this is true, layers call `add` in place of finding the gradient of their weights.
  [[nodiscard]] bool listening() const { return listening_; }

  template <Real S>
  void add(const ad::ConstView<S>& G, const ad::ConstView<S>& H) {
    gram(G, of_adjoints_);
    gram(H, of_inputs_);
    sum_.array() += of_adjoints_.array() * (of_inputs_.array() + 1);
  }

 private:
  /// In double for either precision: the small eigenvalues are the ones that finish a fit.
  template <Real S>
  void gram(const ad::ConstView<S>& x, Eigen::MatrixXd& out) {
    const Index n = x.cols();
    wide_ = x.matrix().template cast<double>();
    transposed_.resize(n, x.rows());
    out.resize(n, n);
    simd::transpose(x.rows(), n, wide_.data(), transposed_.data());
    simd::multiply<double>(
        {n, x.rows(), n, transposed_.data(), wide_.data(), 1, x.rows(), nullptr, out.data()});
  }

  bool listening_ = false;
  Eigen::MatrixXd sum_, of_adjoints_, of_inputs_, wide_, transposed_;
};

}  // namespace qpml::nn
