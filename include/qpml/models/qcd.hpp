// Light quarks, strange quarks and gluons: Li, Lu, Pang and Qin, arXiv:2211.07994.
#pragma once

#include "qpml/core/macros.hpp"
#include "qpml/models/study.hpp"

namespace qpml::models {

/// QCD with 2+1 flavours.
inline Model qcd() {
  Model model;
  model.name = "qcd";
  const auto light = model.add({"light", 24, Statistics::fermi, 4.0 / 3, 5.0 / 18, {quarks::u, quarks::d}});
  const auto strange = model.add({"strange", 12, Statistics::fermi, 4.0 / 3, 1.0 / 9, {quarks::s}});
  const auto gluon = model.add({"gluon", 16, Statistics::bose, 3, 0});

  model.constrain(model.ratio(gluon, light), 1.5, {.width = 0.1, .above = 0.375});
  model.constrain([=](const auto& m) { return m[strange] - m[light] - 0.09; },
                  {.width = 0.01, .above = 0.375, .name = "m_strange - m_light = 0.09 GeV"});
  model.constrain([=](const auto& m) { return m[strange] - m[light]; },
                  {.width = 0.01, .bound = Bound::at_least, .name = "m_strange >= m_light"});

  model.coupling = [=](const auto& m) {
    return 12 * (m[gluon] * m[gluon] + m[light] * m[light]) / (13 * m.T * m.T);
  };
  // JETSCAPE's η/s at 0.2 GeV is 0.076 to 0.156 at 90% (arXiv:2010.03928).
  model.k = {.regular = 7.5, .printed = 16, .eta_s = {{0.2, 0.116, 0.025}}};
  return model;
}

/// The same species with the paper's masses, loss and schedule.
inline Study qcd_paper() {
  auto [model, options] = as_in_paper(qcd());
  const auto light = model["light"];
  const auto strange = model["strange"];
  const auto gluon = model["gluon"];
  const Mass two_sigmoids = Mass::of_networks(
      2, [](const auto& /*T*/, const auto& net) { return sigmoid(net[0]) + sigmoid(net[1]); });
  for (const SpeciesId species : {light, strange, gluon}) model.set_mass(species, two_sigmoids);

  model.clear_constraints();
  model.constrain(
      [=](const auto& m) {
        return 0.01 * abs(m[gluon] / m[light] - 1.5) + 0.0006 * abs((m[strange] - m[light]) / 0.09 - 1);
      },
      {.width = 0.001,
       .above = 0.375,
       .steepness = infinity,
       .weight = 1,
       .name = "m_gluon/m_light = 1.5 and m_strange - m_light = 0.09 GeV",
       .conditions = 2,
       .observable = model.ratio(gluon, light).name,
       .value = 1.5});

  options.range = {0.15, infinity};
  options.observables = {Observable::s, Observable::I};
  options.temperature_power = 3;  // the loss compares s and I/T, in GeV³
  options.schedule = {.rate = 1e-3, .factor = 0.9, .every = 2000};
  return {model, options};
}

}  // namespace qpml::models
