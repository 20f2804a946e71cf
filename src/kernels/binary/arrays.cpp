#include "kernels/binary/arrays.hpp"

#include "kernels/batch_inverse.hpp"
#include "kernels/binary/tables.hpp"
#include "kernels/binary/working_form.hpp"
#include "kernels/isa/memory.hpp"

#include <algorithm>
#include <bit>

namespace nimbers::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "a label of 128 bits is read as two limbs, lowest first");

/// Long arrays pass through the first-level cache in stretches of this many limbs.
constexpr size_t stretch_limbs = 512;
using StretchScratch = Scratch<stretch_limbs * sizeof(Word)>;

/// Calls step(first, count) on consecutive stretches of at most `longest` elements.
template <class Step>
void for_each_stretch(size_t count, size_t longest, Step step) {
    for (size_t first = 0; first < count; first += longest) step(first, std::min(longest, count - first));
}

/// Enough blocks to fill any kernel's lanes.
size_t blocks_in_stretch(size_t size) {
    return std::max<size_t>(stretch_limbs / size, 8);
}

/// Labels of 128 bits go through the working form, a stretch at a time.
struct DoubleWordArrays {
    static void multiply(void* out, const void* a, const void* b, size_t count) {
        convert(a, b, count, [&](Word* x, Word* y, size_t at, size_t n) {
            working::multiply(x, x, y, 2, n);
            kernel().to_labels(advance(out, at), x, 2 * n);
        });
    }

    template <bool Add>
    static void scale(void* out, const void* factor, const void* a, size_t count) {
        Word f[2];
        kernel().to_working(f, factor, 2);
        convert(a, nullptr, count, [&](Word* x, Word*, size_t at, size_t n) {
            working::scale(x, f, x, 2, n);
            kernel().to_labels(Add ? x : advance(out, at), x, 2 * n);
            if (Add) kernel().add(advance(out, at), advance(out, at), x, n * sizeof(DoubleWord));
        });
    }

    static void dot(void* out, const void* a, const void* b, size_t count) {
        Word sum[2] = {};
        convert(a, b, count, [&](Word* x, Word* y, size_t, size_t n) {
            Word part[2];
            working::dot(part, x, y, 2, n);
            kernel().add(sum, sum, part, sizeof sum);
        });
        kernel().to_labels(out, sum, 2);
    }

    /// Calls step(x, y, byte offset, count) on each stretch of `a` and `b`, if there is a `b`.
    template <class Step>
    static void convert(const void* a, const void* b, size_t count, Step step) {
        alignas(64) Word x[stretch_limbs], y[stretch_limbs];
        for_each_stretch(count, stretch_limbs / 2, [&](size_t first, size_t n) {
            const size_t at = first * sizeof(DoubleWord);
            kernel().to_working(x, advance(a, at), 2 * n);
            if (b != nullptr) kernel().to_working(y, advance(b, at), 2 * n);
            step(x, y, at, n);
        });
    }
};

/// invert_batch on aligned copies that stay in the cache.
template <class T, class Multiply, class InvertOne>
void invert_in_stretches(void* out, const void* a, size_t size, size_t count, Multiply multiply, InvertOne invert_one) {
    constexpr size_t fewest_pairs = 4;
    const size_t bytes = size * sizeof(T);
    const size_t longest = std::min(count, std::max<size_t>(4 * stretch_limbs * sizeof(Word) / bytes, 8));
    Scratch scratch{2 * longest * bytes / sizeof(Word) + 1};
    T* const x = static_cast<T*>(scratch.data());
    for_each_stretch(count, longest, [&](size_t first, size_t n) {
        std::memcpy(x, advance(a, first * bytes), n * bytes);
        invert_batch(
            x, size, n, x + n * size, multiply, invert_one, [](T* low) { *low = 1; }, fewest_pairs);
        std::memcpy(advance(out, first * bytes), x, n * bytes);
    });
}

template <class T>
void invert_words(void* out, const void* a, size_t count) {
    constexpr size_t worth_batching = 128;
    if (sizeof(T) == 1) {
        const Tables& t = tables();
        for (size_t i = 0; i < count; ++i) write(out, i, t.inverse[read<std::uint8_t>(a, i)]);
    } else if (count < worth_batching) {
        for (size_t i = 0; i < count; ++i) write(out, i, word_inverse(read<T>(a, i)));
    } else {
        invert_in_stretches<T>(out, a, 1, count, label_arrays(sizeof(T)).multiply, [](T* x) { *x = word_inverse(*x); });
    }
}

} // namespace

const ArrayKernel& label_arrays(size_t bytes) {
    using Double = DoubleWordArrays;
    static constexpr ArrayKernel double_words{Double::multiply, Double::scale<false>, Double::scale<true>, Double::dot};
    return bytes == sizeof(DoubleWord) ? double_words : kernel().labels[std::countr_zero(bytes)];
}

void invert_labels(void* out, const void* a, size_t bytes, size_t count) {
    if (bytes == 1) return invert_words<std::uint8_t>(out, a, count);
    if (bytes == 2) return invert_words<std::uint16_t>(out, a, count);
    if (bytes == 4) return invert_words<std::uint32_t>(out, a, count);
    const size_t size = bytes / sizeof(Word);
    alignas(64) Word x[stretch_limbs];
    for_each_stretch(count, stretch_limbs / size, [&](size_t first, size_t n) {
        kernel().to_working(x, advance(a, first * bytes), n * size);
        working::invert_each(x, x, size, n);
        kernel().to_labels(advance(out, first * bytes), x, n * size);
    });
}

void working::add_scaled(Word* out, const Word* factor, const Word* a, size_t size, size_t count) {
    if (size == 1) return kernel().limbs.add_scaled(out, factor, a, count);
    StretchScratch terms{size * std::min(count, blocks_in_stretch(size))};
    for_each_stretch(count, blocks_in_stretch(size), [&](size_t first, size_t n) {
        scale(terms.words(), factor, a + first * size, size, n);
        kernel().add(out + first * size, out + first * size, terms.words(), n * size * sizeof(Word));
    });
}

void working::dot(Word* out, const Word* a, const Word* b, size_t size, size_t count) {
    if (size == 1) return kernel().limbs.dot(out, a, b, count);
    StretchScratch terms{size * std::min(count, blocks_in_stretch(size))};
    Scratch sum{size};
    std::fill_n(sum.words(), size, 0);
    for_each_stretch(count, blocks_in_stretch(size), [&](size_t first, size_t n) {
        multiply(terms.words(), a + first * size, b + first * size, size, n);
        for (size_t rest = n; rest > 1; rest -= rest / 2) {
            Word* const folded = terms.words() + (rest - rest / 2) * size;
            kernel().add(terms.words(), terms.words(), folded, rest / 2 * size * sizeof(Word));
        }
        kernel().add(sum.words(), sum.words(), terms.words(), size * sizeof(Word));
    });
    std::copy_n(sum.words(), size, out);
}

void working::invert_each(Word* out, const Word* a, size_t size, size_t count) {
    // From this size on, one inverse costs less than the trick's three products.
    constexpr size_t least_direct_size = 16;
    if (size >= least_direct_size) {
        for (size_t i = 0; i < count * size; i += size) invert(out + i, a + i, size);
        return;
    }
    invert_in_stretches<Word>(
        out, a, size, count, [size](Word* z, const Word* x, const Word* y, size_t n) { multiply(z, x, y, size, n); },
        [size](Word* x) { invert(x, x, size); });
}

} // namespace nimbers::detail
