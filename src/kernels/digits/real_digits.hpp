#pragma once

// Digits as integers in floating point, where vectors multiply fastest. Every step is exact.

#include "kernels/digits/digit_modulus.hpp"

#include <cmath>

namespace nimbers::detail {

/// For |x| up to 2^51: the sum has no bits left for a fraction.
[[gnu::always_inline]] inline double nearest_integer(double x) noexcept {
    constexpr double shift = 0x1.8p52;
    return (x + shift) - shift;
}

/// Writes a digit, taken between -p/2 and p/2, as a few *pieces*: its own digits in a smaller radix, also of either
/// sign.
class DigitPieces {
public:
    static constexpr std::size_t most = 3;
    /// The largest integer that may be reduced.
    static constexpr double largest_sum = 0x1p52;

    DigitPieces(const DigitModulus& modulus, std::size_t count) noexcept
        : count_{count}, p_{static_cast<std::uint32_t>(modulus.p())}, real_p_{static_cast<double>(p_)},
          p_inverse_{1 / real_p_}, radix_{count == 1   ? real_p_
                                          : count == 2 ? std::ceil(std::sqrt(real_p_))
                                                       : std::ceil(std::cbrt(real_p_))} {}

    std::size_t count() const noexcept { return count_; }
    /// No piece is larger in absolute value.
    double largest() const noexcept { return radix_ / 2 + 1; }

    [[gnu::always_inline]] double balanced(std::uint32_t digit) const noexcept {
        return static_cast<std::int32_t>(digit - (digit > p_ / 2 ? p_ : 0));
    }

    /// Writes the pieces of `size` digits, lowest first, to arrays that start `pitch` apart.
    template <class Digit>
    void split(double* out, std::size_t pitch, const Digit* digits, std::size_t size) const;

    /// high[i] becomes the join of the integers nearest to high[i] and to low[i].
    void join_rounded(double* high, const double* low, std::size_t size) const;
    /// The digits of the nearest integers.
    template <class Digit>
    void round(Digit* out, const double* values, std::size_t size) const;

    /// An integer that is congruent to high * radix + low, and within 2^48 of `low`.
    [[gnu::always_inline]] double join(double high, double low) const noexcept { return reduce(high) * radix_ + low; }

    [[gnu::always_inline]] std::uint32_t digit(double integer) const noexcept {
        const auto rest = static_cast<std::int32_t>(reduce(integer));
        return static_cast<std::uint32_t>(rest) + (p_ & static_cast<std::uint32_t>(rest >> 31));
    }

private:
    /// To at most p/2 + 1 in absolute value.
    [[gnu::always_inline]] double reduce(double integer) const noexcept {
        return integer - nearest_integer(integer * p_inverse_) * real_p_;
    }

    std::size_t count_;
    std::uint32_t p_;
    double real_p_;
    double p_inverse_;
    double radix_;
};

} // namespace nimbers::detail
