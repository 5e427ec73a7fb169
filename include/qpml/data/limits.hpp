// The largest data that the library takes.
#pragma once

#include <cstddef>

namespace qpml::limits {

inline constexpr std::size_t rows = 1'000'000;
inline constexpr std::size_t columns = 256;
inline constexpr std::size_t title_lines = 10'000;
inline constexpr std::size_t table_megabytes = 200;
inline constexpr std::size_t covariance_size = 5'000;  ///< the side of the matrix
inline constexpr std::size_t covariance_megabytes = 700;

}  // namespace qpml::limits
