#pragma once

#include <cstddef>
#include <cstdint>

namespace nimbers::limits {

/// The most labels, names and operations in an expression, each of which takes 32 bytes.
inline constexpr std::size_t expression_nodes = std::size_t{1} << 24;

/// How deep sums, products and counts may nest.
inline constexpr std::size_t loop_nesting = 8;

/// The work of the sums, products and counts in one expression, in steps of about a nanosecond on one core.
inline constexpr std::uint64_t loop_work = std::uint64_t{1} << 37;

} // namespace nimbers::limits
