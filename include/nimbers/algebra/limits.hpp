#pragma once

#include <nimbers/core/limits.hpp>

#include <cstddef>
#include <cstdint>

namespace nimbers::limits {

/// The largest degree of a polynomial.
inline constexpr std::size_t polynomial_degree = std::size_t{1} << 24;

/// The cost of one operation on polynomials or matrices, in 64-bit products.
inline constexpr std::uint64_t algebra_work = std::uint64_t{1} << 38;

/// The most points that are interpolated, or roots that are multiplied out.
inline constexpr std::size_t interpolation_points = std::size_t{1} << 20;

/// The largest degree of a polynomial that is factored, tested for irreducibility or searched for roots.
inline constexpr std::size_t factoring_degree = std::size_t{1} << 14;

/// The same over GF(2).
inline constexpr std::size_t binary_factoring_degree = std::size_t{1} << 18;

/// For such a polynomial above degree 2, the largest degree times the bits of its field.
inline constexpr std::size_t factoring_bits = std::size_t{1} << 24;

/// The highest level of a whole tower that is searched for the roots of a polynomial above degree 2.
inline constexpr unsigned root_level = 14;

/// The most k-th roots that one element may have.
inline constexpr std::size_t root_count = std::size_t{1} << 20;

/// The largest degree of a minimal polynomial.
inline constexpr std::size_t minimal_polynomial_degree = std::size_t{1} << 16;

/// How many candidates the search for a first irreducible or primitive polynomial tests, beyond 32 for each degree.
inline constexpr std::size_t polynomial_search = std::size_t{1} << 16;

/// The largest degree of a field in which bases are handled and additive equations are solved.
inline constexpr std::size_t vector_space_degree = 4096;

/// The bits of the largest field, or level of a tower, in which orders and logarithms are found.
inline constexpr std::size_t order_bits = 4096;

/// The largest prime that may divide the order of a logarithm's base.
inline constexpr std::uint64_t log_prime = std::uint64_t{1} << 48;

/// The memory of all the tables that logarithms keep between calls.
inline constexpr std::size_t log_table_bytes = std::size_t{1} << 28;

} // namespace nimbers::limits
