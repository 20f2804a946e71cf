#pragma once

// Walking through packed arrays.

#include <algorithm>
#include <cstddef>
#include <type_traits>

namespace nimbers::detail {

/// Calls action(stride), with a constant for the short strides so that an element moves or is compared in one
/// instruction.
template <class Action>
void with_constant_stride(std::size_t stride, Action action) {
    switch (stride) {
    case 1: return action(std::integral_constant<std::size_t, 1>{});
    case 2: return action(std::integral_constant<std::size_t, 2>{});
    case 4: return action(std::integral_constant<std::size_t, 4>{});
    case 8: return action(std::integral_constant<std::size_t, 8>{});
    case 16: return action(std::integral_constant<std::size_t, 16>{});
    default: return action(stride);
    }
}

/// How many of `count` elements to work on at a time, so that a few such pieces stay in the first-level cache.
inline std::size_t piece_length(std::size_t stride, std::size_t count) noexcept {
    constexpr std::size_t piece_bytes = 4096;
    return count * stride <= piece_bytes ? count : std::max<std::size_t>(piece_bytes / stride, 1);
}

/// Calls step(first, length) on consecutive pieces of `count` elements, none longer than `piece`.
template <class Step>
void for_each_piece(std::size_t count, std::size_t piece, Step step) {
    for (std::size_t first = 0; first < count; first += piece) step(first, std::min(piece, count - first));
}

} // namespace nimbers::detail
