#pragma once

// Arrays of digits, element by element. `out` may be the same array as an operand, but must not overlap one otherwise.

#include "kernels/digits/digit_modulus.hpp"

#include <cstddef>
#include <cstring>

namespace nimbers::detail {

template <class Digit>
struct DigitArrays {
    static void add(const DigitModulus& modulus, Digit* out, const Digit* a, const Digit* b, std::size_t count);
    static void subtract(const DigitModulus& modulus, Digit* out, const Digit* a, const Digit* b, std::size_t count);
    static void negate(const DigitModulus& modulus, Digit* out, const Digit* a, std::size_t count);
    static void multiply(const DigitModulus& modulus, Digit* out, const Digit* a, const Digit* b, std::size_t count);
    /// out[i] = factor * a[i].
    static void scale(const DigitModulus& modulus, Digit* out, Digit factor, const Digit* a, std::size_t count);
    /// out[i] += factor * a[i].
    static void add_scaled(const DigitModulus& modulus, Digit* out, Digit factor, const Digit* a, std::size_t count);
    static Digit dot(const DigitModulus& modulus, const Digit* a, const Digit* b, std::size_t count);
};

extern template struct DigitArrays<std::uint8_t>;
extern template struct DigitArrays<std::uint32_t>;

/// Calls step(first, lanes) on blocks that cover 0 to count - 1. The size of each is a std::integral_constant, taken
/// from the list, which ends in 1. Compilers vectorise a loop of fixed length into a local array even at -O2.
template <std::size_t... Lanes, class Step>
[[gnu::always_inline]] inline void in_blocks_of(std::size_t count, Step step) {
    std::size_t first = 0;
    const auto take = [&](auto lanes) __attribute__((always_inline)) {
        for (; count - first >= lanes; first += lanes) step(first, lanes);
    };
    (take(std::integral_constant<std::size_t, Lanes>{}), ...);
}

/// out[i] = value_at(i), in a form that compilers vectorise. The blocks are of the `Lanes`, by default 32 and 8.
template <std::size_t... Lanes, class Number, class ValueAt>
[[gnu::always_inline]] inline void fill_by_blocks(Number* out, std::size_t count, ValueAt value_at) {
    if constexpr (sizeof...(Lanes) == 0) {
        fill_by_blocks<32, 8>(out, count, value_at);
    } else {
        in_blocks_of<Lanes..., 1>(
            count, [&](std::size_t first, auto lanes) __attribute__((always_inline)) {
                Number block[decltype(lanes)::value];
                for (std::size_t i = 0; i < lanes; ++i) block[i] = static_cast<Number>(value_at(first + i));
                std::memcpy(out + first, block, sizeof block);
            });
    }
}

} // namespace nimbers::detail
