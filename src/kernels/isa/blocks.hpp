#pragma once

// Products of blocks in the working form: one block to a lane, with Conway's recursion running on all lanes at once.
//
// Lanes is a Base of recursion.hpp for GF(2^64) that also has
//
//     width                         how many lanes
//     Part                          the Lanes that multiply and reduce: these same, or narrower ones
//     reduce(wide)                  a Value
//     load(from), store(to, a)      `width` consecutive limbs
//     broadcast(limb)
//     swap_pairs(a, b)              transposes each square of two limbs of a and two of b
//     load_tile(out, rows, i)       out[j] gets limb i + j of each row, for j below 4; store_tile undoes it
//
// and Limb is the same with one lane, and limb(a) to read it.

#include "kernels/isa/long_recursion.hpp"
#include "kernels/isa/splitting.hpp"

namespace nimbers::detail {
namespace {

/// The blocks that the lanes work on. Spare lanes repeat the last block, and so store the same result again.
template <class Lanes, class Pointer>
struct Rows {
    Pointer starts[Lanes::width];

    Rows(Pointer first, size_t stride, size_t count) {
        for (size_t i = 0; i < Lanes::width; ++i) starts[i] = first + lesser(i, count - 1) * stride;
    }
    void load(typename Lanes::Value* out, size_t size) const {
        for (size_t i = 0; i < size; i += 4) Lanes::load_tile(out + i, starts, i);
    }
    void store(const typename Lanes::Value* values, size_t size) const {
        for (size_t i = 0; i < size; i += 4) Lanes::store_tile(starts, i, values + i);
    }
};

/// Blocks of two limbs. `count` is a multiple of the width.
template <class Lanes>
[[gnu::noinline]] void multiply_pairs(Word* out, const Word* a, const Word* b, size_t b_stride, size_t count) {
    using Value = typename Lanes::Value;
    for (size_t i = 0; i < 2 * count; i += 2 * Lanes::width) {
        Value x[] = {Lanes::load(a + i), Lanes::load(a + i + Lanes::width)};
        Value y[] = {Lanes::broadcast(b[0]), Lanes::broadcast(b[1])};
        Lanes::swap_pairs(x[0], x[1]);
        if (b_stride != 0) {
            y[0] = Lanes::load(b + i);
            y[1] = Lanes::load(b + i + Lanes::width);
            Lanes::swap_pairs(y[0], y[1]);
        }
        typename Lanes::Wide wide[2];
        product<2>(Lanes{}, wide, x, y);
        Value low = Lanes::reduce(wide[0]), high = Lanes::reduce(wide[1]);
        Lanes::swap_pairs(low, high);
        Lanes::store(out + i, low);
        Lanes::store(out + i + Lanes::width, high);
    }
}

/// A size that is known when compiling, so that loops over it unroll and offsets fold.
template <size_t Size>
struct FixedSize {
    constexpr operator size_t() const { return Size; }
};

/// Blocks of four limbs, `width` at a time.
template <class Lanes>
[[gnu::noinline]] void multiply_fours(Word* out, const Word* a, const Word* b, size_t b_stride, size_t count) {
    for (size_t k = 0; k < count; k += Lanes::width) {
        typename Lanes::Value x[4], y[4];
        typename Lanes::Wide wide[4];
        Rows<Lanes, const Word*>{a + 4 * k, 4, count - k}.load(x, 4);
        Rows<Lanes, const Word*>{b + k * b_stride, b_stride, count - k}.load(y, 4);
        product<4>(Lanes{}, wide, x, y);
        for (size_t i = 0; i < 4; ++i) x[i] = Lanes::reduce(wide[i]);
        Rows<Lanes, Word*>{out + 4 * k, 4, count - k}.store(x, 4);
    }
}

/// Longer blocks.
template <class Lanes>
[[gnu::noinline]] void multiply_in_lanes(Word* out, const Word* a, const Word* b, size_t b_stride, size_t size,
                                         size_t count) {
    LongProduct<Lanes> product{size};
    for (size_t k = 0; k < count; k += Lanes::width) {
        if (k == 0 || b_stride != 0) {
            Rows<Lanes, const Word*>{b + k * b_stride, b_stride, count - k}.load(product.block(), size);
            product.take_factor();
        }
        Rows<Lanes, const Word*>{a + k * size, size, count - k}.load(product.block(), size);
        product.multiply();
        Rows<Lanes, Word*>{out + k * size, size, count - k}.store(product.block(), size);
    }
}

template <class Lanes, class Size>
[[gnu::noinline]] void times_h_in_lanes(Word* a, Size size, size_t count) {
    using Value = typename Lanes::Value;
    Scratch<64 * sizeof(Value)> scratch{2 * size * sizeof(Value) / sizeof(Word)};
    auto* const x = static_cast<Value*>(scratch.data());
    for (size_t k = 0; k < count; k += Lanes::width) {
        const Rows<Lanes, Word*> rows{a + k * size, size, count - k};
        rows.load(x, size);
        if (size == 4) {
            times_h<4>(Lanes{}, x, x);
        } else {
            LongTimesH<Lanes>::apply(x, x, size, x + size);
        }
        rows.store(x, size);
    }
}

template <class Limb, size_t Size>
NIMBERS_INLINE void multiply_one_short(Word* out, const Word* a, const Word* b) {
    typename Limb::Value x[Size], y[Size];
    typename Limb::Wide wide[Size];
    for (size_t i = 0; i < Size; ++i) {
        x[i] = Limb::load(a + i);
        y[i] = Limb::load(b + i);
    }
    product<Size>(Limb{}, wide, x, y);
    for (size_t i = 0; i < Size; ++i) Limb::store(out + i, Limb::reduce(wide[i]));
}

/// Short blocks, one at a time.
template <class Limb, size_t Size>
[[gnu::noinline]] void multiply_short(Word* out, const Word* a, const Word* b, size_t b_stride, size_t count) {
    for (size_t k = 0; k < count; ++k) multiply_one_short<Limb, Size>(out + k * Size, a + k * Size, b + k * b_stride);
}

template <class Limb, class Basis>
[[gnu::flatten]] void multiply_512(Word* out, const Word* a, const Word* b) {
    alignas(64) Word x[8], y[8], z[8];
    Basis::to_working(x, a, 8);
    Basis::to_working(y, b, 8);
    // Loading the limbs is quicker than shuffling them out of the vectors that were just stored.
    asm("" : "+m"(x), "+m"(y));
    multiply_one_short<Limb, 8>(z, x, y);
    Basis::to_labels(out, z, 8);
}

/// Applies step(values) to each short block, in place.
template <class Limb, size_t Size, class Step>
[[gnu::noinline]] void transform_short(Word* a, size_t count, Step step) {
    for (Word* block = a; block != a + Size * count; block += Size) {
        typename Limb::Value x[Size];
        for (size_t i = 0; i < Size; ++i) x[i] = Limb::load(block + i);
        step(x);
        for (size_t i = 0; i < Size; ++i) Limb::store(block + i, x[i]);
    }
}

template <class Limb, size_t Size>
void times_h_short(Word* a, size_t count) {
    transform_short<Limb, Size>(a, count, [](auto* x) { times_h<Size>(Limb{}, x, x); });
}

template <class Limb, bool Undo, size_t Size = longest_joined_square>
void join_short_squares(Word* a, size_t size, size_t count) {
    if constexpr (Size > 1) {
        if (size < Size) return join_short_squares<Limb, Undo, Size / 2>(a, size, count);
        transform_short<Limb, Size>(a, count, [](auto* x) { join_squares<Size, Undo>(Limb{}, x); });
    }
}

template <class Isa>
class Blocks {
    using Lanes = typename Isa::Lanes;
    using Limb = typename Isa::Limb;
    /// Products of the shortest blocks are mostly carry-less products, so longer vectors would only be taken apart.
    using Part = typename Lanes::Part;

public:
    [[gnu::noinline]] static void times_h(Word* a, size_t size, size_t count) {
        if (size == 1) return times_h_short<Limb, 1>(a, count);
        if (size == 2) return times_h_short<Limb, 2>(a, count);
        if (const size_t done = in_lanes(size, count); done != 0) {
            size == 4 ? times_h_in_lanes<Lanes>(a, FixedSize<4>{}, done) : times_h_in_lanes<Lanes>(a, size, done);
            a += done * size;
            count -= done;
        }
        if (count == 0) return;
        if (size == 4) return times_h_short<Limb, 4>(a, count);
        if (size == 8) return times_h_short<Limb, 8>(a, count);
        split_times_h(a, size, count);
    }

    [[gnu::noinline]] static void multiply(Word* out, const Word* a, const Word* b, size_t b_stride, size_t size,
                                           size_t count) {
        if (const size_t done = in_lanes(size, count); done != 0) {
            if (size == 2) multiply_pairs<Part>(out, a, b, b_stride, done);
            if (size == 4) multiply_fours<Part>(out, a, b, b_stride, done);
            if (size > 4) multiply_in_lanes<Lanes>(out, a, b, b_stride, size, done);
            out += done * size;
            a += done * size;
            b += done * b_stride;
            count -= done;
        }
        if (count == 0) return;
        if (size == 2) return multiply_short<Limb, 2>(out, a, b, b_stride, count);
        if (size == 4) return multiply_short<Limb, 4>(out, a, b, b_stride, count);
        if (size == 8) return multiply_short<Limb, 8>(out, a, b, b_stride, count);
        if (size == 16 && count == 1) return split_product(out, a, b, b_stride, FixedSize<16>{}, FixedSize<1>{});
        split_product(out, a, b, b_stride, size, count);
    }

private:
    /// How many of `count` blocks to run in lanes. A last few that would leave most lanes idle are taken one at a
    /// time if they are short, and are split if they are long.
    static size_t in_lanes(size_t size, size_t count) {
        const size_t rest = count % Lanes::width;
        const bool worth_a_pass = size > 2 && rest > 2 && (size < 16 || 2 * rest > Lanes::width);
        return worth_a_pass ? count : count - rest;
    }

    [[gnu::noinline]] static void split_times_h(Word* a, size_t size, size_t count) {
        times_h_by_halves(a, size, count, times_h);
    }

    template <class Size, class Count>
    [[gnu::noinline]] static void split_product(Word* out, const Word* a, const Word* b, size_t b_stride, Size size,
                                                Count count) {
        multiply_by_quarters<typename Isa::Chunk>(out, a, b, b_stride, size, count, times_h, multiply);
    }
};

} // namespace
} // namespace nimbers::detail
