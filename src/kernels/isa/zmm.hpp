#pragma once

// The same for AVX-512 with VPCLMULQDQ and GFNI.

#include "kernels/isa/ymm.hpp"

namespace nimbers::detail {
namespace {

struct Zmm {
    using Value = __m512i;

    static Value load(const void* from) { return read<Value>(from); }
    static void store(void* to, Value a) { write(to, 0, a); }
    static Value broadcast(Word a) { return _mm512_set1_epi64(static_cast<long long>(a)); }
    static Value load_rows(const Word* const* rows, size_t i) {
        return join(Ymm::load(rows[0] + i), Ymm::load(rows[4] + i));
    }
    static void store_rows(Word* const* rows, size_t i, Value a) {
        Ymm::store(rows[0] + i, low(a));
        Ymm::store(rows[4] + i, high(a));
    }
    static Value join(Ymm::Value low, Ymm::Value high) {
        return _mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
    }
    static Ymm::Value low(Value a) { return _mm512_castsi512_si256(a); }
    static Ymm::Value high(Value a) { return _mm512_extracti64x4_epi64(a, 1); }
    static Xmm::Value total(Value a) { return Ymm::total(low(a) ^ high(a)); }

    static Value multiply_even(Value a, Value b) { return _mm512_clmulepi64_epi128(a, b, 0x00); }
    static Value multiply_odd(Value a, Value b) { return _mm512_clmulepi64_epi128(a, b, 0x11); }
    static Value straddle(Value a, Value b) {
        return _mm512_permutex2var_epi64(a, _mm512_set_epi64(14, 7, 12, 5, 10, 3, 8, 1), b);
    }
    static Value times_t(Value a, Value tails) {
        constexpr int first_xor_second_and_third = 0x78;
        return _mm512_ternarylogic_epi64(_mm512_add_epi64(a, a), a >> 63, tails, first_xor_second_and_third);
    }

    template <size_t Bytes>
    static void interleave(Value& a, Value& b) {
        const Value x = a, y = b;
        if constexpr (Bytes == 1) a = _mm512_unpacklo_epi8(x, y), b = _mm512_unpackhi_epi8(x, y);
        if constexpr (Bytes == 2) a = _mm512_unpacklo_epi16(x, y), b = _mm512_unpackhi_epi16(x, y);
        if constexpr (Bytes == 4) a = _mm512_unpacklo_epi32(x, y), b = _mm512_unpackhi_epi32(x, y);
        if constexpr (Bytes == 8) a = _mm512_unpacklo_epi64(x, y), b = _mm512_unpackhi_epi64(x, y);
    }
    /// As Ymm does, in each half.
    static void swap_segments(Value& a, Value& b) {
        const Value x = a;
        a = _mm512_permutex2var_epi64(x, _mm512_set_epi64(13, 12, 5, 4, 9, 8, 1, 0), b);
        b = _mm512_permutex2var_epi64(x, _mm512_set_epi64(15, 14, 7, 6, 11, 10, 3, 2), b);
    }

    static Value table(const void* bytes) { return _mm512_broadcast_i32x4(Xmm::load(bytes)); }
    static Value shuffle(Value table, Value indices) { return _mm512_shuffle_epi8(table, indices); }
    /// Byte i of the result is byte indices[i] of `a`, from any segment.
    static Value permute(Value a, Value indices) { return _mm512_permutexvar_epi8(indices, a); }

    /// Applies the BitMatrix in each limb of `matrices` to the bytes of that limb.
    static Value transform(Value a, Value matrices) { return _mm512_gf2p8affine_epi64_epi8(a, matrices, 0); }
    static Value aes_product(Value a, Value b) { return _mm512_gf2p8mul_epi8(a, b); }
    template <int Bits>
    static Value rotate_limbs(Value a) {
        if constexpr (Bits == 0) return a;
        return _mm512_rol_epi64(a, Bits);
    }
};

} // namespace
} // namespace nimbers::detail
