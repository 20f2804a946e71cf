#pragma once

// Digits as integers in floating point, where vectors multiply fastest. Every step is exact.

#include "kernels/digits/digit_modulus.hpp"

#include <cmath>

namespace nimbers::detail {

/// Adding this and taking it away rounds any x with |x| up to 2^51: the sum has no bits left for a fraction.
inline constexpr double rounding_shift = 0x1.8p52;

[[gnu::always_inline]] inline double nearest_integer(double x) noexcept {
    return (x + rounding_shift) - rounding_shift;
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
                                                       : std::ceil(std::cbrt(real_p_))},
          radix_inverse_{1 / radix_} {}

    std::size_t count() const noexcept { return count_; }
    /// No piece is larger in absolute value.
    double largest() const noexcept { return radix_ / 2 + 1; }

    /// Writes the pieces of `size` digits, lowest first, to arrays that start `pitch` apart.
    template <class Digit>
    void split(double* out, std::size_t pitch, const Digit* digits, std::size_t size) const;

    /// high[i] becomes the join of the integers nearest to high[i] and to low[i].
    void join_rounded(double* high, const double* low, std::size_t size) const;
    /// The digits of the nearest integers.
    template <class Digit>
    void round(Digit* out, const double* values, std::size_t size) const;

    // The rest is for one number, or for one in each lane of a vector, which is why all goes by reference.

    /// Leaves the lowest piece in `low`, and the rest in `high`.
    template <class Reals>
    [[gnu::always_inline]] void split_once(Reals& low, Reals& high) const noexcept {
        high = (low * radix_inverse_ + rounding_shift) - rounding_shift;
        low -= high * radix_;
    }

    /// Takes `high` to an integer that is congruent to high * radix + low, and within 2^48 of `low`.
    template <class Reals>
    [[gnu::always_inline]] void join(Reals& high, const Reals& low) const noexcept {
        reduce(high);
        high = high * radix_ + low;
    }

    /// To at most p/2 + 1 in absolute value.
    template <class Reals>
    [[gnu::always_inline]] void reduce(Reals& integer) const noexcept {
        integer -= ((integer * p_inverse_ + rounding_shift) - rounding_shift) * real_p_;
    }

    /// From a digit to the residue between -p/2 and p/2, in two's complement, and back from a reduced integer.
    template <class Unsigned>
    [[gnu::always_inline]] void balance(Unsigned& digit) const noexcept {
        digit -= p_ & -((p_ / 2 - digit) >> 31);
    }
    template <class Unsigned>
    [[gnu::always_inline]] void unbalance(Unsigned& residue) const noexcept {
        residue += p_ & -(residue >> 31);
    }

private:
    std::size_t count_;
    std::uint32_t p_;
    double real_p_;
    double p_inverse_;
    double radix_;
    double radix_inverse_;
};

} // namespace nimbers::detail
