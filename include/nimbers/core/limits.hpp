#pragma once

#include <cstddef>
#include <cstdint>

/// Past these the library throws LimitExceeded before it allocates. A later release may raise them.
namespace nimbers::limits {

/// The longest label. In base p, the top level is the largest whose labels all fit.
inline constexpr std::size_t label_bits = std::size_t{1} << 24;

/// The longest ordinary integer in an expression, with room for the size of the top level.
inline constexpr std::size_t integer_bits = 2 * label_bits;

/// The largest base. A characteristic is a prime below it.
inline constexpr std::uint64_t base = std::uint64_t{1} << 32;

/// How deep parentheses, brackets, calls, signs and powers may nest.
inline constexpr std::size_t nesting = 1000;

/// The longest line of text input, in bytes.
inline constexpr std::size_t line_bytes = std::size_t{1} << 26;

/// The memory of one array, polynomial, matrix or list of elements.
inline constexpr std::size_t array_bytes = std::size_t{1} << 30;

/// The cost of one power, in 64-bit products.
inline constexpr std::uint64_t power_work = std::uint64_t{1} << 35;

/// The most threads that one job may use.
inline constexpr unsigned threads = 1024;

} // namespace nimbers::limits
