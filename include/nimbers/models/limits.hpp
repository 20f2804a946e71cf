#pragma once

#include <cstddef>
#include <cstdint>

namespace nimbers::limits {

/// The longest label of a binary ExtensionField, which is its degree.
inline constexpr std::size_t binary_modulus_bits = std::size_t{1} << 18;

/// The longest label of an ExtensionField of odd characteristic.
inline constexpr std::size_t odd_modulus_bits = std::size_t{1} << 14;

/// The most extensions that may lie on one another.
inline constexpr unsigned extension_depth = 8;

/// The largest n for which the name GF(2^n) searches for a modulus, as it does unless n is a power of two.
inline constexpr std::size_t binary_search_degree = std::size_t{1} << 14;

/// The same for GF(p^n) with odd p.
inline constexpr std::size_t odd_search_degree = std::size_t{1} << 11;

/// The longest label of a CustomField.
inline constexpr std::size_t custom_field_bits = 4096;

/// The most elements of a CustomField whose every product is checked.
inline constexpr std::size_t custom_checked_size = 1024;

/// The largest degree at either end of an embedding of binary fields, unless it is an inclusion or between levels.
inline constexpr std::size_t binary_embedding_degree = std::size_t{1} << 14;

/// The same in odd characteristic.
inline constexpr std::size_t odd_embedding_degree = std::size_t{1} << 11;

/// The cost, in 64-bit products, of the search that an embedding makes for each odd prime power in its source's degree.
inline constexpr std::uint64_t embedding_work = std::uint64_t{1} << 35;

/// The longest list of embeddings.
inline constexpr std::size_t embedding_count = std::size_t{1} << 20;

} // namespace nimbers::limits
