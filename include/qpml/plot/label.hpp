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

  /// A label such as "c_s^2", with its letters in italics and one character, or a {word}, under each _ or
  /// over each ^.
  static Label of(const Observable& observable) {
    const std::string& label = observable.label;
    if (label.empty()) return plain(observable.name);
    const auto is_word = [&](std::size_t i) {
      return i < label.size() && (std::isalnum(static_cast<unsigned char>(label[i])) != 0);
    };
    const auto script = [&](std::size_t i) -> std::size_t {  // its length
      if (i + 1 >= label.size() || (label[i] != '_' && label[i] != '^')) return 0;
      std::size_t end = i + 2;
      while (label[i + 1] == '{' && is_word(end)) ++end;
      return is_word(i + 1) ? 2 : (label[i + 1] == '{' && label[end] == '}' ? end + 1 - i : 0);
    };
    Label result;
    for (std::size_t i = 0; i < label.size(); ++result.width) {
      std::size_t size = std::max<std::size_t>(script(i), 1);
      while (i + size < label.size() && (label[i + size] & 0xC0) == 0x80)
        ++size;  // the rest of a UTF-8 character
      const std::string piece = label.substr(i, size);
      if (script(i) > 0) {
        result.markup += (script(i + size) > 0 ? "@" : "") + piece;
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
