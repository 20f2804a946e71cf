#pragma once

// The recursion of recursion.hpp for a size that is known only at run time: a power of two, from 8 up.
//
// Every level costs the same in products with h, but either operand can take them. So one operand is spread
// beforehand, in pieces, which pays for the levels within a piece once and not once for each product of pieces. The
// other takes those of the levels above. Lanes is as blocks.hpp describes.

#include "kernels/isa/recursion.hpp"

namespace nimbers::detail {
namespace {

/// out = a + b, for a nonzero multiple of Step values.
template <size_t Step = 8, class Value>
NIMBERS_INLINE void add_values(Value* out, const Value* a, const Value* b, size_t count) {
    const Value* const end = a + count;
    do {
        NIMBERS_UNROLL
        for (size_t i = 0; i < Step; ++i) out[i] = a[i] ^ b[i];
        out += Step, a += Step, b += Step;
    } while (a != end);
}

template <class Lanes>
class LongTimesH {
    using Value = typename Lanes::Value;

public:
    /// Needs `size` values of scratch. `out` may be `a`.
    NIMBERS_INLINE static void apply(Value* out, const Value* a, size_t size, Value* scratch) {
        if (size == 8) return leaf(out, a);
        if (size == 16) return by_leaves(out, a);
        by_halves(out, a, size, scratch);
    }

private:
    template <class Shorter>
    NIMBERS_INLINE static void step(Value* out, const Value* a, size_t half, Value* sum, Shorter shorter) {
        add_values(sum, a, a + half, half);
        shorter(out, a + half);
        shorter(out + half, sum);
        shorter(out, out);
    }
    [[gnu::noinline]] static void by_halves(Value* out, const Value* a, size_t size, Value* scratch) {
        const size_t half = size / 2;
        step(out, a, half, scratch, [=](Value* to, const Value* x) { apply(to, x, half, scratch + half); });
    }
    [[gnu::noinline]] static void by_leaves(Value* out, const Value* a) {
        Value sum[8];
        step(out, a, 8, sum, leaf);
    }
    [[gnu::noinline]] static void leaf(Value* out, const Value* a) { times_h<8>(Lanes{}, out, a); }
};

/// Products by one factor in each lane. Here a wide product is a pair of values.
template <class Lanes>
class LongProduct {
    using Value = typename Lanes::Value;
    using Part = typename Lanes::Part;
    using PartValue = typename Part::Value;
    static constexpr size_t parts = Lanes::width / Part::width;
    /// Longer pieces would save more products with h, and were measured to lose as much in the cache.
    static constexpr size_t piece = 8, piece_factors = leaf_count(piece);

public:
    explicit LongProduct(size_t size) : size_{size}, room_{(6 * size + 2 * factor_count(size)) * Lanes::width} {}

    /// The block that the next two work on.
    Value* block() { return static_cast<Value*>(room_.data()) + 4 * size_; }

    void take_factor() {
        for (size_t at = 0; at < size_; at += piece) spread_piece(factors() + factor_count(at), block() + at);
    }

    void multiply() {
        const size_t size = size_;
        Value *const wide = static_cast<Value*>(room_.data()), *const x = block();
        product(wide, factors(), x, size, factors() + factor_count(size), wide + 2 * size);
        for (size_t i = 0; i < size; ++i) {
            for (size_t k = 0; k < parts; ++k) write(x + i, k, Part::reduce(load_wide(wide + 2 * i, k)));
        }
    }

private:
    static size_t factor_count(size_t size) { return size / piece * piece_factors; }
    Value* factors() { return block() + size_; }

    NIMBERS_INLINE static typename Part::Wide load_wide(const Value* from, size_t k) {
        return {read<PartValue>(from, k), read<PartValue>(from + 1, k)};
    }

    [[gnu::noinline]] static void spread_piece(Value* __restrict out, const Value* a) {
        spread<piece>(Lanes{}, out, a);
    }

    /// Needs size + factor_count(size) values of scratch at `term`, and 2 size at `low`.
    NIMBERS_INLINE static void product(Value* out, const Value* a, const Value* b, size_t size, Value* term,
                                       Value* low) {
        size == piece ? leaf(out, a, b) : by_halves(out, a, b, size, term, low);
    }

    [[gnu::noinline]] static void by_halves(Value* out, const Value* a, const Value* b, size_t size, Value* term,
                                            Value* low) {
        const size_t half = size / 2, count = factor_count(half);
        Value* const rest = term + half;
        add_values<piece_factors>(rest, a, a + count, count);
        add_values(term, b, b + half, half);
        product(out + size, rest, term, half, rest + count, low);
        LongTimesH<Lanes>::apply(term, b + half, half, rest);
        product(low, a, b, half, rest, low + size);
        product(out, a + count, term, half, rest, low + size);
        for (const Value* const end = low + size; low != end; low += 16, out += 16) {
            NIMBERS_UNROLL
            for (size_t i = 0; i < 16; ++i) {
                const Value both = low[i];
                out[size + i] = out[size + i] ^ both;
                out[i] = out[i] ^ both;
            }
        }
    }

    /// gather, with the three products of its outermost step passing through `out`. They do not fit in the registers,
    /// and left to itself a compiler spills more.
    [[gnu::noinline]] static void leaf(Value* out, const Value* a, const Value* b) {
        NIMBERS_UNROLL
        for (size_t k = 0; k < parts; ++k) {
            leaf_third<0>(out, a, b, k);
            leaf_third<1>(out, a, b, k);
            leaf_third<2>(out, a, b, k);
        }
    }

    template <size_t Third>
    NIMBERS_INLINE static void leaf_third(Value* out, const Value* a, const Value* b, size_t k) {
        constexpr size_t half = piece / 2;
        PartValue y[half];
        typename Part::Wide z[half];
        NIMBERS_UNROLL
        for (size_t i = 0; i < half; ++i) {
            y[i] = read<PartValue>(b + i + (Third == 0 ? 0 : half), k);
            if constexpr (Third == 1) y[i] = y[i] ^ read<PartValue>(b + i, k);
            keep_in_register(y[i]);
        }
        gather<half, parts>(Part{}, z, advance(a + Third * leaf_count(half), k * sizeof(PartValue)), y);
        NIMBERS_UNROLL
        for (size_t i = 0; i < half; ++i) {
            const auto [first, second] = Third == 0 ? z[i] : z[i] ^ load_wide(out + 2 * i, k);
            write(out + 2 * i + (Third == 1 ? piece : 0), k, first);
            write(out + 2 * i + (Third == 1 ? piece : 0) + 1, k, second);
        }
        asm volatile("" ::: "memory");
    }

    size_t size_;
    Scratch<256 * sizeof(Value)> room_;
};

} // namespace
} // namespace nimbers::detail
