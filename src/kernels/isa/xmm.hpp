#pragma once

// The Vector of vector_lanes.hpp and byte_planes.hpp, for SSE.

#include "kernels/isa/memory.hpp"

// The tests compile the kernels a second time, on SIMDe's portable versions of the same intrinsics.
#ifndef SIMDE_ENABLE_NATIVE_ALIASES
// g++ 12 takes the deliberately undefined vectors inside AVX-512 intrinsics for mistakes (GCC bug 105593).
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop
#endif

// A vector type keeps its size and alignment as a template argument; only its licence to alias is dropped.
#pragma GCC diagnostic ignored "-Wignored-attributes"

namespace nimbers::detail {
namespace {

struct Xmm {
    using Value = __m128i;

    static Value load(const void* from) { return read<Value>(from); }
    static void store(void* to, Value a) { write(to, 0, a); }
    static Value broadcast(Word a) { return _mm_set1_epi64x(static_cast<long long>(a)); }
    static Value from_limb(Word a) { return _mm_cvtsi64_si128(static_cast<long long>(a)); }
    static Word limb(Value a) { return static_cast<Word>(_mm_cvtsi128_si64(a)); }
    static Value load_limb(const void* from) { return from_limb(read<Word>(from)); }
    static void store_limb(void* to, Value a) { write(to, 0, limb(a)); }
    static Value straddle(Value a, Value b) { return _mm_alignr_epi8(b, a, 8); }
    static Value total(Value a) { return a; }

    static Value multiply_even(Value a, Value b) { return _mm_clmulepi64_si128(a, b, 0x00); }
    static Value multiply_odd(Value a, Value b) { return _mm_clmulepi64_si128(a, b, 0x11); }
    static Value times_t(Value a, Value tails) {
        const Value doubled = _mm_add_epi64(a, a);
        return _mm_castpd_si128(
            _mm_blendv_pd(_mm_castsi128_pd(doubled), _mm_castsi128_pd(doubled ^ tails), _mm_castsi128_pd(a)));
    }

    template <size_t Bytes>
    static void interleave(Value& a, Value& b) {
        const Value x = a, y = b;
        if constexpr (Bytes == 1) a = _mm_unpacklo_epi8(x, y), b = _mm_unpackhi_epi8(x, y);
        if constexpr (Bytes == 2) a = _mm_unpacklo_epi16(x, y), b = _mm_unpackhi_epi16(x, y);
        if constexpr (Bytes == 4) a = _mm_unpacklo_epi32(x, y), b = _mm_unpackhi_epi32(x, y);
        if constexpr (Bytes == 8) a = _mm_unpacklo_epi64(x, y), b = _mm_unpackhi_epi64(x, y);
    }

    static Value table(const void* bytes) { return load(bytes); }
    static Value shuffle(Value table, Value indices) { return _mm_shuffle_epi8(table, indices); }
    static Value low_nibbles(Value a) { return a & _mm_set1_epi8(0x0f); }
    static Value high_nibbles(Value a) { return low_nibbles(_mm_srli_epi16(a, 4)); }
    /// The sum saturates, so that the logarithm of zero keeps its top bit.
    static Value add_modulo_15(Value a, Value b) {
        const Value sum = _mm_adds_epu8(a, b);
        return _mm_min_epu8(sum, _mm_sub_epi8(sum, _mm_set1_epi8(15)));
    }
};

} // namespace
} // namespace nimbers::detail
