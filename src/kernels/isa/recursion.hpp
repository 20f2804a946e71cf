#pragma once

// Conway's recursion, written once for every kind of lane. With x the step of a level and x^2 = x + h below it,
//
//     (a0 + a1 x)(b0 + b1 x) = a0 b0 + (h a1) b1 + ((a0 + a1)(b0 + b1) + a0 b0) x
//     h x (a0 + a1 x)        = h (h a1) + h (a0 + a1) x,      and h x is the h of the next level.
//
// It bottoms out in a Base: a field in which any number of independent elements lie side by side in a Value.
//
//     Value, Wide          an element in each lane, and a product that may be unreduced; both add by ^
//     multiply(a, b)       a Wide
//     times_h(a)           a Value
//
// Since h meets only operands, a result is a plain sum of Wide products, and is reduced once at the very end.

#include "kernels/isa/memory.hpp"

namespace nimbers::detail {
namespace {

/// out = h a, for N values; `out` may be `a`.
template <size_t N, class Base>
NIMBERS_INLINE void times_h(const Base& base, typename Base::Value* out, const typename Base::Value* a) {
    if constexpr (N == 1) {
        out[0] = base.times_h(a[0]);
    } else {
        constexpr size_t half = N / 2;
        typename Base::Value sum[half];
        for (size_t i = 0; i < half; ++i) sum[i] = a[i] ^ a[half + i];
        times_h<half>(base, out, a + half);
        times_h<half>(base, out, out);
        times_h<half>(base, out + half, sum);
    }
}

/// out = a b, for N values.
template <size_t N, class Base>
NIMBERS_INLINE void product(const Base& base, typename Base::Wide* __restrict out, const typename Base::Value* a,
                            const typename Base::Value* b) {
    if constexpr (N == 1) {
        out[0] = base.multiply(a[0], b[0]);
    } else {
        constexpr size_t half = N / 2;
        typename Base::Value left[half], right[half];
        typename Base::Wide low[half], high[half], sums[half];
        product<half>(base, low, a, b);
        for (size_t i = 0; i < half; ++i) {
            left[i] = a[i] ^ a[half + i];
            right[i] = b[i] ^ b[half + i];
        }
        product<half>(base, sums, left, right);
        for (size_t i = 0; i < half; ++i) out[half + i] = low[i] ^ sums[i];
        times_h<half>(base, left, a + half);
        product<half>(base, high, left, b + half);
        for (size_t i = 0; i < half; ++i) out[i] = low[i] ^ high[i];
    }
}

/// (a0 + a1 x)^2 = a0^2 + h a1^2 + a1^2 x. So this turns the squares of N values into the square of the whole;
/// with Undo it does the opposite.
template <size_t N, bool Undo, class Base>
NIMBERS_INLINE void join_squares(const Base& base, typename Base::Value* a) {
    if constexpr (N > 1) {
        constexpr size_t half = N / 2;
        if constexpr (!Undo) join_squares<half, Undo>(base, a + half);
        if constexpr (!Undo) join_squares<half, Undo>(base, a);
        typename Base::Value term[half];
        times_h<half>(base, term, a + half);
        for (size_t i = 0; i < half; ++i) a[i] = a[i] ^ term[i];
        if constexpr (Undo) join_squares<half, Undo>(base, a + half);
        if constexpr (Undo) join_squares<half, Undo>(base, a);
    }
}

/// The same recursion for a size that is known only at run time: a power of two, from 8 up.
template <class Base>
struct Recursion {
    using Value = typename Base::Value;
    using Wide = typename Base::Wide;

    Base base;

    /// Needs `size` values of scratch. `out` may be `a`.
    NIMBERS_INLINE void times_h(Value* out, const Value* a, size_t size, Value* scratch) const {
        if (size == 8) return leaf_times_h(out, a);
        if (size == 16) return times_h_by_leaves(out, a);
        long_times_h(out, a, size, scratch);
    }

    /// Needs 2 * size values and `size` wide products of scratch.
    [[gnu::noinline]] void product(Wide* out, const Value* a, const Value* b, size_t size, Value* scratch,
                                   Wide* wide_scratch) const {
        if (size == 8) return leaf_product(out, a, b);
        const size_t half = size / 2;
        Value* const left = scratch;
        Value* const right = scratch + half;
        Wide* const low = wide_scratch;
        for (size_t i = 0; i < half; ++i) {
            left[i] = a[i] ^ a[half + i];
            right[i] = b[i] ^ b[half + i];
        }
        product(out + half, left, right, half, scratch + size, wide_scratch);
        times_h(left, a + half, half, right);
        product(out, left, b + half, half, scratch + size, wide_scratch);
        product(low, a, b, half, scratch, wide_scratch + half);
        for (size_t i = 0; i < half; ++i) {
            const Wide term = low[i];
            out[i] = out[i] ^ term;
            out[half + i] = out[half + i] ^ term;
        }
    }

private:
    template <class Shorter>
    NIMBERS_INLINE void times_h_step(Value* out, const Value* a, size_t half, Value* sum, Shorter shorter) const {
        for (size_t i = 0; i < half; ++i) sum[i] = a[i] ^ a[half + i];
        shorter(out, a + half);
        shorter(out + half, sum);
        shorter(out, out);
    }
    [[gnu::noinline]] void long_times_h(Value* out, const Value* a, size_t size, Value* scratch) const {
        const size_t half = size / 2;
        times_h_step(out, a, half, scratch,
                     [=, this](Value* to, const Value* x) { times_h(to, x, half, scratch + half); });
    }
    [[gnu::noinline]] void times_h_by_leaves(Value* out, const Value* a) const {
        Value sum[8];
        times_h_step(out, a, 8, sum, [this](Value* to, const Value* x) { leaf_times_h(to, x); });
    }
    [[gnu::noinline]] void leaf_times_h(Value* out, const Value* a) const { detail::times_h<8>(Base{base}, out, a); }
    [[gnu::noinline]] void leaf_product(Wide* __restrict out, const Value* a, const Value* b) const {
        detail::product<8>(Base{base}, out, a, b);
    }
};

} // namespace
} // namespace nimbers::detail
