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

/// How many products the recursion takes for `size` values.
constexpr size_t leaf_count(size_t size) {
    size_t count = 1;
    for (; size > 1; size /= 2) count *= 3;
    return count;
}

/// The half of a product that needs only one operand: its leaf_count(N) factors, from a0, a0 + a1 and h a1.
template <size_t N, class Base>
NIMBERS_INLINE void spread(const Base& base, typename Base::Value* __restrict out, const typename Base::Value* a) {
    if constexpr (N == 1) {
        out[0] = a[0];
    } else {
        constexpr size_t half = N / 2, third = leaf_count(half);
        typename Base::Value term[half];
        spread<half>(base, out, a);
        for (size_t i = 0; i < half; ++i) term[i] = a[i] ^ a[half + i];
        spread<half>(base, out + third, term);
        times_h<half>(base, term, a + half);
        spread<half>(base, out + 2 * third, term);
    }
}

/// The other half: out = a b, given the factors of `a`, which lie Stride values apart.
template <size_t N, size_t Stride = 1, class Base>
NIMBERS_INLINE void gather(const Base& base, typename Base::Wide* __restrict out, const void* factors,
                           const typename Base::Value* b) {
    using Value = typename Base::Value;
    if constexpr (N == 1) {
        Value factor = read<Value>(factors);
        if constexpr (Stride > 1) keep_in_register(factor);
        out[0] = base.multiply(factor, b[0]);
    } else {
        constexpr size_t half = N / 2, third = leaf_count(half) * Stride * sizeof(Value);
        Value sum[half];
        typename Base::Wide low[half], term[half];
        gather<half, Stride>(base, low, factors, b);
        for (size_t i = 0; i < half; ++i) sum[i] = b[i] ^ b[half + i];
        gather<half, Stride>(base, term, advance(factors, third), sum);
        for (size_t i = 0; i < half; ++i) out[half + i] = low[i] ^ term[i];
        gather<half, Stride>(base, term, advance(factors, 2 * third), b + half);
        for (size_t i = 0; i < half; ++i) out[i] = low[i] ^ term[i];
    }
}

/// out = a b, for N values.
template <size_t N, class Base>
NIMBERS_INLINE void product(const Base& base, typename Base::Wide* __restrict out, const typename Base::Value* a,
                            const typename Base::Value* b) {
    typename Base::Value factors[leaf_count(N)];
    spread<N>(base, factors, a);
    gather<N>(base, out, factors, b);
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

} // namespace
} // namespace nimbers::detail
