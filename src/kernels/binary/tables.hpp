#pragma once

// The look-up tables of every kernel. All are computed on first use, from Conway's recursion.

#include "kernels/kernel.hpp"

#include <cstdint>

namespace nimbers::detail {

/// A map of words that is linear over GF(2), as the images of each byte in each place.
struct WordMap {
    Word images[8][256];

    /// Tabulates the map that sends bit i to bit_images[i], for the lowest `bytes` bytes.
    void assign(const Word* bit_images, unsigned bytes = 8) noexcept;

    template <class T>
    [[gnu::always_inline]] Word operator()(T a) const noexcept {
        if constexpr (sizeof(T) == 8) {
            Word image = 0;
            for (unsigned i = 0; i < 8; i += 2, a >>= 16) {
#ifdef __x86_64__
                // In one of these four registers, each of the two lowest bytes is one instruction away.
                asm("" : "+Q"(a), "+r"(image));
#endif
                image ^= images[i][a & 0xff];
                image ^= images[i + 1][a >> 8 & 0xff];
            }
            return image;
        } else {
            const std::uint32_t bytes = a;
            Word image = images[0][bytes & 0xff];
            if constexpr (sizeof(T) > 1) image ^= images[1][bytes >> 8 & 0xff];
            if constexpr (sizeof(T) > 2) image ^= images[2][bytes >> 16 & 0xff] ^ images[3][bytes >> 24];
            return image;
        }
    }
};

/// A linear map of bytes, as the two tables that a byte shuffle looks its halves up in.
struct alignas(32) NibbleMap {
    std::uint8_t low[16];
    std::uint8_t high[16];
};

/// A linear map of bytes, as the 8 by 8 matrix that GFNI takes: byte 7 - i selects the bits that sum to bit i.
using BitMatrix = std::uint64_t;

/// A linear map of limbs, in both those forms: [j][i] takes byte j of a limb to its part in byte i of the image.
struct alignas(64) ByteMaps {
    BitMatrix matrices[8][8];
    NibbleMap nibbles[8][8];
    /// A third form: [j][k][i] takes the three bits from 3k in half j of a limb to their part in half i of the image.
    std::uint32_t triples[2][11][2][8];
};

/// GF(16) for byte shuffles. The logarithm of zero has its top bit set, which makes a shuffle give zero.
struct alignas(16) NibbleLogarithms {
    std::uint8_t log[16];
    /// exp[i] as it enters a byte product: from the low halves, the high halves, and the sums of the halves.
    std::uint8_t exp_low[16];
    std::uint8_t exp_high[16];
    std::uint8_t exp_sum[16];
};

struct alignas(64) Tables {
    WordMap to_working;
    WordMap to_labels;
    /// On labels.
    WordMap square;
    WordMap sqrt;
    /// In the working form, the product with t^64.
    WordMap overflow;
    /// A vector each of limb_modulus and limb_reciprocal, which load in fewer instructions than constants do.
    Word moduli[8];
    Word reciprocals[8];

    /// GF(256). The logarithm of zero is so large that any sum with it finds a zero in exp.
    std::uint16_t log[256];
    std::uint8_t exp[1024];
    std::uint8_t inverse[256];

    NibbleLogarithms nibbles;
    /// The product with each byte.
    NibbleMap nibble_scale[256];
    BitMatrix matrix_scale[256];

    ByteMaps bytes_to_working;
    ByteMaps bytes_to_labels;

    /// Byte k of [r][j] is byte k of the product of the labels 2^8i and 2^8j, for i = k - r modulo 8, in the AES field.
    Word aes_products[8][8];
    /// The same, times 2^63.
    Word aes_products_times_h[8][8];
    BitMatrix to_aes;
    BitMatrix from_aes;
    /// The image of 128, the h of GF(256), in each byte.
    Word aes_h;

    std::uint8_t product(std::size_t a, std::size_t b) const noexcept { return exp[log[a] + log[b]]; }
};

/// Ready once prepare_tables or kernel() has returned, and constant from then on.
extern Tables shared_tables;

void prepare_tables();

inline const Tables& tables() {
    kernel();
    return shared_tables;
}

/// GF(2^16). These take longer to build than the rest, and so wait for their own first use.
struct Logarithms {
    std::uint16_t log[1 << 16];
    /// Two periods, so that a sum of two logarithms needs no reduction.
    std::uint16_t exp[2 << 16];
    /// The product with 2^15, by low and high byte.
    std::uint16_t times_h[2][256];
    /// 2^31 times the square of a 32-bit label, by byte.
    std::uint32_t square_times_h[4][256];

    unsigned product(unsigned a, unsigned b) const noexcept { return a == 0 || b == 0 ? 0 : exp[log[a] + log[b]]; }
};

extern constinit std::atomic<const Logarithms*> built_logarithms;
[[gnu::cold]] const Logarithms& build_logarithms();

inline const Logarithms& logarithms() {
    const Logarithms* const built = built_logarithms.load(std::memory_order_acquire);
    return built != nullptr ? *built : build_logarithms();
}

/// In the working form, the map a -> a^(2^steps), for steps below 64. Each is built on its own first use.
const WordMap& limb_frobenius(std::size_t steps);

/// For the additive FFT, in the working form. See additive_fft.cpp.
struct FftTables {
    static constexpr std::size_t twiddles = 1024;

    /// From the number of a point to the point.
    WordMap points;
    Word even_points[twiddles];
    /// From 64 coefficients in GF(2) to an element, and back.
    WordMap enter, leave;
};

/// Built on first use.
const FftTables& fft_tables();

} // namespace nimbers::detail
