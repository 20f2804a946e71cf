#pragma once

// Raising to a power, for any representation of a field's elements.

#include <nimbers/core/integer.hpp>

#include <bit>
#include <cstddef>
#include <vector>

namespace nimbers::detail {

/// A cheaper way to the same power of a nonzero a: a^n = frobenius(a^(±magnitude), frobenius_steps).
struct PowerPlan {
    Integer magnitude;
    std::size_t frobenius_steps = 0;
    bool invert = false;
};

/// Plans a^exponent in the field of p^degree elements. Throws LimitExceeded past limits::power_work, given what
/// one product there costs in 64-bit products.
PowerPlan plan_power(const Integer& exponent, Word p, std::size_t degree, Word product_cost);

/// The 64-bit products in a Karatsuba product of two operands of this many bits.
Word karatsuba_cost(std::size_t bits) noexcept;

/// The binary digits of a positive number, given by its limbs.
inline std::size_t bit_length(std::span<const Word> words) noexcept {
    return words.size() * 64 - static_cast<std::size_t>(std::countl_zero(words.back()));
}

/// Goes from one term to `count` of them, along the binary digits of `count`. `twice(k)` must turn k terms into 2k,
/// and `once_more(k)` into k + 1.
template <class Twice, class OnceMore>
void count_by_doubling(std::size_t count, Twice twice, OnceMore once_more) {
    for (auto bit = static_cast<std::size_t>(std::bit_width(count)) - 1; bit-- > 0;) {
        const std::size_t taken = count >> (bit + 1);
        twice(taken);
        if ((count >> bit & 1) != 0) once_more(2 * taken);
    }
}

/// base^exponent for a positive exponent, given by its limbs, by sliding windows.
/// `multiply(a, b)` and `square(a)` replace a by the result.
template <class Value, class Multiply, class Square>
Value positive_power(const Value& base, std::span<const Word> exponent, Multiply multiply, Square square) {
    const auto bit = [&](std::size_t i) { return (exponent[i / 64] >> (i % 64) & 1) != 0; };
    std::size_t remaining = bit_length(exponent);
    const std::size_t window = remaining <= 24 ? 1 : remaining <= 96 ? 3 : remaining <= 512 ? 4 : 5;

    std::vector<Value> higher; // base^3, base^5, ...
    if (window > 1) {
        Value squared = base;
        square(squared);
        higher.reserve(std::size_t{1} << (window - 1));
        while (higher.size() + 1 < std::size_t{1} << (window - 1)) {
            higher.push_back(higher.empty() ? base : higher.back());
            multiply(higher.back(), squared);
        }
    }
    const auto take_window = [&]() -> const Value& {
        std::size_t end = remaining > window ? remaining - window : 0;
        while (!bit(end)) ++end;
        std::size_t odd = 0;
        while (remaining > end) odd = odd << 1 | (bit(--remaining) ? 1 : 0);
        return odd == 1 ? base : higher[odd / 2 - 1];
    };

    Value result = take_window();
    while (remaining > 0) {
        if (!bit(remaining - 1)) {
            square(result);
            --remaining;
            continue;
        }
        const std::size_t before = remaining;
        const Value& factor = take_window();
        for (std::size_t i = remaining; i < before; ++i) square(result);
        multiply(result, factor);
    }
    return result;
}

} // namespace nimbers::detail
