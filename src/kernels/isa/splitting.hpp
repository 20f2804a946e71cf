#pragma once

// Turns work on a few long blocks into work on many short ones, which can fill vector lanes or threads.
// Blocks are in the working form and lie side by side.

#include "kernels/isa/memory.hpp"

namespace nimbers::detail {
namespace {

/// Multiplies blocks by h, given `shorter(blocks, size, count)` that does so at half the size.
template <class Shorter>
NIMBERS_INLINE void times_h_by_halves(Word* a, size_t size, size_t count, Shorter shorter) {
    const size_t half = size / 2;
    Scratch scratch{half * count};
    Word* __restrict const highs = scratch.words();
    for (Word* block = a; block != a + size * count; block += size) {
        for (size_t i = 0; i < half; ++i) block[i] ^= block[half + i];
    }
    shorter(a, half, 2 * count);
    for (size_t k = 0; k < count; ++k) {
        for (size_t i = 0; i < half; ++i) highs[k * half + i] = a[k * size + half + i];
    }
    shorter(highs, half, count);
    for (size_t k = 0; k < count; ++k) {
        for (size_t i = 0; i < half; ++i) {
            a[k * size + half + i] = a[k * size + i];
            a[k * size + i] = highs[k * half + i];
        }
    }
}

/// Multiplies blocks as Kernel::multiply_blocks does, through two levels of the recursion at once: nine products of
/// quarters. With g the h of the quarters' level and y its step, h a1 b1 = (y a1)(g b1), so that all five products
/// with g are independent. Chunk is a vector type with at most four limbs.
template <class Chunk, class TimesH, class Multiply>
NIMBERS_INLINE void multiply_by_quarters(Word* out, const Word* a, const Word* b, size_t b_stride, size_t size,
                                         size_t count, TimesH quarters_times_h, Multiply multiply_quarters) {
    constexpr size_t chunk_limbs = sizeof(Chunk) / 8;
    const size_t quarter = size / 4;
    Scratch<4096> scratch{23 * quarter * count};
    Word* const left = scratch.words();
    Word* const right = left + 9 * quarter * count;
    Word* const scaled = right + 9 * quarter * count;

    const auto for_each_chunk = [&](auto step) {
        for (size_t k = 0; k < count; ++k) {
            for (size_t i = 0; i < quarter; i += chunk_limbs) step(k, i);
        }
    };
    const auto get = [quarter](const Word* chunk, size_t part) { return read<Chunk>(chunk + part * quarter); };
    const auto put = [quarter](Word* chunk, auto... parts) { ((write(chunk, 0, parts), chunk += quarter), ...); };

    for_each_chunk([=](size_t k, size_t i) {
        const Word* const q = a + k * size + i;
        const Word* const r = b + k * b_stride + i;
        put(scaled + 5 * k * quarter + i, get(q, 1), get(q, 2), get(q, 3), get(r, 2), get(r, 3));
    });
    quarters_times_h(scaled, quarter, 5 * count);

    for_each_chunk([=](size_t k, size_t i) {
        const Word* const q = a + k * size + i;
        const Word* const g = scaled + 5 * k * quarter + i;
        const Chunk q0 = get(q, 0), q1 = get(q, 1), q2 = get(q, 2), q3 = get(q, 3);
        const Chunk gq1 = get(g, 0), gq2 = get(g, 1), gq3 = get(g, 2);
        put(left + 9 * k * quarter + i, q0, gq1, q0 ^ q1, gq3, gq2 ^ gq3, gq3 ^ q2 ^ q3, q0 ^ q2, gq1 ^ gq3,
            q0 ^ q1 ^ q2 ^ q3);
    });
    for_each_chunk([=](size_t k, size_t i) {
        const Word* const r = b + k * b_stride + i;
        const Word* const g = scaled + 5 * k * quarter + i;
        const Chunk r0 = get(r, 0), r1 = get(r, 1), r2 = get(r, 2), r3 = get(r, 3);
        const Chunk gr2 = get(g, 3), gr3 = get(g, 4);
        put(right + 9 * k * quarter + i, r0, r1, r0 ^ r1, gr2, gr3, gr2 ^ gr3, r0 ^ r2, r1 ^ r3, r0 ^ r1 ^ r2 ^ r3);
    });
    multiply_quarters(left, left, right, quarter, quarter, 9 * count);

    for_each_chunk([=](size_t k, size_t i) {
        const Word* const p = left + 9 * k * quarter + i;
        const Chunk low0 = get(p, 0) ^ get(p, 1), low1 = get(p, 0) ^ get(p, 2);
        put(out + k * size + i, low0 ^ get(p, 3) ^ get(p, 4), low1 ^ get(p, 3) ^ get(p, 5),
            low0 ^ get(p, 6) ^ get(p, 7), low1 ^ get(p, 6) ^ get(p, 8));
    });
}

} // namespace
} // namespace nimbers::detail
