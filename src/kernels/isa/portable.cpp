// The kernel for any CPU: logarithms for labels, and carry-less products made of integer ones for limbs.

#include "kernels/binary/logarithmic.hpp"
#include "kernels/isa/assemble.hpp"

namespace nimbers::detail {
namespace {

struct PortableLimb {
    using Value = Word;
    struct Wide {
        Word low, high;
        friend Wide operator^(Wide a, Wide b) { return {a.low ^ b.low, a.high ^ b.high}; }
    };
    using Part = PortableLimb;
    static constexpr size_t width = 1;

    /// An integer product of every fourth bit leaves room for each column's carries, provided that at most 15 bits
    /// meet in a column; so the lowest four bits of `a` are taken apart.
    [[gnu::noinline, gnu::const]] static Wide multiply(Word a, Word b) {
        constexpr Word comb = 0x1111111111111111;
        DoubleWord result = 0;
        for (unsigned k = 0; k < 4; ++k) {
            DoubleWord columns = 0;
            for (unsigned i = 0; i < 4; ++i) columns ^= DoubleWord{a & comb << (i + 4)} * (b & comb << (k - i) % 4);
            result ^= columns & (DoubleWord{comb} << 64 | comb) << k;
            result ^= DoubleWord{a & 1U << k} * b;
        }
        return {static_cast<Word>(result), static_cast<Word>(result >> 64)};
    }
    static Word reduce(Wide a) { return a.low ^ shared_tables.overflow(a.high); }
    static Word times_h(Word a) { return a << 1 ^ (-(a >> 63) & limb_modulus); }
    static Wide total(Wide a) { return a; }

    static Word load(const void* from) { return read<Word>(from); }
    static void store(void* to, Word a) { write(to, 0, a); }
    static Word broadcast(Word a) { return a; }
    static Word limb(Word a) { return a; }
    static void swap_pairs(Word&, Word&) {}
    static void load_tile(Word* out, const Word* const* rows, size_t i) { std::memcpy(out, rows[0] + i, 32); }
    static void store_tile(Word* const* rows, size_t i, const Word* a) { std::memcpy(rows[0] + i, a, 32); }
};

struct PortableSegment {
    using Value = PortableLimb::Wide;

    static Value load(const void* from) { return read<Value>(from); }
    static void store(void* to, Value a) { write(to, 0, a); }
    static Value broadcast(Word a) { return {a, a}; }
    static Value from_limb(Word a) { return {a, 0}; }
    static Word limb(Value a) { return a.low; }
    static Value load_limb(const void* from) { return from_limb(read<Word>(from)); }
    static void store_limb(void* to, Value a) { write(to, 0, a.low); }
    static Value straddle(Value a, Value b) { return {a.high, b.low}; }

    static Value multiply_even(Value a, Value b) { return PortableLimb::multiply(a.low, b.low); }
    static Value multiply_odd(Value a, Value b) { return PortableLimb::multiply(a.high, b.high); }

    template <size_t Bytes>
    static void interleave(Value& a, Value& b) {
        static_assert(Bytes == sizeof(Word));
        const Word moved = a.high;
        a.high = b.low;
        b.low = moved;
    }
};

/// The low half of a product in GF(2)[x] by the comb of Lopez and Dahab: with the 16 multiples of `a` in a table, four
/// bits of `b` cost one sum of a row. That is quicker than carry-less products made of integer ones.
struct CombProduct {
    static void add(Word* out, const Word* a, const Word* b, size_t size) {
        // Each multiple follows a block of zeros.
        const size_t stride = block + size;
        Scratch<8192> scratch{16 * (stride + size)};
        Word *const multiples = scratch.words() + block, *const places = scratch.words() + 16 * stride;
        std::memset(scratch.words(), 0, 16 * stride * sizeof(Word));
        for (size_t n = 1; n < 16; ++n) {
            const Word* const half = multiples + n / 2 * stride;
            for (size_t i = 0; i < size; ++i)
                multiples[n * stride + i] = (half[i] << 1 | (half - 1)[i] >> 63) ^ (a[i] & -Word{n % 2});
        }
        for (size_t step = 0; step < 16; ++step) {
            for (size_t i = 0; i < size; ++i) places[step * size + i] = (b[i] >> (60 - 4 * step) & 15) * stride;
        }

        Word carry = 0;
        for (size_t first = 0; first < size; first += block) {
            Word sum[block + 1]{};
            for (size_t step = 0; step < 16; ++step) {
                Pair term[block / 2]{};
                for (size_t at = 0; at <= first; at += block) {
                    for (size_t i = 0; i < block; ++i) {
                        const Word* const row = multiples + places[step * size + at + i] + (first - at) - i;
                        for (size_t k = 0; k < block / 2; ++k) term[k] ^= read<Pair>(row, k);
                    }
                }
                for (size_t k = block; k > 0; --k) sum[k] = sum[k] << 4 | sum[k - 1] >> 60;
                sum[0] <<= 4;
                for (size_t k = 0; k < block; ++k) sum[k] ^= term[k / 2][k % 2];
            }
            sum[0] ^= carry;
            for (size_t k = 0; k < block; ++k) out[first + k] ^= sum[k];
            carry = sum[block];
        }
    }

private:
    using Pair [[gnu::vector_size(16)]] = Word;
    /// The words of the result that are summed together, in registers.
    static constexpr size_t block = 4;
};

template <class T>
struct PortableLabels {
    static void multiply(void* out, const void* a, const void* b, size_t count) {
        const LogarithmicProduct<T> times;
        for (size_t i = 0; i < count; ++i) write(out, i, times(read<T>(a, i), read<T>(b, i)));
    }

    template <bool Add>
    static void scale(void* out, const void* factor, const void* a, size_t count) {
        const auto run = [&](const auto& map) {
            for (size_t i = 0; i < count; ++i) write<T>(out, i, map(read<T>(a, i)) ^ (Add ? read<T>(out, i) : 0));
        };
        const auto times_factor = [times = LogarithmicProduct<T>{}, f = read<T>(factor)](T x) { return times(x, f); };
        constexpr size_t worth_a_table = 256;
        if (count < worth_a_table) return run(times_factor);
        Word images[8 * sizeof(T)];
        for (size_t bit = 0; bit < 8 * sizeof(T); ++bit) images[bit] = times_factor(T{1} << bit);
        WordMap map;
        map.assign(images, sizeof(T));
        run(map);
    }

    static void dot(void* out, const void* a, const void* b, size_t count) {
        const LogarithmicProduct<T> times;
        T sum = 0;
        for (size_t i = 0; i < count; ++i) sum ^= times(read<T>(a, i), read<T>(b, i));
        write(out, 0, sum);
    }

    static constexpr ArrayKernel kernel{multiply, scale<false>, scale<true>, dot};
};

struct Portable {
    using Segment = PortableSegment;
    using Limb = PortableLimb;
    using Lanes = PortableLimb;
    using Multiplier = PortableSegment;
    using Series = CombProduct;
    using Chunk = Word;
    template <class T>
    using Labels = PortableLabels<T>;

    /// Measured on x86-64.
    static constexpr size_t least_by_series = 1 << 13, least_by_fft = 512;

    struct Products : TableProducts<Limb> {
        static Word multiply_64(Word a, Word b) { return LogarithmicProduct<Word>{}(a, b); }
    };
    using Basis = TableBasis;
};

} // namespace

constinit const Kernel portable_kernel = assemble_kernel<Portable>();

} // namespace nimbers::detail
