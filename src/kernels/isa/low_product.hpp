#pragma once

// The low half of a product in GF(2)[x], as the schoolbook takes it on digits of four words. Two digits multiply by
// Karatsuba's method, and its nine products are summed over a whole column before they are put together.
// Vector and Segment are as in vector_lanes.hpp, with table(pair), which puts a pair of words in each segment.

#include "kernels/isa/memory.hpp"

namespace nimbers::detail {
namespace {

template <class Vector, class Segment>
class LowProduct {
    using Value = typename Vector::Value;
    using Pair = typename Segment::Value;
    /// Each segment of a vector sums a column of its own.
    static constexpr size_t columns = sizeof(Value) / sizeof(Pair); // NOLINT(bugprone-sizeof-expression): it may be 1.

    /// Writes six pairs, `stride` words apart: the digit's two and their sum, each followed by the sum of its words.
    NIMBERS_INLINE static void spread_digit(Word* out, size_t stride, const Word* digit) {
        const Pair low = Segment::load(digit), high = Segment::load(digit + 2);
        const Pair low_sum = low ^ Segment::straddle(low, low), high_sum = high ^ Segment::straddle(high, high);
        const auto put = [&](auto... pairs) { ((Segment::store(out, pairs), out += stride), ...); };
        put(low, low_sum, high, high_sum, low ^ high, low_sum ^ high_sum);
    }

    /// A sum of products of pairs: of their first words, their second words, and the sums of their words.
    template <class T>
    struct Sum {
        T even, odd, both;
        NIMBERS_INLINE Sum operator^(const Sum& other) const {
            return {even ^ other.even, odd ^ other.odd, both ^ other.both};
        }
    };

    NIMBERS_INLINE static void add_term(Sum<Value>& sum, const Word* x, size_t stride, const Word* y) {
        Value a = Vector::load(x), b = Vector::table(y);
        keep_in_register(a), keep_in_register(b);
        sum = sum ^ Sum<Value>{Vector::multiply_even(a, b), Vector::multiply_odd(a, b),
                               Vector::multiply_even(Vector::load(x + stride), Vector::table(y + 2))};
    }

    NIMBERS_INLINE static Sum<Pair> column(const Sum<Value>& sum, size_t k) {
        return {read<Pair>(&sum.even, k), read<Pair>(&sum.odd, k), read<Pair>(&sum.both, k)};
    }

public:
    static void add(Word* out, const Word* a, const Word* b, size_t size) {
        // The spread digits of `a` lie in six rows, between zeros.
        const size_t digits = size / 4, margin = 2 * (columns - 1), stride = 2 * digits + margin;
        Scratch<4096> scratch{6 * stride + margin + 12 * digits};
        Word *const x = scratch.words() + margin, *const y = x + 6 * stride;
        for (size_t row = 0; row <= 6; ++row) std::memset(x + row * stride - margin, 0, margin * sizeof(Word));
        for (size_t i = 0; i < digits; ++i) {
            spread_digit(x + 2 * i, stride, a + 4 * i);
            spread_digit(y + 12 * i, 2, b + 4 * i);
        }

        Pair last_odd{}, last_middle{};
        const auto emit = [&](const Sum<Pair>& sum) {
            const Pair middle = sum.both ^ sum.even ^ sum.odd;
            Segment::store(out, Segment::load(out) ^ sum.even ^ last_odd ^ Segment::straddle(last_middle, middle));
            out += 2, last_odd = sum.odd, last_middle = middle;
        };
        Sum<Pair> carry{};
        for (size_t first = 0; first < digits; first += columns) {
            const size_t count = lesser(columns, digits - first);
            Sum<Value> lows{}, highs{}, sums{};
            const Word* from = x + 2 * first;
            for (const Word* by = y; by != y + 12 * (first + count); by += 12, from -= 2) {
                add_term(lows, from, stride, by);
                add_term(highs, from + 2 * stride, stride, by + 4);
                add_term(sums, from + 4 * stride, stride, by + 8);
            }
            sums = sums ^ lows ^ highs;
            for (size_t k = 0; k < count; ++k) {
                emit(column(lows, k) ^ carry);
                emit(column(sums, k));
                carry = column(highs, k);
            }
        }
    }
};

} // namespace
} // namespace nimbers::detail
