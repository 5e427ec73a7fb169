// The numbers that a fit aims at.
#pragma once

#include <algorithm>

#include <numeric>
#include <vector>

#include "qpml/ad/simd.hpp"
#include "qpml/core/macros.hpp"
#include "qpml/fit/selection.hpp"
#include "qpml/thermo/identities.hpp"

namespace qpml::fitting {

/// One fitted number: a value of the table, or a sum of two where s has to be derived.
struct Datum {
  double T = 0;
  std::array<Index, 2> entry{};  ///< in Targets::values
  std::array<double, 2> factor{1, 0};

  [[nodiscard]] double of(const Eigen::VectorXd& values) const {
    return factor[0] * values[entry[0]] + factor[1] * values[entry[1]];
  }
};

struct FittedSeries {
  Observable observable = Observable::p;
  std::vector<Datum> data{};  ///< by rising T
};

class Targets {
 public:
  Measurements table;      ///< the rows in range
  Eigen::VectorXd values;  ///< all of its series, end to end. A replica is another such vector
  Eigen::VectorXd errors;  ///< likewise, from the covariance if that has them; NaN where there are none
  std::vector<Index> in_covariance;  ///< each value's row of the covariance, or −1
  std::vector<FittedSeries> fitted;
  Observables for_the_constant;  ///< the columns that the entropy closure's B is fitted to
  Observables decisive;          ///< the columns that the result depends on
  bool weighted = false;         ///< whether the fit divides by errors
  std::vector<std::string> notes;

  Targets(const Measurements& all_rows, const FitOptions& options, double valid_above) {
    table = rows_to_fit(all_rows, options, valid_above, notes);
    flatten();
    Observables read = observables_to_read(table, options);
    if (options.closure == Closure::entropy) {
      fitted.push_back(entropy(read));
      if (holds(read, Observable::cs2)) fitted.push_back(as_given(Observable::cs2));
      choose_for_the_constant(options);
      if (!options.anchor) {
        read.clear();
        for (const Series& series : table.series) read.push_back(series.observable);
      } else if (holds(read, Observable::s) && table.find(Observable::s)) {
        read = {Observable::s};
      }
    } else {
      const bool usual =
          options.observables.empty() && holds(read, Observable::p) && holds(read, Observable::I);
      if (usual) read = {Observable::p, Observable::I};
      for (const Observable one : read) fitted.push_back(as_given(one));
    }
    if (!fix_the_pressure(read) && !options.anchor) {
      fail(names_of(read),
           " leaves the constant in the pressure open: give one known p/T^4 as the anchor "
           "(--anchor T,p with T in GeV), or fit p too");
    }
    if (options.closure == Closure::entropy && !options.anchor && for_the_constant.empty())
      fail("no p, I or e lies in the range of s to fix the constant in the pressure: give an anchor");
    decisive = read;
    weigh(options.recipe);
  }

  [[nodiscard]] Observables observables() const {
    Observables list;
    for (const FittedSeries& series : fitted) list.push_back(series.observable);
    return list;
  }

  /// A series of the table, as it would be fitted.
  [[nodiscard]] FittedSeries as_given(Observable observable) const {
    FittedSeries result{observable};
    Index entry = start_of(observable);
    for (const double T : table.find(observable)->temperature) {
      result.data.push_back({T, {entry, entry}});
      ++entry;
    }
    std::sort(result.data.begin(), result.data.end(), [](const Datum& a, const Datum& b) {
      return a.T != b.T ? a.T < b.T : a.entry[0] < b.entry[0];
    });
    return result;
  }

  /// Where the series of `observable` begins in `values`.
  [[nodiscard]] Index start_of(Observable observable) const {
    Index start = 0;
    for (const Series& series : table.series) {
      if (series.observable == observable) break;
      start += std::ssize(series.value);
    }
    return start;
  }

  [[nodiscard]] double error(const Datum& datum) const { return std::sqrt(covariance(datum, datum)); }

  [[nodiscard]] Eigen::MatrixXd correlation(const std::vector<Datum>& data) const {
    Eigen::MatrixXd result(data.size(), data.size());
    Eigen::VectorXd sigma(data.size());
    for (Index j = 0; j < result.cols(); ++j) {
      sigma[j] = error(data[j]);
      for (Index i = 0; i <= j; ++i)
        result(i, j) = result(j, i) = covariance(data[j], data[i]) / (sigma[i] * sigma[j]);
    }
    return result;
  }

 private:
  [[nodiscard]] double covariance(const Datum& a, const Datum& b) const {
    double sum = 0;
    for (int i = 0; i < 2; ++i) {
      for (int j = 0; j < 2; ++j) sum += a.factor[i] * b.factor[j] * covariance(a.entry[i], b.entry[j]);
    }
    return sum;
  }

  [[nodiscard]] double covariance(Index i, Index j) const {
    if (in_covariance[i] < 0 || in_covariance[j] < 0) return i == j ? errors[i] * errors[i] : 0;
    return table.covariance->matrix[in_covariance[i] * covariance_rows_ + in_covariance[j]];
  }

  void flatten() {
    Index size = 0;
    for (const Series& series : table.series) size += std::ssize(series.value);
    values.resize(size);
    errors.setConstant(size, undefined);
    in_covariance.assign(size, -1);
    for (const Series& series : table.series) {
      std::copy(series.value.begin(), series.value.end(), &values[start_of(series.observable)]);
      std::copy(series.error.begin(), series.error.end(), &errors[start_of(series.observable)]);
    }
    if (!table.covariance) return;
    for (const Observable one : table.covariance->observables) {
      const auto first = in_covariance.begin() + start_of(one);
      const Index count = std::ssize(table.find(one)->value);
      std::iota(first, first + count, covariance_rows_);
      covariance_rows_ += count;
    }
    for (Index i = 0; i < size; ++i) errors[i] = std::sqrt(covariance(i, i));
  }

  /// s as given, or from the pair of columns that gives it at the most temperatures.
  [[nodiscard]] FittedSeries entropy(const Observables& read) const {
    using enum Observable;
    if (holds(read, s) && table.find(s)) return as_given(s);
    struct Sum {
      std::array<Observable, 2> of;
      std::array<double, 2> factor;
    };
    FittedSeries longest{s};
    for (const Sum& sum : {Sum{{I, p}, {1, 4}}, Sum{{e, p}, {1, 1}}, Sum{{e, I}, {4.0 / 3, -1.0 / 3}}}) {
      if (!holds(read, sum.of[0]) || !holds(read, sum.of[1])) continue;
      const std::vector<Datum> others = as_given(sum.of[1]).data;
      auto other = others.begin();
      FittedSeries result{s};
      for (const Datum& one : as_given(sum.of[0]).data) {
        while (other != others.end() && other->T < one.T) ++other;
        if (other == others.end() || other->T != one.T) continue;
        result.data.push_back({one.T, {one.entry[0], other++->entry[0]}, sum.factor});
      }
      if (result.data.size() > longest.data.size()) longest = std::move(result);
    }
    if (!longest.data.empty()) return longest;
    fail("the entropy closure fits s, which does not follow from ", names_of(read),
         ": it needs s, or two of p, I and e at the same temperatures");
  }

  /// Each of p, I and e that is asked for, or else the first that has a row within the range of s.
  [[gnu::cold]] void choose_for_the_constant(const FitOptions& options) {
    const std::vector<Datum>& entropy = fitted.front().data;
    const Range range{entropy.front().T, entropy.back().T};
    Observables usable;
    for (const Observable one : {Observable::p, Observable::I, Observable::e}) {
      const Series* const series = table.find(one);
      if (series == nullptr) continue;
      const auto in_range = [&](double T) { return range.contains(T); };
      if (!options.anchor && std::any_of(series->temperature.begin(), series->temperature.end(), in_range))
        usable.push_back(one);
      if (!holds(options.observables, one)) continue;
      const auto enters_s = [&](Index entry) {
        return entry >= start_of(one) && entry < start_of(one) + std::ssize(series->value);
      };
      if (holds(usable, one)) {
        for_the_constant.push_back(one);
      } else if (std::none_of(entropy[0].entry.begin(), entropy[0].entry.end(), enters_s) &&
                 options.recipe != Recipe::paper) {
        fail(name_of(one), " cannot be fitted beside s in the entropy closure, where it would only fix the ",
             "constant in the pressure, ",
             options.anchor ? "as the anchor does" : "and has no row in the range of s", "; leave it out");
      }
    }
    if (for_the_constant.empty() && !usable.empty()) for_the_constant = {usable.front()};
  }

  void weigh(Recipe recipe) {
    Observables without;
    for (const FittedSeries& series : fitted) {
      const Datum& datum = series.data.front();
      if (table.covariance && std::min(in_covariance[datum.entry[0]], in_covariance[datum.entry[1]]) < 0) {
        fail(name_of(series.observable), " is fitted, but the covariance holds only ",
             names_of(table.covariance->observables));
      }
      if (std::isnan(error(datum))) without.push_back(series.observable);
    }
    weighted = table.covariance || (recipe == Recipe::standard && without.empty());
    if (recipe == Recipe::paper) {
      notes.emplace_back(
          "The band is the spread over first weights, as in the papers. It is not an error bar.");
    } else if (!weighted) {
      notes.push_back(text("The table has no errors for ", names_of(without),
                           ", so the fit is unweighted and the band holds no data uncertainty."));
    }
  }

  Index covariance_rows_ = 0;
};

}  // namespace qpml::fitting
