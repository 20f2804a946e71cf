#pragma once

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

} // namespace nimbers::detail
