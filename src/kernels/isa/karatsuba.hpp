#pragma once

// Karatsuba's method in GF(2)[x], two words at a time. Vector is as in vector_lanes.hpp, with straddle. Each of its
// segments works on a product of its own; if it has several, their pairs of words alternate in memory and sizes are
// even. Wide is the same, or else a longer vector that takes the parts of a short product side by side.

#include "kernels/isa/memory.hpp"

namespace nimbers::detail {
namespace {

template <class Vector, class Wide = Vector>
class Karatsuba {
    using Pair = typename Vector::Value;
    static constexpr size_t pair_bytes = 2 * sizeof(Word), segments = sizeof(Pair) / pair_bytes,
                            wide_segments = sizeof(typename Wide::Value) / pair_bytes;

public:
    NIMBERS_INLINE static void multiply(Word* out, const Word* a, const Word* b, size_t size, Word* scratch) {
        if (size <= longest_carryless_leaf) return leaves[size - 1](out, a, b);
        by_halves(out, a, b, size, scratch);
    }

private:
    /// Words i and i + 1, for an even i.
    NIMBERS_INLINE static Pair load(const Word* a, size_t i) { return Vector::load(a + i * segments); }
    NIMBERS_INLINE static void store(Word* a, size_t i, Pair pair) { Vector::store(a + i * segments, pair); }
    /// The same, with zeros from word `size` on.
    NIMBERS_INLINE static Pair load_within(const Word* a, size_t i, size_t size) {
        if constexpr (segments == 1) {
            if (i + 1 == size) {
                Pair last = Vector::load_limb(a + i), zero{};
                Vector::template interleave<8>(last, zero);
                return last;
            }
        }
        return i < size ? load(a, i) : Pair{};
    }
    NIMBERS_INLINE static Pair folded(Pair a) { return a ^ Vector::straddle(a, a); }

    /// Karatsuba's method on N coefficients, each the low word of a pair or else the high one. Gives 2N - 1 pairs.
    template <size_t N, bool High>
    NIMBERS_INLINE static void convolve(Pair* __restrict out, const Pair* a, const Pair* b) {
        if constexpr (N == 1) {
            out[0] = High ? Vector::multiply_odd(a[0], b[0]) : Vector::multiply_even(a[0], b[0]);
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

    /// The outermost step parts the even words from the odd, so that only it moves words within a pair.
    template <size_t Size>
    [[gnu::noinline]] static void leaf(Word* out, const Word* a, const Word* b) {
        constexpr size_t n = (Size + 1) / 2;
        Pair x[n], y[n], even[2 * n]{}, odd[2 * n]{}, sums[2 * n]{};
        NIMBERS_UNROLL
        for (size_t i = 0; i < n; ++i) x[i] = load_within(a, 2 * i, Size), y[i] = load_within(b, 2 * i, Size);
        convolve<n, false>(even, x, y);
        if constexpr (Size > 1) convolve<Size / 2, true>(odd, x, y);
        NIMBERS_UNROLL
        for (size_t i = 0; i < n; ++i) x[i] = folded(x[i]), y[i] = folded(y[i]);
        convolve<n, false>(sums, x, y);
        Pair last_odd{}, last_middle{};
        NIMBERS_UNROLL
        for (size_t i = 0; i < Size; ++i) {
            const Pair middle = sums[i] ^ even[i] ^ odd[i];
            store(out, 2 * i, even[i] ^ last_odd ^ Vector::straddle(last_middle, middle));
            last_odd = odd[i];
            last_middle = middle;
        }
    }

    /// Several segments meet no odd size, so those leaves are not compiled.
    static constexpr size_t even_up = segments == 1 ? 0 : 1;
    static constexpr void (*leaves[])(Word*, const Word*, const Word*){
        leaf<1 + even_up>, leaf<2>,           leaf<3 + even_up>, leaf<4>,           leaf<5 + even_up>,
        leaf<6>,           leaf<7 + even_up>, leaf<8>,           leaf<9 + even_up>, leaf<10>};
    static_assert(sizeof(leaves) / sizeof(leaves[0]) == longest_carryless_leaf);

    struct Part {
        Word* out;
        const Word *a, *b;
        size_t size;
    };

    /// Longer parts, side by side, would fill the first cache.
    static constexpr size_t longest_abreast = 64;

    /// Takes as many of the parts as Wide has segments. None is longer than the first.
    [[gnu::noinline]] static void multiply_abreast(const Part (&parts)[3]) {
        constexpr size_t room = wide_segments * longest_abreast, count = wide_segments < 3 ? wide_segments : 3;
        alignas(64) Word x[room], y[room], z[2 * room], scratch[wide_segments * carryless_scratch(longest_abreast)];
        const size_t size = parts[0].size;
        for (size_t i = 0; i < size; i += 2) {
            NIMBERS_UNROLL
            for (size_t k = 0; k < wide_segments; ++k) {
                store(x, i * wide_segments + 2 * k, k < count ? load_within(parts[k].a, i, parts[k].size) : Pair{});
                store(y, i * wide_segments + 2 * k, k < count ? load_within(parts[k].b, i, parts[k].size) : Pair{});
            }
        }
        Karatsuba<Wide>::multiply(z, x, y, size, scratch);
        for (size_t k = 0; k < count; ++k) {
            const Part part = parts[k];
            for (size_t i = 0; i < 2 * part.size; i += 2) store(part.out, i, load(z, i * wide_segments + 2 * k));
        }
    }

    /// The lower half is a whole number of pairs, so that each pair is loaded just as it was stored.
    [[gnu::noinline]] static void by_halves(Word* out, const Word* a, const Word* b, size_t size, Word* scratch) {
        const size_t half = (size + 3) / 4 * 2, rest = size - half, step = half * segments;
        const auto add_halves = [=](Word* sum, const Word* x) {
            size_t i = 0;
            for (; i + 2 <= rest; i += 2) store(sum, i, load(x, i) ^ load(x, half + i));
            for (; i < half; i += 2) store(sum, i, load(x, i) ^ load_within(x, half + i, size));
        };
        Word* const middle = scratch;
        add_halves(out, a);
        add_halves(out + step, b);
        // The sums lie where the other products go, so theirs is first.
        const Part parts[] = {
            {middle, out, out + step, half}, {out, a, b, half}, {out + 2 * step, a + step, b + step, rest}};
        size_t done = 0;
        if constexpr (wide_segments > segments) {
            if (half <= longest_abreast) multiply_abreast(parts), done = wide_segments;
        }
        NIMBERS_UNROLL
        for (size_t k = 0; k < 3; ++k) {
            if (k >= done) multiply(parts[k].out, parts[k].a, parts[k].b, parts[k].size, scratch + 2 * step);
        }
        for (size_t i = 0; i < half; i += 2) {
            const Pair shared = load(out, half + i) ^ load(out, 2 * half + i);
            const Pair top = half + i < 2 * rest ? load(out, 3 * half + i) : Pair{};
            store(out, half + i, shared ^ load(out, i) ^ load(middle, i));
            store(out, 2 * half + i, shared ^ top ^ load(middle, half + i));
        }
    }
};

} // namespace
} // namespace nimbers::detail
