#pragma once

#include <cstddef>

namespace nimbers::limits {

/// The most terms in the Cantor normal form of an ordinal.
inline constexpr std::size_t ordinal_terms = std::size_t{1} << 20;

} // namespace nimbers::limits
