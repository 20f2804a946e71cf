#pragma once

// The same for AVX2, short of the carry-less products, which each kernel adds.

#include "kernels/isa/xmm.hpp"

namespace nimbers::detail {
namespace {

struct Ymm {
    using Value = __m256i;

    static Value load(const void* from) { return read<Value>(from); }
    static void store(void* to, Value a) { write(to, 0, a); }
    static Value broadcast(Word a) { return _mm256_set1_epi64x(static_cast<long long>(a)); }
    static Value load_rows(const Word* const* rows, size_t i) { return load(rows[0] + i); }
    static void store_rows(Word* const* rows, size_t i, Value a) { store(rows[0] + i, a); }
    static Xmm::Value low(Value a) { return _mm256_castsi256_si128(a); }
    static Xmm::Value high(Value a) { return _mm256_extracti128_si256(a, 1); }
    static Xmm::Value total(Value a) { return low(a) ^ high(a); }

    static Value times_t(Value a, Value tails) {
        const Value doubled = _mm256_add_epi64(a, a);
        return _mm256_castpd_si256(_mm256_blendv_pd(_mm256_castsi256_pd(doubled), _mm256_castsi256_pd(doubled ^ tails),
                                                    _mm256_castsi256_pd(a)));
    }

    template <size_t Bytes>
    static void interleave(Value& a, Value& b) {
        const Value x = a, y = b;
        if constexpr (Bytes == 1) a = _mm256_unpacklo_epi8(x, y), b = _mm256_unpackhi_epi8(x, y);
        if constexpr (Bytes == 2) a = _mm256_unpacklo_epi16(x, y), b = _mm256_unpackhi_epi16(x, y);
        if constexpr (Bytes == 4) a = _mm256_unpacklo_epi32(x, y), b = _mm256_unpackhi_epi32(x, y);
        if constexpr (Bytes == 8) a = _mm256_unpacklo_epi64(x, y), b = _mm256_unpackhi_epi64(x, y);
    }
    /// Exchanges the second segment of `a` with the first of `b`.
    static void swap_segments(Value& a, Value& b) {
        const Value x = a;
        a = _mm256_inserti128_si256(x, low(b), 1);
        b = _mm256_permute2x128_si256(x, b, 0x31);
    }

    static Value table(const void* bytes) { return _mm256_broadcastsi128_si256(Xmm::load(bytes)); }
    static Value shuffle(Value table, Value indices) { return _mm256_shuffle_epi8(table, indices); }
    static Value low_nibbles(Value a) { return a & _mm256_set1_epi8(0x0f); }
    static Value high_nibbles(Value a) { return low_nibbles(_mm256_srli_epi16(a, 4)); }
    static Value add_modulo_15(Value a, Value b) {
        const Value sum = _mm256_adds_epu8(a, b);
        return _mm256_min_epu8(sum, _mm256_sub_epi8(sum, _mm256_set1_epi8(15)));
    }
};

} // namespace
} // namespace nimbers::detail
