#pragma once

#include "kernels/isa/memory.hpp"

namespace nimbers::detail::working {

using LimbPair [[gnu::vector_size(2 * sizeof(Word))]] = Word;

/// Sends each a0 + a1 x in an array of `limbs` limbs, with halves of `half` limbs, to a0 + f(a1) + a1 x.
/// `f(blocks, count)` works in place. `scratch` has half as many limbs as the array.
template <class Map>
void shear(Word* a, size_t limbs, size_t half, Word* __restrict scratch, Map f) {
    const auto for_each_limb = [&](auto step) {
        if (half == 1) {
            for (size_t i = 0; i < limbs / 2; ++i) step(i, 2 * i, Word{});
        } else {
            for (size_t i = 0; i < limbs / 2; i += 2) step(i, i + (i & -half), LimbPair{});
        }
    };
    for_each_limb([=]<class T>(size_t i, size_t low, T) { write(scratch + i, 0, read<T>(a + low + half)); });
    f(scratch, limbs / 2 >> __builtin_ctzll(half));
    for_each_limb(
        [=]<class T>(size_t i, size_t low, T) { write(a + low, 0, read<T>(a + low) ^ read<T>(scratch + i)); });
}

} // namespace nimbers::detail::working
