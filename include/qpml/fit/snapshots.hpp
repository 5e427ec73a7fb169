// All that can be said of a trained model at single temperatures.
#pragma once

#include <vector>

#include "qpml/eos/hermite.hpp"
#include "qpml/fit/networks.hpp"
#include "qpml/fit/options.hpp"
#include "qpml/thermo/identities.hpp"
#include "qpml/thermo/transport.hpp"

namespace qpml::fitting {

/// Derivatives are taken in ln T.
struct Snapshot {
  double T = 0;
  std::vector<Taylor> mass{};
  Taylor ideal{};             ///< p/T⁴ in the pressure closure, s/T³ in the entropy closure
  double ideal_pressure = 0;  ///< Σ d φ
  double drift = 0;           ///< Σ d φ′ m′: B/T⁴ in the pressure closure, (dB/dT)/T³ in the other
  double s = 0;
  double cs2 = 0;
  double g2 = undefined;
  double eta_s = undefined;
  double zeta_s = undefined;
  double sigma_T = undefined;
};

/// The k of the collision rate: the one asked for, or the model's for that form of the rate.
inline double calibration(const Model& model, const FitOptions& options) {
  return options.k.value_or(options.rate == Rate::regular ? model.k.regular : model.k.printed);
}

/// Takes snapshots, always in double. It holds a tape, so each thread has its own.
class Observer {
 public:
  Observer(const Model& model, const Gas& gas, const Ansatz& ansatz, const FitOptions& options)
      : model_(model),
        gas_(gas),
        ansatz_(ansatz),
        options_(options),
        networks_(ansatz, 2, 0),
        x_(gas.species().size()),
        kinetics_(x_.size()) {}

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const Gas& gas() const { return gas_; }
  [[nodiscard]] Closure closure() const { return options_.closure; }

  std::vector<Snapshot> operator()(const Eigen::VectorXd& parameters,
                                   const std::vector<double>& temperatures) {
    UnknownTable unknowns(std::ssize(temperatures), 3 * ansatz_.unknowns());
    networks_.restart(temperatures);
    networks_.evaluate(parameters, unknowns);
    std::vector<Snapshot> result(temperatures.size());
    for_each_tile({0, unknowns.rows()}, [&](Tile tile) {
      tape_.rewind();
      fields_.record(ansatz_, tape_, temperatures, tile, unknowns, unknowns);  // never swept
      for (Index row = 0; row < tile.size; ++row) {
        Snapshot& snapshot = result[tile.first + row];
        snapshot.T = temperatures[tile.first + row];
        for (const auto& m : fields_.m) {
          snapshot.mass.push_back(
              {m.value.data()[row], m.slope.value.data()[row], m.slope.slope.data()[row]});
        }
        add_thermodynamics(snapshot);
        if (model_.coupling) add_transport(snapshot);
      }
    });
    return result;
  }

 private:
  using Jet = ad::Jet<double, 2>;

  void add_thermodynamics(Snapshot& at) {
    for (std::size_t i = 0; i < x_.size(); ++i) {
      const Taylor& m = at.mass[i];
      x_[i] = Jet{m.value, {m.slope, m.curvature}} / Jet{at.T, {at.T, at.T}};
    }
    const Jet ideal = closure() == Closure::pressure ? gas_.pressure(x_) : gas_.entropy(x_);
    at.ideal = {ideal.value, ideal.slope.value, ideal.slope.slope};
    const ad::Jet<double> s = closure() == Closure::pressure ? ideal.slope + 4 * lower(ideal) : lower(ideal);
    at.s = s.value;
    at.cs2 = sound_speed_squared(s.value, s.slope);
    for (std::size_t i = 0; i < x_.size(); ++i) {
      const auto [phi, slope] = gas_.mode(i).derivatives<1>(x_[i].value);
      at.ideal_pressure += gas_.species()[i].degeneracy * phi;
      at.drift += gas_.species()[i].degeneracy * slope * at.mass[i].slope / at.T;
    }
  }

  void add_transport(Snapshot& at) {
    masses_.T = at.T;
    masses_.values.clear();
    for (const Taylor& m : at.mass) masses_.values.push_back(m.value);
    const auto if_positive = [](double value) { return value > 0 && value < infinity ? value : undefined; };
    at.g2 = if_positive(model_.coupling(masses_));

    for (std::size_t i = 0; i < at.mass.size(); ++i) {
      const double tau = model_.relaxation_time
                             ? model_.relaxation_time({i}, masses_, at.g2)
                             : relaxation_time(gas_.species()[i].casimir, at.T, at.g2,
                                               calibration(model_, options_), options_.rate);
      kinetics_[i] = {at.mass[i].value / at.T, at.mass[i].slope / at.T, if_positive(tau) * at.T};
    }
    const Transport coefficients = transport(gas_, kinetics_, at.cs2);
    at.eta_s = coefficients.shear / at.s;
    at.sigma_T = coefficients.conductivity;
    if (closure() == Closure::entropy) at.zeta_s = coefficients.bulk / at.s;
  }

  const Model& model_;
  const Gas& gas_;
  const Ansatz& ansatz_;
  const FitOptions& options_;
  Networks<double> networks_;
  ad::Tape<double> tape_;
  MassFields<2> fields_;
  std::vector<Jet> x_;
  Masses<double> masses_;
  std::vector<Kinetics> kinetics_;
};

}  // namespace qpml::fitting
