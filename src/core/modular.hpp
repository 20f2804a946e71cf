#pragma once

// Arithmetic on words modulo a word.

#include <nimbers/core/integer.hpp>

#include <utility>

namespace nimbers::detail {

inline Word multiply_modulo(Word a, Word b, Word modulus) noexcept {
    if ((a | b) >> 32 == 0) return a * b % modulus;
    return static_cast<Word>(DoubleWord{a} * b % modulus);
}

/// For a unit, and a modulus below 2^63.
inline Word inverse_modulo(Word a, Word modulus) noexcept {
    // Euclid's algorithm. The multipliers of `a` wrap round where they are negative.
    Word multiplier = 1;
    Word previous = 0;
    for (Word b = modulus; a > 1;) {
        const Word quotient = b >> 32 == 0 ? static_cast<std::uint32_t>(b) / static_cast<std::uint32_t>(a) : b / a;
        b = std::exchange(a, b - quotient * a);
        previous = std::exchange(multiplier, previous - quotient * multiplier);
    }
    return multiplier < modulus ? multiplier : multiplier + modulus;
}

} // namespace nimbers::detail
