// The size of a network.
#pragma once

namespace qpml::nn {

struct Shape {
  int width = 32;
  int blocks = 7;
  int inputs = 1;
  int outputs = 1;
};

}  // namespace qpml::nn
