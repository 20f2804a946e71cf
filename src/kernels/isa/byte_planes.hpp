#pragma once

// Arrays of labels. A *batch* has one label for each byte of a vector, and is transposed into *planes*: one vector for
// each byte of the label. Conway's recursion then runs on planes, down to Bytes, a Base of recursion.hpp for GF(256)
// that also has
//
//     Vector                        as in vector_lanes.hpp, with table(16 bytes) and shuffle(table, indices)
//     enter(a), leave(a)            from labels to the form that multiply takes, and back
//     Map, scaling(byte)            the product with a constant, on labels
//     apply(map, a)

#include "kernels/binary/tables.hpp"
#include "kernels/isa/limb_arrays.hpp"
#include "kernels/isa/recursion.hpp"

namespace nimbers::detail {
namespace {

/// Bytes for any CPU with a byte shuffle, which is a table of 16 entries: logarithms in GF(16), and one more level of
/// the recursion folded into the tables of powers.
template <class V>
struct ShuffledBytes {
    using Vector = V;
    using Value = typename V::Value;
    using Wide = Value;
    using Map = NibbleMap;

    static Value enter(Value a) { return a; }
    static Value leave(Value a) { return a; }

    NIMBERS_INLINE static Value multiply(Value a, Value b) {
        const NibbleLogarithms& t = shared_tables.nibbles;
        const Value a0 = V::low_nibbles(a), a1 = V::high_nibbles(a), b0 = V::low_nibbles(b), b1 = V::high_nibbles(b);
        return term(t.exp_low, a0, b0) ^ term(t.exp_high, a1, b1) ^ term(t.exp_sum, a0 ^ a1, b0 ^ b1);
    }
    NIMBERS_INLINE static Value times_h(Value a) { return apply(scaling(128), a); }

    static const Map& scaling(std::uint8_t factor) { return shared_tables.nibble_scale[factor]; }
    NIMBERS_INLINE static Value apply(const Map& map, Value a) {
        return V::shuffle(V::table(map.low), V::low_nibbles(a)) ^ V::shuffle(V::table(map.high), V::high_nibbles(a));
    }

private:
    NIMBERS_INLINE static Value term(const std::uint8_t* exp, Value a, Value b) {
        const Value log = V::table(shared_tables.nibbles.log);
        return V::shuffle(V::table(exp), V::add_modulo_15(V::shuffle(log, a), V::shuffle(log, b)));
    }
};

/// The planes of one batch of labels of `Size` bytes. Within a plane the labels are in no useful order.
template <class Vector, size_t Size>
struct Planes {
    using Value = typename Vector::Value;
    Value planes[Size];

    NIMBERS_INLINE static Planes load(const void* labels) {
        Planes result;
        for (size_t i = 0; i < Size; ++i) {
            result.planes[i] = Vector::load(advance(labels, i * sizeof(Value)));
            if constexpr (Size > 1) result.planes[i] = Vector::shuffle(result.planes[i], Vector::table(by_plane.order));
        }
        result.template riffle<16 / Size>();
        return result;
    }

    template <bool Add = false>
    NIMBERS_INLINE void store(void* labels) {
        riffle<1>();
        for (size_t i = 0; i < Size; ++i) {
            void* const to = advance(labels, i * sizeof(Value));
            Vector::store(to, Add ? planes[i] ^ Vector::load(to) : planes[i]);
        }
    }

private:
    /// The shuffle that sorts the bytes of a segment by plane.
    struct Order {
        std::uint8_t order[16];
    };
    static constexpr Order by_plane = [] {
        Order result{};
        for (size_t i = 0; i < 16; ++i) result.order[i % Size * (16 / Size) + i / Size] = static_cast<std::uint8_t>(i);
        return result;
    }();

    /// Each round moves one bit of a piece's place in its segment into the number of its vector, and one bit back.
    template <size_t PieceBytes, size_t Rounds = Size>
    NIMBERS_INLINE void riffle() {
        if constexpr (Rounds > 1) {
            const Planes before = *this;
            for (size_t i = 0; i < Size / 2; ++i) {
                planes[2 * i] = before.planes[i];
                planes[2 * i + 1] = before.planes[Size / 2 + i];
                Vector::template interleave<PieceBytes>(planes[2 * i], planes[2 * i + 1]);
            }
            riffle<PieceBytes, Rounds / 2>();
        }
    }
};

/// The change of basis of limbs, a batch at a time, and the rest by Few. With fewer than 32 limbs to a batch, byte
/// tables are quicker.
template <class Vector, class Few = TableBasis>
struct ShuffledBasis {
    static void to_working(void* out, const void* a, size_t count) {
        change(shared_tables.bytes_to_working, Few::to_working, out, a, count);
    }
    static void to_labels(void* out, const void* a, size_t count) {
        change(shared_tables.bytes_to_labels, Few::to_labels, out, a, count);
    }

private:
    using Batch = Planes<Vector, sizeof(Word)>;
    static constexpr size_t batch = sizeof(typename Vector::Value);

    template <class Rest>
    NIMBERS_INLINE static void change(const ByteMaps& bytes, Rest rest, void* out, const void* a, size_t count) {
        size_t at = 0;
        for (; batch >= 32 && count >= batch; count -= batch, at += sizeof(Batch)) {
            change_batch(bytes, advance(out, at), advance(a, at));
        }
        rest(advance(out, at), advance(a, at), count);
    }

    [[gnu::noinline]] static void change_batch(const ByteMaps& bytes, void* out, const void* a) {
        const Batch x = Batch::load(a);
        Batch z{};
#pragma GCC unroll 1
        for (size_t j = 0; j < 8; ++j) {
            for (size_t i = 0; i < 8; ++i)
                z.planes[i] = z.planes[i] ^ ShuffledBytes<Vector>::apply(bytes.nibbles[j][i], x.planes[j]);
        }
        z.store(out);
    }
};

/// Labels of type T. Products supplies multiply_64 for the few that are not worth a batch.
template <class T, class Bytes, class Products>
class PlaneArrays {
    static constexpr size_t size = sizeof(T);
    using Value = typename Bytes::Value;
    using Batch = Planes<typename Bytes::Vector, size>;
    static constexpr size_t batch = sizeof(Value);
    static constexpr size_t batch_bytes = batch * size;
    static constexpr size_t fewest_for_a_batch = 6;

    /// The last labels of an array, padded with zeros to a batch.
    struct Padded {
        Value values[size] = {};
        Padded(const void* array, size_t first, size_t count) {
            std::memcpy(values, advance(array, first * size), (count - first) * size);
        }
        void copy_to(void* array, size_t first, size_t count) const {
            std::memcpy(advance(array, first * size), values, (count - first) * size);
        }
    };

    static T multiply_one(T a, T b) {
        if constexpr (size == sizeof(Word)) {
            return Products::multiply_64(a, b);
        } else {
            return word_product(a, b);
        }
    }

    NIMBERS_INLINE static Batch multiply_batch(const void* a, const void* b) {
        Batch x = Batch::load(a), y = Batch::load(b), z;
        for (size_t i = 0; i < size; ++i) {
            x.planes[i] = Bytes::enter(x.planes[i]);
            y.planes[i] = Bytes::enter(y.planes[i]);
        }
        product<size>(Bytes{}, z.planes, x.planes, y.planes);
        for (Value& plane : z.planes) plane = Bytes::leave(plane);
        return z;
    }

    [[gnu::noinline]] static void multiply_batches(void* out, const void* a, const void* b, size_t count) {
        for (size_t at = 0; at < count * size; at += batch_bytes) {
            multiply_batch(advance(a, at), advance(b, at)).store(advance(out, at));
        }
    }

    [[gnu::noinline]] static T dot_batches(const void* a, const void* b, size_t count) {
        Batch sum{};
        for (size_t at = 0; at < count * size; at += batch_bytes) {
            const Batch terms = multiply_batch(advance(a, at), advance(b, at));
            for (size_t i = 0; i < size; ++i) sum.planes[i] = sum.planes[i] ^ terms.planes[i];
        }
        Word total = 0;
        for (size_t i = 0; i < size; ++i) {
            const auto segment = Bytes::Vector::total(sum.planes[i]);
            Word bytes = read<Word>(&segment, 0) ^ read<Word>(&segment, 1);
            for (unsigned shift = 32; shift >= 8; shift /= 2) bytes ^= bytes >> shift;
            total |= (bytes & 0xff) << 8 * i;
        }
        return static_cast<T>(total);
    }

    /// The product with a constant is linear over GF(256); columns[j] is its value on the label 2^8j.
    template <bool Add>
    [[gnu::noinline]] static void scale_batches(void* out, const T* columns, const void* a, size_t count) {
        typename Bytes::Map matrix[size][size];
        for (size_t j = 0; j < size; ++j) {
            for (size_t i = 0; i < size; ++i) matrix[j][i] = Bytes::scaling(columns[j] >> 8 * i & 0xff);
        }
        for (size_t at = 0; at < count * size; at += batch_bytes) {
            const Batch x = Batch::load(advance(a, at));
            Batch z{};
            for (size_t j = 0; j < size; ++j) {
                for (size_t i = 0; i < size; ++i) z.planes[i] = z.planes[i] ^ Bytes::apply(matrix[j][i], x.planes[j]);
            }
            z.template store<Add>(advance(out, at));
        }
    }

    /// Single bytes, at least a batch of them, are bound by memory: so the stores are aligned. The two ends overlap
    /// the rest, and are computed before it and stored after it.
    template <bool Add>
    static void scale_bytes(void* out, std::uint8_t factor, const void* a, size_t count) {
        using Vector = typename Bytes::Vector;
        const typename Bytes::Map map = Bytes::scaling(factor);
        const auto result = [&](size_t at) {
            const Value scaled = Bytes::apply(map, Vector::load(advance(a, at)));
            return Add ? scaled ^ Vector::load(advance(out, at)) : scaled;
        };
        const size_t last = count - batch;
        const Value head = result(0), tail = result(last);
#pragma GCC unroll 4
        for (size_t at = batch - reinterpret_cast<std::uintptr_t>(out) % batch; at < last; at += batch) {
            Vector::store(advance(out, at), result(at));
        }
        Vector::store(out, head);
        Vector::store(advance(out, last), tail);
    }

    static void multiply(void* out, const void* a, const void* b, size_t count) {
        const size_t whole = count - count % batch;
        if (whole != 0) multiply_batches(out, a, b, whole);
        if (count - whole >= fewest_for_a_batch) {
            Padded x{a, whole, count}, y{b, whole, count};
            multiply_batches(x.values, x.values, y.values, batch);
            return x.copy_to(out, whole, count);
        }
        for (size_t i = whole; i < count; ++i) write(out, i, multiply_one(read<T>(a, i), read<T>(b, i)));
    }

    static void dot(void* out, const void* a, const void* b, size_t count) {
        const size_t whole = count - count % batch;
        T sum = whole != 0 ? dot_batches(a, b, whole) : 0;
        if (count - whole >= fewest_for_a_batch) {
            sum ^= dot_batches(Padded{a, whole, count}.values, Padded{b, whole, count}.values, batch);
        } else {
            for (size_t i = whole; i < count; ++i) sum ^= multiply_one(read<T>(a, i), read<T>(b, i));
        }
        write(out, 0, sum);
    }

    template <bool Add>
    static void scale(void* out, const void* factor, const void* a, size_t count) {
        if constexpr (size == 1) {
            if (count >= batch) return scale_bytes<Add>(out, read<T>(factor), a, count);
        }
        T columns[size] = {read<T>(factor)};
        size_t done = 0;
        if (count >= fewest_for_a_batch + size) {
            for (size_t j = 1; j < size; ++j) columns[j] = multiply_one(columns[0], static_cast<T>(Word{1} << 8 * j));
            done = count - count % batch;
            if (done != 0) scale_batches<Add>(out, columns, a, done);
            if (count - done >= fewest_for_a_batch) {
                Padded x{a, done, count}, z{out, done, Add ? count : done};
                scale_batches<Add>(z.values, columns, x.values, batch);
                return z.copy_to(out, done, count);
            }
        }
        for (size_t i = done; i < count; ++i) {
            write<T>(out, i, multiply_one(columns[0], read<T>(a, i)) ^ (Add ? read<T>(out, i) : 0));
        }
    }

public:
    static constexpr ArrayKernel kernel{multiply, scale<false>, scale<true>, dot};
};

} // namespace
} // namespace nimbers::detail
