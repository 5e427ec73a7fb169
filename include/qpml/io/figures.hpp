// The files of a fit's figures.
#pragma once

#include <vector>

#include "qpml/io/output.hpp"
#include "qpml/plot/script.hpp"

namespace qpml {

/// figures.gp, and figures-data.gp which it loads, for `ResultFolder::write`.
inline std::vector<OutputFile> figure_files(const Fit& fit, const std::vector<Overlay>& overlays = {}) {
  auto [commands, data] = detail::plot::script_of(fit, overlays);
  return {{"figures.gp", std::move(commands)}, {"figures-data.gp", std::move(data)}};
}

}  // namespace qpml
