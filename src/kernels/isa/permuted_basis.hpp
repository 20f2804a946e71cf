#pragma once

#include "kernels/isa/ymm.hpp"

#include "kernels/isa/limb_arrays.hpp"

namespace nimbers::detail {
namespace {

/// Changes the basis of eight limbs. A permutation looks three bits of each up in a table of eight half
/// limbs. These tables take 3 KiB, where those of bytes would fill the first cache.
NIMBERS_INLINE void change_by_permutations(const ByteMaps& maps, void* out, const void* a) {
    using Value = Ymm::Value;
    const __m256 first = read<__m256>(a, 0), second = read<__m256>(a, 1);
    const Value halves[] = {_mm256_castps_si256(_mm256_shuffle_ps(first, second, 0x88)),
                            _mm256_castps_si256(_mm256_shuffle_ps(first, second, 0xdd))};
    Value low{}, high{};
    for (size_t half = 0; half < 2; ++half) {
        NIMBERS_UNROLL
        for (int i = 0; i < 11; ++i) {
            const Value indices = _mm256_srli_epi32(halves[half], 3 * i);
            low ^= _mm256_permutevar8x32_epi32(Ymm::load(maps.triples[half][i][0]), indices);
            high ^= _mm256_permutevar8x32_epi32(Ymm::load(maps.triples[half][i][1]), indices);
            keep_in_register(low), keep_in_register(high);
        }
    }
    Ymm::interleave<4>(low, high);
    write(out, 0, low), write(out, 1, high);
}

using PermutedBasis = BasisByEights<change_by_permutations>;

} // namespace
} // namespace nimbers::detail
