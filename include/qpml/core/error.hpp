// Everything that the library throws.
#pragma once

#include <stdexcept>

#include "qpml/core/text.hpp"

namespace qpml {

struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// An argument, option or model that cannot be used.
struct InvalidArgument : Error {
  using Error::Error;
};

/// A temperature or density outside the range of a fit or an equation of state.
struct OutOfRange : Error {
  using Error::Error;
};

/// A file that cannot be read or written, or whose content is wrong.
struct FileError : Error {
  using Error::Error;
};

/// A model that cannot describe the data, or an equation of state that is not physical.
struct PhysicsError : Error {
  using Error::Error;
};

namespace detail {
template <class Exception>
[[noreturn, gnu::cold, gnu::noinline]] void raise(std::initializer_list<Piece> pieces) {
  throw Exception(Piece::concatenate(pieces));
}
}  // namespace detail

/// Throws an `Exception` whose message is `text(pieces...)`.
template <std::derived_from<Error> Exception = InvalidArgument, class... Pieces>
[[noreturn]] void fail(const Pieces&... pieces) {
  detail::raise<Exception>({detail::Piece(pieces)...});
}

/// How a message names an option, perhaps with a value: "`unit MeV`". Each interface may spell that its own
/// way.
[[gnu::noinline]] inline std::string option(std::string_view name, std::string_view value = "") {
  return text('`', name, value.empty() ? "" : " ", value, '`');
}

/// Refuses a `value` outside [low, high], or NaN.
[[gnu::noinline]] inline void require_within(std::string_view name, double value, double low, double high) {
  if (!(value >= low && value <= high)) {
    fail(name, " must be between ", rounded_text(low, 9), " and ", rounded_text(high, 9), ", not ",
         rounded_text(value, 9));
  }
}

}  // namespace qpml
