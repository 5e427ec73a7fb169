// The fitted parts of the tables, each with its noise.
#pragma once

#include <optional>
#include <vector>

#include "qpml/noise/posterior.hpp"
#include "qpml/noise/texture.hpp"
#include "qpml/train/selection.hpp"

namespace qpml::fitting {

struct Evidence : Selection {
  std::optional<noise::Posterior> posterior;  ///< of the smooth curve; the papers' recipe has none
  std::vector<noise::Noise> noise;            ///< one to a part

  [[gnu::cold]] Evidence(const std::vector<Measurements>& given, const Model& model,
                         const FitOptions& options)
      : Selection(given, model, options) {
    std::vector<Measurements> thermodynamic;
    for (Part& part : parts) {
      Measurements& data = part.data;
      if (!part.thermodynamic && !data.errors && !data.covariance && noise::looks_smooth(data))
        data.errors = Errors::smooth;
      if (part.thermodynamic && options.recipe == Recipe::standard) thermodynamic.push_back(part.data);
    }
    if (!thermodynamic.empty()) posterior.emplace(thermodynamic, range);
    for (std::size_t i = 0; i < parts.size(); ++i)
      noise.push_back(i < thermodynamic.size() ? posterior->noise(i) : noise::Noise::stated(parts[i].data));
  }
};

}  // namespace qpml::fitting
