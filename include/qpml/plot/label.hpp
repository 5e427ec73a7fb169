// Text in a figure.
#pragma once

#include <cctype>
#include <string>
#include <string_view>

#include "qpml/observables/observable.hpp"

namespace qpml::detail::plot {

/// Text for enhanced mode, between single quotes, inside which gnuplot expands neither `…` nor @.
/// Quotes become typographic: however they are escaped, straight ones make gnuplot lose its place.
inline std::string literal(std::string_view name) {
  std::string out;
  for (const char c : name) {
    if (std::string_view("\\^_@&~{}").find(c) != std::string_view::npos) out += '\\';
    if (c == '\'' || c == '"') {
      out += c == '"' ? "”" : "’";
    } else {
      out += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  return out;
}

/// An entry in the key: enhanced text, and about how many letters wide it is.
struct Label {
  std::string markup{};
  std::size_t width = 0;

  static Label plain(std::string_view name) { return {literal(name), name.size()}; }

  /// A label such as "c_s^2", with its letters in italics and one character under each _ or over each ^.
  static Label of(const Observable& observable) {
    const std::string& label = observable.label;
    if (label.empty()) return plain(observable.name);
    const auto is_word = [&](std::size_t i) {
      return i < label.size() && (std::isalnum(static_cast<unsigned char>(label[i])) != 0);
    };
    const auto is_script = [&](std::size_t i) {
      return i < label.size() && (label[i] == '_' || label[i] == '^') && is_word(i + 1);
    };
    Label result;
    for (std::size_t i = 0; i < label.size(); ++result.width) {
      std::size_t size = is_script(i) ? 2 : 1;
      while (i + size < label.size() && (label[i + size] & 0xC0) == 0x80)
        ++size;  // the rest of a UTF-8 character
      const std::string piece = label.substr(i, size);
      if (is_script(i)) {
        result.markup += (is_script(i + 2) ? "@" : "") + piece;
      } else {
        const bool letter = size > 1 || (std::isalpha(static_cast<unsigned char>(piece[0])) != 0 &&
                                         !is_word(i - 1) && !is_word(i + 1));
        result.markup += letter ? "{/:Italic " + piece + '}' : literal(piece);
      }
      i += size;
    }
    return result;
  }
};

}  // namespace qpml::detail::plot
