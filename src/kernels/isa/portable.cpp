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
    static Value table(const void* pair) { return load(pair); }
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
    using Chunk = Word;
    template <class T>
    using Labels = PortableLabels<T>;

    /// Measured on a Skylake.
    static constexpr size_t least_by_series = 1 << 14, least_by_fft = 512;

    struct Products : TableProducts<Limb> {
        static Word multiply_64(Word a, Word b) { return LogarithmicProduct<Word>{}(a, b); }
    };
    using Basis = TableBasis;
};

} // namespace

constinit const Kernel portable_kernel = assemble_kernel<Portable>();

} // namespace nimbers::detail
