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
  std::vector<bool> disputed;  ///< likewise: whether tables disagree, so that no fit could meet it
  std::vector<std::string> disagreements;

  [[gnu::cold]] Evidence(const std::vector<Measurements>& given, const Model& model,
                         const FitOptions& options)
      : Selection(given, model, options) {
    std::vector<Measurements> thermodynamic;
    for (const Part& part : parts) {
      if (part.thermodynamic && options.recipe == Recipe::standard) thermodynamic.push_back(part.data);
    }
    if (!thermodynamic.empty()) posterior.emplace(thermodynamic, range);
    if (posterior) disagreements = posterior->disagreements();
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const Measurements& data = parts[i].data;
      noise.push_back(i < thermodynamic.size()
                          ? posterior->noise(i)
                          : (posterior ? noise::examined(data) : noise::Noise::stated(data)));
      disputed.push_back(i < thermodynamic.size() && !posterior->disagreements().empty());
      for (std::size_t other = thermodynamic.size(); other < i && posterior; ++other) {
        std::string sentence = noise::disagreement(parts[other].data, data);
        if (sentence.empty()) sentence = noise::disagreement(data, parts[other].data);
        if (sentence.empty()) continue;
        disagreements.push_back(std::move(sentence));
        disputed[other] = disputed[i] = true;
      }
    }
  }
};

}  // namespace qpml::fitting
