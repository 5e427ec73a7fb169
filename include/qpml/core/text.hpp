// Numbers as text, whatever the locale.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <string>
#include <string_view>

namespace qpml {

/// The shortest text that reads back as exactly `value`.
inline std::string exact_text(double value) {
  std::array<char, 32> buffer{};
  return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr};
}

/// `value` to at most `digits` (1 to 17) significant digits.
inline std::string rounded_text(double value, int digits) {
  std::array<char, 32> buffer{};
  char* const end = buffer.data() + buffer.size();
  return {buffer.data(), std::to_chars(buffer.data(), end, value, std::chars_format::general, digits).ptr};
}

namespace detail {
inline void append(std::string& out, std::string_view piece) { out += piece; }
void append(std::string& out, std::floating_point auto piece) { out += rounded_text(piece, 6); }
void append(std::string& out, std::integral auto piece) { out += std::to_string(piece); }
inline void append(std::string& out, char piece) { out += piece; }
}  // namespace detail

/// Strings and numbers joined into a message, with real numbers to six digits.
template <class... Pieces>
std::string text(const Pieces&... pieces) {
  std::string out;
  (detail::append(out, pieces), ...);
  return out;
}

/// "a, b, c".
template <class Strings>
std::string joined(const Strings& strings, std::string_view separator = ", ") {
  std::string out;
  std::string_view before;
  for (const auto& string : strings) {
    out.append(before).append(string);
    before = separator;
  }
  return out;
}

}  // namespace qpml
