// The figures of a fit, as a gnuplot script.
#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "qpml/plot/panels.hpp"

namespace qpml::detail::plot {

inline constexpr std::string_view style =
    R"gp(# The figures of a qpml fit, for gnuplot 5.4 or later. In this folder,
#   gnuplot figures.gp                    writes figures.pdf and figures.png;
#   gnuplot -e "only='png'" figures.gp    writes one of them to standard output.
set encoding utf8
load 'figures-data.gp'

# Style
typeface = 'Helvetica,12'
panel_width = 3.7     # inches
panel_height = 2.85
dots_per_inch = 150
colours = '#0072b2 #d55e00 #009e73 #cc79a7 #5d3a9b #e69f00 #555555'
do for [i = 1:7] { set linetype i linecolor rgb word(colours, i) linewidth 1.8 pointtype 2 * i + 2 }
set style fill transparent solid 0.25 noborder
set border linewidth 0.8
set errorbars small
set pointintervalbox 1e-9     # no blank disc behind a point
set minussign
set key top left Left reverse samplen 1.4 spacing 1.1 font ',10.5'
set label 1 '' at graph 0, graph 1.06
set xlabel offset 0, 0.5
set label 2 '' at graph -0.175, graph 0.5 center rotate by 90
set xtics offset 0, 0.2
set ytics offset 0.4, 0
lattice = "linewidth 0.7 pointsize 0.45"
overlay = "linecolor 'black' linewidth 1 pointsize 0.55"
calibration = "linecolor 'black' linewidth 1 pointtype 6 pointsize 1.1"
interval = "linecolor rgb '#b0000000' linewidth 5 pointtype -1"
level = "linecolor 'gray20' linewidth 1.1 dashtype (2, 4)"
strip = "linecolor 'gray70'"
on_prior = "dashtype (6, 3)"
band_key = "linecolor 'gray30'"
least = "linewidth 0.6 dashtype (1, 4) pointtype 9 pointsize 0.5 pointinterval 25"
greatest = "linewidth 0.6 dashtype (1, 4) pointtype 11 pointsize 0.5 pointinterval 25"
over_steps = "unset logscale x; set autoscale xy; set xlabel 'step'; \
set logscale y; set format y '10^{%T}'; unset mytics"

formats = exists('only') ? only : 'pdf png'
)gp";

/// A wide range gets a logarithmic axis, marked at round temperatures.
inline std::string temperature_axis(Range range) {
  std::string axis =
      text("set xlabel '{/:Italic T}  [GeV]'\nset xrange [", range.low, ':', range.high, "]\n");
  if (range.high < 5 * range.low) return axis;
  const Values digits = range.high < 30 * range.low ? Values{1, 2, 3, 5} : Values{1};
  std::vector<std::string> marks;
  for (auto power = static_cast<int>(std::floor(std::log10(range.low))); power <= std::log10(range.high);
       ++power) {
    for (const double digit : digits) marks.push_back(text(digit * std::pow(10, power)));
  }
  return text(axis, "set logscale x\nset xtics (", joined(marks), ")\n");
}

/// The fitted range, and as much more as the overlays need.
inline Range temperatures_shown(const Fit& fit, const std::vector<Overlay>& overlays) {
  Range range = fit.range();
  for (const Overlay& overlay : overlays) {
    for (const Point& point : overlay.points) {
      if (!range.contains(point.T))
        range = {std::min(range.low, 0.97 * point.T), std::max(range.high, 1.03 * point.T)};
    }
  }
  return range;
}

struct Script {
  std::string commands;
  std::string data;  ///< which they load
};

inline Script script_of(const Fit& fit, const std::vector<Overlay>& overlays) {
  for (const Overlay& overlay : overlays)
    named<Observable>(overlay.column, "an overlay's column", fit.observables);
  const std::vector<Panel> panels = Panels(fit, overlays).all();
  std::string script = text(style, "columns = ", Panels::across,
                            "\nrows = ", (panels.size() + Panels::across - 1) / Panels::across, R"gp(
width = columns * panel_width
height = rows * panel_height

do for [format in formats] {
if (format eq 'pdf') {
  set terminal pdfcairo enhanced font typeface size width, height fontscale 0.62
} else {
  set terminal pngcairo enhanced font typeface size width * dots_per_inch, height * dots_per_inch \
      fontscale dots_per_inch / 103. linewidth dots_per_inch / 72. pointscale dots_per_inch / 72. \
      dashlength dots_per_inch / 72.
}
if (!exists('only')) { set output 'figures.' . format }
set multiplot layout rows, columns spacing 0.8 / width, 0.78 / height \
    margins 0.72 / width, 1 - 0.2 / width, 0.52 / height, 1 - 0.32 / height
unset logscale; set format y '%h'
)gp",
                            temperature_axis(temperatures_shown(fit, overlays)));
  std::string data = "# The numbers that figures.gp draws.\n";
  char letter = 'a';
  for (const Panel& panel : panels) {
    script += panel.commands(letter++);
    data += panel.data();
  }
  return {script + "\nunset multiplot\nunset output\n}\n", data};
}

}  // namespace qpml::detail::plot
