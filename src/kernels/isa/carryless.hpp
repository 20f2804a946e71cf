#pragma once

// Products in GF(2)[x], two words at a time. Segment is a Vector of vector_lanes.hpp with a single segment.

#include "kernels/isa/memory.hpp"

namespace nimbers::detail {
namespace {

template <class Segment, size_t LeastByFft>
class Carryless {
    using Pair = typename Segment::Value;

    NIMBERS_INLINE static Pair lows(Pair a, Pair b) {
        Segment::template interleave<8>(a, b);
        return a;
    }
    NIMBERS_INLINE static Pair load(const Word* from) { return Segment::load(from); }
    NIMBERS_INLINE static Pair load_last(const Word* from) { return lows(Segment::load_limb(from), Pair{}); }
    NIMBERS_INLINE static Pair folded(Pair a) { return a ^ Segment::straddle(a, a); }

    /// Karatsuba's method on N coefficients, each the low word of a pair or else the high one. Gives 2N - 1 pairs.
    template <size_t N, bool High>
    NIMBERS_INLINE static void convolve(Pair* __restrict out, const Pair* a, const Pair* b) {
        if constexpr (N == 1) {
            out[0] = High ? Segment::multiply_odd(a[0], b[0]) : Segment::multiply_even(a[0], b[0]);
        } else {
            constexpr size_t half = (N + 1) / 2, rest = N - half;
            Pair a_sum[half], b_sum[half], middle[2 * half - 1];
            NIMBERS_UNROLL
            for (size_t i = 0; i < half; ++i) {
                a_sum[i] = i < rest ? a[i] ^ a[half + i] : a[i];
                b_sum[i] = i < rest ? b[i] ^ b[half + i] : b[i];
            }
            convolve<half, High>(middle, a_sum, b_sum);
            convolve<half, High>(out, a, b);
            convolve<rest, High>(out + 2 * half, a + half, b + half);
            out[2 * half - 1] = Pair{};
            NIMBERS_UNROLL
            for (size_t i = 0; i < 2 * half - 1; ++i) {
                middle[i] = middle[i] ^ out[i] ^ (i < 2 * rest - 1 ? out[2 * half + i] : Pair{});
            }
            NIMBERS_UNROLL
            for (size_t i = 0; i < 2 * half - 1; ++i) out[half + i] = out[half + i] ^ middle[i];
        }
    }

    /// The outermost step of Karatsuba's method parts the even words from the odd, so that only it moves words
    /// within a pair.
    template <size_t Size>
    [[gnu::noinline]] static void leaf(Word* out, const Word* a, const Word* b) {
        constexpr size_t n = (Size + 1) / 2;
        Pair x[n], y[n], even[2 * n]{}, odd[2 * n]{}, sums[2 * n]{};
        NIMBERS_UNROLL
        for (size_t i = 0; i < n; ++i) {
            x[i] = i < Size / 2 ? load(a + 2 * i) : load_last(a + 2 * i);
            y[i] = i < Size / 2 ? load(b + 2 * i) : load_last(b + 2 * i);
        }
        convolve<n, false>(even, x, y);
        if constexpr (Size > 1) convolve<Size / 2, true>(odd, x, y);
        NIMBERS_UNROLL
        for (size_t i = 0; i < n; ++i) x[i] = folded(x[i]), y[i] = folded(y[i]);
        convolve<n, false>(sums, x, y);
        Pair last_odd{}, last_middle{};
        NIMBERS_UNROLL
        for (size_t i = 0; i < Size; ++i) {
            const Pair middle = sums[i] ^ even[i] ^ odd[i];
            Segment::store(out + 2 * i, even[i] ^ last_odd ^ Segment::straddle(last_middle, middle));
            last_odd = odd[i];
            last_middle = middle;
        }
    }

    static constexpr void (*leaves[])(Word*, const Word*, const Word*){leaf<1>, leaf<2>, leaf<3>, leaf<4>, leaf<5>,
                                                                       leaf<6>, leaf<7>, leaf<8>, leaf<9>, leaf<10>};
    static_assert(sizeof(leaves) / sizeof(leaves[0]) == longest_carryless_leaf);

    NIMBERS_INLINE static void multiply(Word* out, const Word* a, const Word* b, size_t size, Word* scratch) {
        if (size <= longest_carryless_leaf) return leaves[size - 1](out, a, b);
        karatsuba(out, a, b, size, scratch);
    }

    /// The lower half is a whole number of pairs, so that each pair is loaded just as it was stored.
    [[gnu::noinline]] static void karatsuba(Word* out, const Word* a, const Word* b, size_t size, Word* scratch) {
        const size_t half = (size + 3) / 4 * 2, rest = size - half;
        const auto add_halves = [=](Word* sum, const Word* x) {
            size_t i = 0;
            for (; i + 2 <= rest; i += 2) Segment::store(sum + i, load(x + i) ^ load(x + half + i));
            for (; i < half; i += 2)
                Segment::store(sum + i, load(x + i) ^ (i < rest ? load_last(x + half + i) : Pair{}));
        };
        Word* const middle = scratch;
        add_halves(out, a);
        add_halves(out + half, b);
        scratch += 2 * half;
        multiply(middle, out, out + half, half, scratch);
        multiply(out, a, b, half, scratch);
        multiply(out + 2 * half, a + half, b + half, rest, scratch);
        for (size_t i = 0; i < half; i += 2) {
            const Pair shared = load(out + half + i) ^ load(out + 2 * half + i);
            const Pair top = half + i < 2 * rest ? load(out + 3 * half + i) : Pair{};
            Segment::store(out + half + i, shared ^ load(out + i) ^ load(middle + i));
            Segment::store(out + 2 * half + i, shared ^ top ^ load(middle + half + i));
        }
    }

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
    static constexpr CarrylessKernel kernel{
        [](Word* out, const Word* a, const Word* b, size_t size, Word* scratch) { multiply(out, a, b, size, scratch); },
        LeastByFft,
        add_multiple,
        square,
        transform,
        {multiply_one_word, multiply_two_words}};
};

} // namespace
} // namespace nimbers::detail
