#pragma once

// The Limb and Lanes of blocks.hpp, on any vector type. A Vector is made of *segments* of 16 bytes, and has
//
//     Value                          adds by ^
//     load, store, broadcast(limb)
//     multiply_even, multiply_odd    in each segment, the carry-less product of the first limbs, or of the second
//     times_t(a, tails)              on each limb, modulo t^64 + its tail
//     interleave<Bytes>(a, b)        in each segment, a gets the low halves of both, interleaved, and b the high halves
//     straddle(a, b)                 in each segment, the second limb of a and the first of b
//     total(a)                       the sum of the segments
//
// One of a single segment also has load_limb, store_limb, from_limb and limb. A longer one has load_rows, store_rows
// and swap_segments.

#include "kernels/binary/tables.hpp"
#include "kernels/isa/memory.hpp"

namespace nimbers::detail {
namespace {

/// Barrett's reduction of each segment, which leaves the remainder in its first limb.
template <class Vector, class Value>
NIMBERS_INLINE Value reduce_segments(Value a) {
    const Value quotient = a ^ Vector::multiply_odd(a, Vector::load(shared_tables.reciprocals));
    return a ^ Vector::multiply_odd(quotient, Vector::load(shared_tables.moduli));
}

/// One limb, at the start of a segment.
template <class Vector>
struct VectorLimb {
    using Value = typename Vector::Value;
    using Wide = Value;
    static constexpr size_t width = 1;

    NIMBERS_INLINE static Wide multiply(Value a, Value b) { return Vector::multiply_even(a, b); }
    NIMBERS_INLINE static Value reduce(Wide a) { return reduce_segments<Vector>(a); }
    NIMBERS_INLINE static Value times_h(Value a) { return Vector::times_t(a, Vector::broadcast(limb_modulus)); }

    static Value load(const void* from) { return Vector::load_limb(from); }
    static void store(void* to, Value a) { Vector::store_limb(to, a); }
    static Value broadcast(Word a) { return Vector::from_limb(a); }
    static Word limb(Value a) { return Vector::limb(a); }
    static void swap_pairs(Value&, Value&) {}
    static void load_tile(Value* out, const Word* const* rows, size_t i) {
        for (size_t j = 0; j < 4; ++j) out[j] = load(rows[0] + i + j);
    }
    static void store_tile(Word* const* rows, size_t i, const Value* a) {
        for (size_t j = 0; j < 4; ++j) store(rows[0] + i + j, a[j]);
    }
};

/// Narrow is a shorter vector, if Vector has no carry-less products of its own.
template <class Vector, class Narrow = Vector>
struct VectorLanes {
    using Part = VectorLanes<Narrow>;
    using Value = typename Vector::Value;
    struct Wide {
        Value even, odd;
        NIMBERS_INLINE Wide operator^(const Wide& other) const { return {even ^ other.even, odd ^ other.odd}; }
    };
    static constexpr size_t width = sizeof(Value) / sizeof(Word);

    NIMBERS_INLINE static Wide multiply(Value a, Value b) {
        return {Vector::multiply_even(a, b), Vector::multiply_odd(a, b)};
    }
    NIMBERS_INLINE static Value reduce(const Wide& a) {
        Value even = reduce_segments<Vector>(a.even), odd = reduce_segments<Vector>(a.odd);
        swap_pairs(even, odd);
        return even;
    }
    NIMBERS_INLINE static Value times_h(Value a) { return Vector::times_t(a, Vector::broadcast(limb_modulus)); }
    static auto total(const Wide& a) { return Vector::total(a.even ^ a.odd); }

    static Value load(const void* from) { return Vector::load(from); }
    static void store(void* to, Value a) { Vector::store(to, a); }
    static Value broadcast(Word a) { return Vector::broadcast(a); }
    NIMBERS_INLINE static void swap_pairs(Value& a, Value& b) { Vector::template interleave<8>(a, b); }

    NIMBERS_INLINE static void load_tile(Value* out, const Word* const* rows, size_t i) {
        Value tile[4];
        for (size_t j = 0; j < 4; ++j) {
            if constexpr (width == 2) {
                tile[j] = load(rows[j % 2] + i + j / 2 * 2);
            } else {
                tile[j] = Vector::load_rows(rows + j, i);
            }
        }
        transpose(tile);
        for (size_t j = 0; j < 4; ++j) out[j] = tile[j];
    }
    NIMBERS_INLINE static void store_tile(Word* const* rows, size_t i, const Value* a) {
        Value tile[] = {a[0], a[1], a[2], a[3]};
        transpose(tile);
        for (size_t j = 0; j < 4; ++j) {
            if constexpr (width == 2) {
                store(rows[j % 2] + i + j / 2 * 2, tile[j]);
            } else {
                Vector::store_rows(rows + j, i, tile[j]);
            }
        }
    }

private:
    NIMBERS_INLINE static void transpose(Value (&tile)[4]) {
        swap_pairs(tile[0], tile[1]);
        swap_pairs(tile[2], tile[3]);
        if constexpr (width > 2) {
            Vector::swap_segments(tile[0], tile[2]);
            Vector::swap_segments(tile[1], tile[3]);
        }
    }
};

} // namespace
} // namespace nimbers::detail
