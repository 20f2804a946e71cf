#pragma once

// Any power of the Frobenius map of a StepRing, in linear time.
//
// With m half the degree, an element is a sum of y^j for j below m, with coefficients in GF(p^2). Raising to the
// power e = p^steps conjugates those if steps is odd, and sends y^j to w^floor(je / m) y^(je mod m).

#include "kernels/digits/step_ring.hpp"
#include "kernels/scratch.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace nimbers::detail {

template <class Digit>
class StepFrobenius {
public:
    StepFrobenius(const StepRing& ring, std::size_t degree, std::size_t steps) noexcept
        : ring_{&ring}, half_{degree / 2}, conjugates_{steps % 2 != 0} {
        // The order of y divides m (p^2 - 1), and p^(2h) = 1 + (p^2 - 1)(1 + p^2 + ... + p^(2h - 2)).
        const Word p = ring.modulus.p();
        Word series = 0;
        for (Word h = steps / 2, ratio = p * p, run = 1; h != 0; h /= 2, run *= 1 + ratio, ratio *= ratio) {
            if (h % 2 != 0) series = series * ratio + run;
        }
        const DoubleWord exponent = (1 + DoubleWord{p * p - 1} * (series & (half_ - 1))) * (conjugates_ ? p : 1);
        shift_ = static_cast<std::size_t>(exponent) & (half_ - 1);

        Pair power{0, 1};
        for (DoubleWord rest = half_ == 1 ? 0 : exponent >> std::countr_zero(half_); rest != 0; rest /= 2) {
            if (rest % 2 != 0) factor_ = product(factor_, power);
            power = product(power, power);
        }
    }

    void apply(Digit* out, const Digit* a, std::size_t count) const {
        const std::size_t degree = 2 * half_;
        const std::size_t batch = std::min(count, std::max<std::size_t>(512 / degree, 1));
        if (batch == 0) return;
        DigitScratch<Digit> scratch{2 * batch * degree};
        Digit* const factors = scratch.data();
        Digit* const pairs = factors + batch * degree;
        make_factors(factors, pairs);
        for (std::size_t k = 1; k < batch; ++k) std::copy_n(factors, degree, factors + k * degree);

        for (std::size_t done = 0; done < count; done += batch) {
            const std::size_t size = std::min(batch, count - done) * degree;
            gather(pairs, a + done * degree, size);
            ring_->multiply(2, pairs, pairs, factors, size / 2);
            scatter(out + done * degree, pairs, size);
        }
    }

private:
    using Pair = std::array<Digit, 2>;

    Pair product(const Pair& a, const Pair& b) const noexcept {
        const DigitModulus& modulus = ring_->modulus;
        const Word top = modulus.multiply(a[1], b[1]);
        const auto digit = [&](Word middle, Word part_of_w_squared) {
            return static_cast<Digit>(modulus.reduce(middle + top * part_of_w_squared));
        };
        return {digit(modulus.multiply(a[0], b[0]), ring_->w_squared.low),
                digit(modulus.reduce(Word{a[0]} * b[1] + modulus.multiply(a[1], b[0])), ring_->w_squared.high)};
    }

    /// The pairs w^floor(je / m), doubling their number at each round. `spare` has room for as many.
    void make_factors(Digit* factors, Digit* spare) const {
        const std::size_t half = half_;
        const std::size_t shift = shift_;
        factors[0] = 1;
        factors[1] = 0;
        Pair factor = factor_;
        for (std::size_t known = 1; known < half; known *= 2) {
            const std::array<Pair, 2> by_carry{factor, product(factor, {0, 1})};
            const std::size_t place = known * shift & (half - 1);
            const auto after = [&](std::size_t j) -> const Pair& {
                return by_carry[place + (j * shift & (half - 1)) >= half ? 1 : 0];
            };
            for (std::size_t j = 0; j < known; ++j) std::copy_n(after(j).data(), 2, spare + 2 * j);
            ring_->multiply(2, factors + 2 * known, factors, spare, known);
            factor = product(factor, after(known));
        }
    }

    /// Lists the coefficients as pairs. The conjugate of w is 2a - w.
    void gather(Digit* pairs, const Digit* a, std::size_t size) const {
        const std::size_t half = half_;
        const DigitModulus modulus = ring_->modulus;
        const Word trace_of_w = ring_->w_squared.high;
        const bool conjugates = conjugates_;
        for (std::size_t at = 0; at < size; at += 2 * half) {
            for (std::size_t j = 0; j < half; ++j) {
                const Digit low = a[at + j];
                const Digit high = a[at + half + j];
                pairs[at + 2 * j] = conjugates ? static_cast<Digit>(modulus.reduce(low + trace_of_w * high)) : low;
                pairs[at + 2 * j + 1] = conjugates ? modulus.subtract(Digit{0}, high) : high;
            }
        }
    }

    void scatter(Digit* out, const Digit* pairs, std::size_t size) const {
        const std::size_t half = half_;
        const std::size_t shift = shift_;
        for (std::size_t at = 0; at < size; at += 2 * half) {
            for (std::size_t j = 0; j < half; ++j) {
                const std::size_t place = at + (j * shift & (half - 1));
                out[place] = pairs[at + 2 * j];
                out[place + half] = pairs[at + 2 * j + 1];
            }
        }
    }

    const StepRing* ring_;
    std::size_t half_;
    bool conjugates_;
    // y^e = factor * y^shift.
    Pair factor_{1, 0};
    std::size_t shift_ = 0;
};

} // namespace nimbers::detail
