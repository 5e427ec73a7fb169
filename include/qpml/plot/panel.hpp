// One set of axes as gnuplot commands. The styles that they name are set in script.hpp.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "qpml/core/samples.hpp"
#include "qpml/core/text.hpp"
#include "qpml/plot/label.hpp"
#include "qpml/plot/overlay.hpp"

namespace qpml::detail::plot {

using Values = std::vector<double>;

/// A curve between two others: the central fit in its band.
struct Band {
  Values T, central, low, high;

  /// A transport coefficient becomes undefined through a pole, which would flatten all else in its panel.
  void cut_poles() {
    const auto is_undefined = [](double value) { return std::isnan(value); };
    if (std::none_of(central.begin(), central.end(), is_undefined) &&
        std::none_of(high.begin(), high.end(), is_undefined))
      return;
    Values defined = central;
    std::erase_if(defined, is_undefined);
    const double ceiling = 2 * quantile(defined, 0.8);
    for (std::size_t i = 0; i < T.size(); ++i) {
      if (central[i] > ceiling) central[i] = undefined;
      if (low[i] > ceiling) low[i] = undefined;
      high[i] = std::isnan(low[i]) ? undefined : std::fmin(high[i], ceiling);
    }
  }
};

class Panel {
 public:
  /// `name` is that of its data blocks.
  Panel(std::string name, std::string title, std::string y_label)
      : name_(std::move(name)), title_(std::move(title)), y_label_(std::move(y_label)) {}

  void label_axis(std::string y_label) { y_label_ = std::move(y_label); }

  [[nodiscard]] bool empty() const { return lowest_ > highest_; }
  [[nodiscard]] const std::string& data() const { return data_; }

  /// It is dashed in the ranges `on_prior`.
  void curve(Band band, std::size_t colour, const Label& label = {},
             const std::vector<Range>& on_prior = {}) {
    if (!any_finite(band.central)) return;
    if (any_finite(band.low)) band.cut_poles();
    const std::string source = block("T central low high", {band.T, band.central, band.low, band.high});
    if (any_finite(band.low)) {
      behind_.push_back(text(source, " using 1:3:4 with filledcurves linetype ", hue(colour), " notitle"));
    }
    std::string inside = "0";
    std::string touching = "0";  // a little wider, so that the two lines meet
    for (const auto [low, high] : on_prior) {
      const double step = band.T[1] / band.T[0];
      inside += text(" || ($1 >= ", low / step, " && $1 < ", high * (high < band.T.back() ? 1 : step), ')');
      touching += text(" || ($1 >= ", low / step / step, " && $1 <= ", high * step, ')');
    }
    const std::string line = text(" with lines linetype ", hue(colour));
    if (!on_prior.empty()) draw(text(source, " using 1:(", touching, " ? $2 : NaN)", line, " @on_prior"));
    draw(text(source, on_prior.empty() ? " using 1:2" : " using 1:(" + inside + " ? NaN : $2)", line), label);
    for (const Values* values : {&band.central, &band.low, &band.high}) include(*values);
  }

  /// Dotted limits, with triangles that point to the allowed side. Limits of 0 and infinity are no limits.
  void allowed(const Values& T, Values least, const Values& greatest, std::size_t colour) {
    std::replace(least.begin(), least.end(), 0.0, undefined);
    const std::string source = block("T least greatest", {T, least, greatest});
    if (any_finite(least))
      draw(text(source, " using 1:2 with linespoints linetype ", hue(colour), " @least"));
    if (any_finite(greatest))
      draw(text(source, " using 1:($3 < ceiling ? $3 : NaN) with linespoints linetype ", hue(colour),
                " @greatest"));
    include(least);
    least_upper_limit_ = std::min(least_upper_limit_, *std::min_element(greatest.begin(), greatest.end()));
  }

  /// A plain line. `style` is gnuplot's.
  void line(const Values& x, const Values& y, const std::string& style, const Label& label = {}) {
    if (!any_finite(y)) return;
    draw(text(block("x y", {x, y}), " using 1:2 with lines ", style), label);
    include(y);
  }

  /// In place of T, from 0 to `high`. Later panels keep it unless they have their own.
  void own_abscissa(const std::string& label, double high) {
    abscissa_ =
        text("unset logscale x\nset xtics autofreq\nset xlabel '", label, "'\nset xrange [0:", high, "]\n");
  }

  /// Long lists are thinned. `style` is gnuplot's.
  void points(const std::vector<Point>& list, const std::string& style, const Label& label = {}) {
    Band bars;
    for (std::size_t i = 0; i < list.size(); i += 1 + list.size() / 1000) {
      const auto [T, value, low, high] = list[i];
      bars.T.push_back(T);
      bars.central.push_back(std::isnan(value) ? (low + high) / 2 : value);
      bars.low.push_back(low);
      bars.high.push_back(high);
    }
    if (bars.T.empty()) return;
    const std::string source = block("T value low high", {bars.T, bars.central, bars.low, bars.high});
    draw(text(source, bars.low == bars.high ? " using 1:2 with points " : " using 1:2:3:4 with yerrorbars ",
              style),
         label);
    include(bars.low);
    include(bars.high);
  }

  /// A line at `y` over the temperatures `span`, or the strip y ± `width`.
  void level(Range span, double y, double width, const Label& label) {
    const Values ends{y - width, y + width};
    const std::string source =
        block("T low high", {{span.low, span.high}, {ends[0], ends[0]}, {ends[1], ends[1]}});
    draw(source + " using 1:2 with lines @level", label);
    include(ends);
    if (width == 0) return;
    draw(source + " using 1:3 with lines @level");
    behind_.insert(behind_.begin(), source + " using 1:2:3 with filledcurves @strip notitle");
  }

  /// An entry in the key alone.
  void explain(const std::string& style, const Label& label) { draw("keyentry with " + style, label); }

  /// Turns this into a logarithmic plot of `y` over steps.
  void history(const Values& steps, const Values& y) {
    draw(text(block("step loss", {steps, y}), " using 1:2 with lines linetype 1",
              steps.size() > 100 ? " linewidth 0.8" : ""));
    include(y);
    const double power = std::pow(10, std::floor(std::log10(steps.back())));
    const double leading = steps.back() / power;
    step_marks_ = std::max(1.0, power * (leading < 2.5 ? 0.5 : (leading < 5 ? 1 : 2)));
  }

  [[nodiscard]] std::string commands(char letter) const {
    const std::size_t across = std::clamp<std::size_t>(41 / (widest_ + 5), 1, 4);
    const std::size_t key_rows = (labels_ + across - 1) / across;
    std::vector<std::string> elements = behind_;
    elements.insert(elements.end(), front_.begin(), front_.end());
    std::string lines = text("\n# ", title_, "\nset label 1 '{/:Bold (", letter, ")}  ", title_, "'\n");
    lines += text("set label 2 '", y_label_, "'\nset key maxrows ", std::max<std::size_t>(key_rows, 1),
                  " spacing ", tall_ ? 1.5 : 1.1, '\n');
    lines += step_marks_ > 0 ? text("@over_steps\nset xtics ", step_marks_, '\n') : y_range(key_rows);
    return text(lines, abscissa_, "plot ", joined(elements, ", \\\n     "), '\n');
  }

  /// The line type of curve number `colour`.
  static std::size_t hue(std::size_t colour) { return colour % 7 + 1; }

 private:
  static bool any_finite(const Values& values) {
    return std::any_of(values.begin(), values.end(), [](double v) { return std::isfinite(v); });
  }

  /// All that was drawn, and the nearest upper limit unless it is far, below a strip that is free for the
  /// key.
  [[nodiscard]] std::string y_range(std::size_t key_rows) const {
    const double top =
        std::max(highest_, least_upper_limit_ < 2 * highest_ ? 1.1 * least_upper_limit_ : highest_);
    const double span = std::max(top - lowest_, 1e-3 * std::abs(top) + 1e-12);
    const double bottom = std::max(lowest_ - 0.05 * span, lowest_ >= 0 ? 0 : -infinity);
    const double strip = std::min(0.5, 0.06 + (tall_ ? 0.115 : 0.085) * static_cast<double>(key_rows));
    return text(least_upper_limit_ < infinity ? text("ceiling = ", top, '\n') : "", "set yrange [", bottom,
                ':', bottom + (lowest_ + span - bottom) / (1 - strip), "]\n");
  }

  void include(const Values& values) {
    for (const double value : values) {
      if (!std::isfinite(value)) continue;
      lowest_ = std::min(lowest_, value);
      highest_ = std::max(highest_, value);
    }
  }

  void draw(const std::string& element, const Label& label = {}) {
    front_.push_back(element + (label.markup.empty() ? " notitle" : " title '" + label.markup + "'"));
    labels_ += label.markup.empty() ? 0 : 1;
    tall_ = tall_ || label.markup.find("@_") != std::string::npos;
    widest_ = std::max(widest_, label.width);
  }

  /// Adds a data block and returns its name.
  std::string block(std::string_view heading, const std::vector<Values>& columns) {
    std::string name = text('$', name_, ++blocks_);
    data_ += text(name, " << END\n# ", heading, '\n');
    for (std::size_t row = 0; row < columns[0].size(); ++row) {
      for (const Values& column : columns)
        data_ += std::isfinite(column[row]) ? text(column[row], ' ') : "NaN ";
      data_.back() = '\n';
    }
    data_ += "END\n";
    return name;
  }

  std::string name_, title_, y_label_, abscissa_, data_;
  std::vector<std::string> behind_, front_;
  std::size_t blocks_ = 0, labels_ = 0, widest_ = 0;
  double lowest_ = infinity, highest_ = -infinity, least_upper_limit_ = infinity;
  bool tall_ = false;      ///< whether a label has one script over another
  double step_marks_ = 0;  ///< the steps between marks, if this is a history
};

}  // namespace qpml::detail::plot
