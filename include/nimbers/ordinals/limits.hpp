#pragma once

#include <cstddef>

namespace nimbers::limits {

/// The most terms in the Cantor normal form of an ordinal.
inline constexpr std::size_t ordinal_terms = std::size_t{1} << 20;

/// The largest finite field, by its degree, in which infinite nimbers of many terms are kept.
inline constexpr std::size_t ordinal_degree = std::size_t{1} << 23;

/// The bits in a basis of an OrdinalField that is smaller than the field in which its ordinals are kept.
inline constexpr std::size_t ordinal_basis_bits = std::size_t{1} << 30;

/// The primes p for which kappa(p) can be named are below this.
inline constexpr std::size_t ordinal_prime = std::size_t{1} << 24;

/// The largest order of 2 modulo a prime p for which alpha(p) is computed.
inline constexpr std::size_t alpha_order = 4096;

} // namespace nimbers::limits
