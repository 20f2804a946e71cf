#pragma once

// Single limbs and arrays of them, through carry-less products. Lanes and Limb are as blocks.hpp describes.

#include "kernels/binary/tables.hpp"
#include "kernels/isa/recursion.hpp"

namespace nimbers::detail {
namespace {

/// In the working form.
template <class Lanes, class Limb>
struct LimbArrays {
    static void multiply(void* out, const void* a, const void* b, size_t count) {
        for_each(count, [=]<class L>(L, size_t at) {
            L::store(advance(out, at), L::reduce(L::multiply(L::load(advance(a, at)), L::load(advance(b, at)))));
        });
    }

    template <bool Add>
    static void scale(void* out, const void* factor, const void* a, size_t count) {
        const auto f = read<Word>(factor);
        for_each(count, [=]<class L>(L, size_t at) {
            auto result = L::reduce(L::multiply(L::load(advance(a, at)), L::broadcast(f)));
            if constexpr (Add) result = result ^ L::load(advance(out, at));
            L::store(advance(out, at), result);
        });
    }

    /// Reduces once, whatever the length.
    static void dot(void* out, const void* a, const void* b, size_t count) {
        const auto term = [=]<class L>(L, size_t i) {
            return L::multiply(L::load(advance(a, i * sizeof(Word))), L::load(advance(b, i * sizeof(Word))));
        };
        size_t i = 0;
        typename Lanes::Wide sums{};
#pragma GCC unroll 2
        for (; count - i >= Lanes::width; i += Lanes::width) sums = sums ^ term(Lanes{}, i);
        typename Limb::Wide sum = Lanes::total(sums);
        for (; i < count; ++i) sum = sum ^ term(Limb{}, i);
        Limb::store(out, Limb::reduce(sum));
    }

    static constexpr ArrayKernel kernel{multiply, scale<false>, scale<true>, dot};

private:
    /// Calls step(lanes, byte offset) over whole vectors, then over single limbs.
    template <class Step>
    NIMBERS_INLINE static void for_each(size_t count, Step step) {
        size_t i = 0;
        for (; count - i >= Lanes::width; i += Lanes::width) step(Lanes{}, i * sizeof(Word));
        for (; i < count; ++i) step(Limb{}, i * sizeof(Word));
    }
};

template <class Limb>
NIMBERS_INLINE Word multiply_limb(Word a, Word b) {
    return Limb::limb(Limb::reduce(Limb::multiply(Limb::broadcast(a), Limb::broadcast(b))));
}

/// Products of labels: into the working form by tables, and back.
template <class Limb>
struct TableProducts {
    static Word multiply_64(Word a, Word b) {
        const Tables& t = shared_tables;
        return t.to_labels(multiply_limb<Limb>(t.to_working(a), t.to_working(b)));
    }

    static DoubleWord multiply_128(DoubleWord a, DoubleWord b) {
        const typename Limb::Value x[] = {enter(a), enter(a >> 64)}, y[] = {enter(b), enter(b >> 64)};
        typename Limb::Wide wide[2];
        product<2>(Limb{}, wide, x, y);
        return leave(wide[0]) | leave(wide[1]) << 64;
    }

    static void multiply_256(Word* out, const Word* a, const Word* b) {
        typename Limb::Value x[4], y[4];
        typename Limb::Wide wide[4];
        for (size_t i = 0; i < 4; ++i) x[i] = enter(a[i]);
        for (size_t i = 0; i < 4; ++i) y[i] = enter(b[i]);
        product<4>(Limb{}, wide, x, y);
        for (size_t i = 0; i < 4; ++i) {
            auto limb = static_cast<Word>(leave(wide[i]));
            keep_in_register(limb);
            out[i] = limb;
        }
    }

private:
    NIMBERS_INLINE static auto enter(DoubleWord a) {
        return Limb::broadcast(shared_tables.to_working(static_cast<Word>(a)));
    }
    NIMBERS_INLINE static DoubleWord leave(typename Limb::Wide wide) {
        return shared_tables.to_labels(Limb::limb(Limb::reduce(wide)));
    }
};

inline void map_limbs(const WordMap& map, void* out, const void* a, size_t count) {
    for (size_t i = 0; i < count; ++i) write(out, i, map(read<Word>(a, i)));
}

/// The change of basis of eight limbs at a time by ChangeEight, and of the rest by byte tables.
template <void (*ChangeEight)(const ByteMaps& maps, void* out, const void* a)>
struct BasisByEights {
    static void to_working(void* out, const void* a, size_t count) {
        change(shared_tables.bytes_to_working, shared_tables.to_working, out, a, count);
    }
    static void to_labels(void* out, const void* a, size_t count) {
        change(shared_tables.bytes_to_labels, shared_tables.to_labels, out, a, count);
    }

private:
    NIMBERS_INLINE static void change(const ByteMaps& maps, const WordMap& map, void* out, const void* a,
                                      size_t count) {
        size_t at = 0;
        for (; count >= 8; count -= 8, at += 8 * sizeof(Word)) ChangeEight(maps, advance(out, at), advance(a, at));
        map_limbs(map, advance(out, at), advance(a, at), count);
    }
};

struct TableBasis {
    static void to_working(void* out, const void* a, size_t count) {
        map_limbs(shared_tables.to_working, out, a, count);
    }
    static void to_labels(void* out, const void* a, size_t count) { map_limbs(shared_tables.to_labels, out, a, count); }
};

} // namespace
} // namespace nimbers::detail
