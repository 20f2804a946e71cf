#pragma once

// Products in GF(2)[x], two words at a time. Segment is a Vector of vector_lanes.hpp with a single segment.

#include "kernels/isa/karatsuba.hpp"

namespace nimbers::detail {
namespace {

template <class Segment, class Multiplier, size_t LeastByFft>
class Carryless {
    using Pair = typename Segment::Value;

    NIMBERS_INLINE static Pair lows(Pair a, Pair b) {
        Segment::template interleave<8>(a, b);
        return a;
    }
    NIMBERS_INLINE static Pair load(const Word* from) { return Segment::load(from); }

    static void add_multiple(Word* out, const Word* a, size_t size, Word factor) {
        const Pair f = Segment::broadcast(factor);
        Pair last{};
        size_t i = 0;
        for (; i + 2 <= size; i += 2) {
            const Pair x = load(a + i), odd = Segment::multiply_odd(x, f);
            Segment::store(out + i, load(out + i) ^ Segment::multiply_even(x, f) ^ Segment::straddle(last, odd));
            last = odd;
        }
        last = Segment::straddle(last, Pair{});
        if (i == size) return Segment::store_limb(out + i, Segment::load_limb(out + i) ^ last);
        Segment::store(out + i, load(out + i) ^ last ^ Segment::multiply_even(Segment::load_limb(a + i), f));
    }

    static void square(Word* out, const Word* a, size_t size) {
        for (size_t i = 0; i < size; ++i) {
            const Pair x = Segment::load_limb(a + i);
            Segment::store(out + 2 * i, Segment::multiply_even(x, x));
        }
    }

    static void transform(Word* a, Word* b, size_t size, const Word (&matrix)[2][2]) {
        const Pair m[2][2] = {{Segment::broadcast(matrix[0][0]), Segment::broadcast(matrix[0][1])},
                              {Segment::broadcast(matrix[1][0]), Segment::broadcast(matrix[1][1])}};
        Word* const rows[] = {a, b};
        Pair last[2]{};
        for (size_t i = 0; i < size; i += 2) {
            const Pair x = load(a + i), y = load(b + i);
            for (size_t r = 0; r < 2; ++r) {
                const Pair even = Segment::multiply_even(x, m[r][0]) ^ Segment::multiply_even(y, m[r][1]);
                const Pair odd = Segment::multiply_odd(x, m[r][0]) ^ Segment::multiply_odd(y, m[r][1]);
                Segment::store(rows[r] + i, even ^ Segment::straddle(last[r], odd));
                last[r] = odd;
            }
        }
    }

    static void multiply_one_word(Word* out, const Word* a, const Word* b, size_t count, const ShortModulus& f) {
        const Pair reciprocal = Segment::broadcast(f.reciprocal[0]), tail = Segment::broadcast(f.tail[0]);
        const unsigned shift = f.shift;
        for (size_t i = 0; i < count; ++i) {
            const Pair product = Segment::multiply_even(Segment::from_limb(a[i] << shift), Segment::load_limb(b + i));
            const Pair quotient = product ^ Segment::multiply_odd(product, reciprocal);
            out[i] = Segment::limb(product ^ Segment::multiply_odd(quotient, tail)) >> shift;
        }
    }

    NIMBERS_INLINE static Pair cross(Pair a, Pair b) {
        b = Segment::straddle(b, b);
        return Segment::multiply_even(a, b) ^ Segment::multiply_odd(a, b);
    }
    NIMBERS_INLINE static Pair low_half(Pair a, Pair b) {
        return Segment::multiply_even(a, b) ^ Segment::straddle(Pair{}, cross(a, b));
    }
    NIMBERS_INLINE static Pair high_half(Pair a, Pair b) {
        return Segment::multiply_odd(a, b) ^ Segment::straddle(cross(a, b), Pair{});
    }

    static void multiply_two_words(Word* out, const Word* a, const Word* b, size_t count, const ShortModulus& f) {
        const Pair reciprocal = load(f.reciprocal), tail = load(f.tail);
        const unsigned shift = f.shift % 64;
        for (size_t i = 0; i < count; ++i) {
            const DoubleWord shifted = read<DoubleWord>(a, i) << shift;
            const Pair x = lows(Segment::from_limb(static_cast<Word>(shifted)),
                                Segment::from_limb(static_cast<Word>(shifted >> 64)));
            const Pair y = load(b + 2 * i), high = high_half(x, y);
            const Pair rest = low_half(x, y) ^ low_half(high ^ high_half(high, reciprocal), tail);
            write(out, i, read<DoubleWord>(&rest) >> shift);
        }
    }

public:
    static constexpr CarrylessKernel kernel{[](Word* out, const Word* a, const Word* b, size_t size, Word* scratch) {
                                                Karatsuba<Segment, Multiplier>::multiply(out, a, b, size, scratch);
                                            },
                                            LeastByFft,
                                            add_multiple,
                                            square,
                                            transform,
                                            {multiply_one_word, multiply_two_words}};
};

} // namespace
} // namespace nimbers::detail
