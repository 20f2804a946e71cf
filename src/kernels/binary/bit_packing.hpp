#pragma once

// Between elements of GF(2) that take a byte each, and bits.

#include <nimbers/kernels/detail/words.hpp>

#include <cstddef>
#include <cstring>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace nimbers::detail {

/// Writes (count + 63) / 64 words, with zeros past the last bit.
inline void pack_bits(Word* out, const std::byte* bytes, std::size_t count) noexcept {
    const auto pack_word = [](const std::byte* from) {
        Word word = 0;
#if defined(__SSE2__)
#pragma GCC unroll 4
        for (int at = 0; at < 64; at += 16) {
            const __m128i part = _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + at));
            word |= static_cast<Word>(_mm_movemask_epi8(_mm_slli_epi64(part, 7))) << at;
        }
#else
        for (int at = 0; at < 64; at += 8) {
            Word part = 0;
            std::memcpy(&part, from + at, sizeof part);
            word |= (part * 0x0102'0408'1020'4080 >> 56) << at;
        }
#endif
        return word;
    };
    for (; count >= 64; count -= 64, bytes += 64) *out++ = pack_word(bytes);
    if (count == 0) return;
    std::byte last[64]{};
    std::memcpy(last, bytes, count);
    *out = pack_word(last);
}

inline void unpack_bits(std::byte* out, const Word* words, std::size_t count) noexcept {
    struct Spread {
        Word of[256]{};
        constexpr Spread() {
            for (unsigned byte = 1; byte < 256; ++byte) of[byte] = of[byte / 2] << 8 | byte % 2;
        }
    };
    static constexpr Spread spread;
    const auto* bits = reinterpret_cast<const unsigned char*>(words);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count / 8; ++i) std::memcpy(out + 8 * i, &spread.of[bits[i]], 8);
    if (count % 8 != 0) std::memcpy(out + count / 8 * 8, &spread.of[bits[count / 8]], count % 8);
}

} // namespace nimbers::detail
