#pragma once

// The inner loops of binary/additive_fft.cpp. Lanes and Limb are as blocks.hpp describes.

#include "kernels/isa/memory.hpp"

namespace nimbers::detail {
namespace {

template <class Lanes, bool Undo>
NIMBERS_INLINE void butterflies_in(Word* a, size_t half, size_t count, const Word* twiddles, Word offset) {
    for (size_t k = 0; k < count; ++k, a += 2 * half) {
        const auto twiddle = Lanes::broadcast(twiddles[k] ^ offset);
        for (size_t i = 0; i < half; i += Lanes::width) {
            auto low = Lanes::load(a + i), high = Lanes::load(a + half + i);
            if constexpr (Undo) high = high ^ low;
            low = low ^ Lanes::reduce(Lanes::multiply(high, twiddle));
            if constexpr (!Undo) high = high ^ low;
            Lanes::store(a + i, low);
            Lanes::store(a + half + i, high);
        }
    }
}

template <class Lanes, class Limb, bool Undo>
void butterflies(Word* a, size_t half, size_t count, const Word* twiddles, Word offset) {
    if (half == 1) return butterflies_in<Limb, Undo>(a, 1, count, twiddles, offset);
    if (half < Lanes::width) return butterflies_in<Limb, Undo>(a, half, count, twiddles, offset);
    if (half == Lanes::width) return butterflies_in<Lanes, Undo>(a, Lanes::width, count, twiddles, offset);
    butterflies_in<Lanes, Undo>(a, half, count, twiddles, offset);
}

/// The quotient is the high half plus its own top, and the remainder is the low half plus the shifted quotient.
template <class Chunk, bool Undo>
NIMBERS_INLINE void fold_by_words(Word* a, size_t half, size_t count, size_t shift) {
    const auto add = [](Word* to, const Word* from, size_t size) {
        constexpr size_t step = sizeof(Chunk) / 8;
        size_t i = 0;
        for (; i + step <= size; i += step) write(to + i, 0, read<Chunk>(to + i) ^ read<Chunk>(from + i));
        for (size_t rest = 0; rest < size % step; ++rest) to[i + rest] ^= from[i + rest];
    };
    for (size_t k = 0; k < count; ++k, a += 2 * half) {
        if constexpr (!Undo) add(a + half, a + 2 * half - shift, shift);
        add(a + shift, a + half, half - shift);
        if constexpr (Undo) add(a + half, a + 2 * half - shift, shift);
    }
}

template <bool Undo>
NIMBERS_INLINE void fold_by_bits(Word* __restrict low, Word* __restrict high, size_t half, size_t shift) {
    const Word top = high[half - 1] >> (64 - shift);
    if constexpr (!Undo) high[0] ^= top;
    low[0] ^= high[0] << shift;
    for (size_t i = 1; i < half; ++i) low[i] ^= high[i] << shift | high[i - 1] >> (64 - shift);
    if constexpr (Undo) high[0] ^= top;
}

template <class Chunk, bool Undo>
void fold(Word* a, size_t half, size_t count, size_t shift) {
    // The shortest blocks are the most numerous, so their loops are unrolled.
    if (half == 2 && shift == 64) return fold_by_words<Word, Undo>(a, 2, count, 1);
    if (half == 4 && shift == 64) return fold_by_words<Word, Undo>(a, 4, count, 1);
    if (half == 8 && shift == 128) return fold_by_words<Word, Undo>(a, 8, count, 2);
    if (shift >= 256) return fold_by_words<Chunk, Undo>(a, half, count, shift / 256 * 4);
    if (shift >= 64) return fold_by_words<Chunk, Undo>(a, half, count, shift / 64);
    for (size_t k = 0; k < count; ++k, a += 2 * half) fold_by_bits<Undo>(a, a + half, half, shift);
}

template <class Isa>
constexpr FftKernel fft_kernel{{butterflies<typename Isa::Lanes::Part, typename Isa::Limb, false>,
                                butterflies<typename Isa::Lanes::Part, typename Isa::Limb, true>},
                               {fold<typename Isa::Chunk, false>, fold<typename Isa::Chunk, true>}};

} // namespace
} // namespace nimbers::detail
