#pragma once

// Arithmetic on single digits. A Digit is std::uint8_t, for primes below 256, or std::uint32_t, for any prime.

#include "core/digit_radix.hpp"

#include <cstdint>
#include <type_traits>
#include <utility>

namespace nimbers::detail {

/// The unsigned type of twice the width.
template <class T>
using Wider = std::conditional_t<
    sizeof(T) == 1, std::uint16_t,
    std::conditional_t<sizeof(T) == 2, std::uint32_t, std::conditional_t<sizeof(T) == 4, Word, DoubleWord>>>;

/// The narrowest type worth trying for sums of products of digits.
template <class Digit>
using NarrowSum = std::conditional_t<sizeof(Digit) == 1, std::uint16_t, std::uint32_t>;

/// Calls body(Sum{}) with the narrowest type from Least on that holds `bound`, as Most must.
/// The narrower the sums, the more of them fit in a vector.
template <class Least, class Most, class Body>
void with_sum_type(DoubleWord bound, Body body) {
    if constexpr (!std::is_same_v<Least, Most>) {
        if (bound > static_cast<Least>(-1)) return with_sum_type<Wider<Least>, Most>(bound, body);
    }
    body(Least{});
}

/// Arithmetic modulo a prime below 2^32, without division.
class DigitModulus {
public:
    explicit DigitModulus(Word p) noexcept
        : divisor_{p}, p_{static_cast<std::uint32_t>(p)}, reciprocal32_{UINT32_MAX / p_},
          wrap_{static_cast<std::uint32_t>(divisor_.remainder(0 - p))}, p16_{static_cast<std::uint16_t>(p)},
          reciprocal16_{static_cast<std::uint16_t>(UINT16_MAX / p)} {}

    Word p() const noexcept { return p_; }
    const WordDivisor& divisor() const noexcept { return divisor_; }
    /// The largest sum of this many products of two digits.
    DoubleWord largest_sum(std::size_t terms) const noexcept { return DoubleWord{(p() - 1) * (p() - 1)} * terms; }

    /// Only for a prime below 2^16.
    std::uint16_t reduce(std::uint16_t n) const noexcept { return reduce_narrow(n, p16_, reciprocal16_); }
    std::uint32_t reduce(std::uint32_t n) const noexcept { return reduce_narrow(n, p_, reciprocal32_); }
    Word reduce(Word n) const noexcept { return divisor_.remainder(n); }
    Word reduce(DoubleWord n) const noexcept {
        return reduce(reduce(static_cast<Word>(n >> 64)) * wrap_ + reduce(static_cast<Word>(n)));
    }

    /// Removes the lowest digit of a label and returns it.
    Word take_digit(Word& label) const noexcept {
        const auto [quotient, remainder] = divisor_.divide(label);
        label = quotient;
        return remainder;
    }
    std::uint32_t take_digit(std::uint32_t& label) const noexcept {
        const auto estimate = static_cast<std::uint32_t>(Word{label} * reciprocal32_ >> 32);
        const std::uint32_t quotient = estimate + (label - estimate * p_ >= p_ ? 1 : 0);
        return std::exchange(label, quotient) - quotient * p_;
    }

    template <class Digit>
    Digit add(Digit a, Digit b) const noexcept {
        return subtract(a, static_cast<Digit>(p_ - b));
    }
    template <class Digit>
    Digit subtract(Digit a, Digit b) const noexcept {
        return static_cast<Digit>(a - b + (static_cast<Digit>(p_) & (a < b ? static_cast<Digit>(-1) : Digit{0})));
    }
    Word negate(Word a) const noexcept { return subtract(Word{0}, a); }
    Word multiply(Word a, Word b) const noexcept { return reduce(a * b); }
    Word power(Word base, Word exponent) const noexcept;
    /// Sends zero to zero.
    Word invert(Word a) const noexcept;
    /// Zero counts as a square.
    bool is_square(Word a) const noexcept { return power(a, p_ / 2) <= 1; }

private:
    template <class Sum>
    static Sum reduce_narrow(Sum n, Sum p, Sum reciprocal) noexcept {
        const auto estimate = static_cast<Sum>(Wider<Sum>{n} * reciprocal >> 8 * sizeof(Sum)); // right, or one short
        const auto rest = static_cast<Sum>(n - estimate * p);
        const auto less = static_cast<Sum>(rest - p);
        return less < rest ? less : rest;
    }

    WordDivisor divisor_;
    std::uint32_t p_;
    std::uint32_t reciprocal32_;
    std::uint32_t wrap_; ///< 2^64 modulo p.
    std::uint16_t p16_;
    std::uint16_t reciprocal16_;
};

} // namespace nimbers::detail
