#include <nimbers/kernels/detail/words.hpp>

#include "kernels/binary/logarithmic.hpp"
#include "kernels/binary/tables.hpp"
#include "kernels/binary/working_form.hpp"

namespace nimbers::detail {
namespace {

constexpr Word h_64 = Word{1} << 63;

DoubleWord join_words(Word low, Word high) {
    return low | DoubleWord{high} << 64;
}

/// Runs operation(limbs, size) on a label in the working form.
template <class T, class Operation>
T in_working_form(T a, Operation operation) {
    const Tables& t = tables();
    if constexpr (sizeof(T) > sizeof(Word)) {
        Word limbs[] = {t.to_working(static_cast<Word>(a)), t.to_working(static_cast<Word>(a >> 64))};
        operation(limbs, 2);
        return join_words(t.to_labels(limbs[0]), t.to_labels(limbs[1]));
    } else {
        Word limb = t.to_working(a);
        operation(&limb, 1);
        return static_cast<T>(t.to_labels(limb));
    }
}

// An inverse is the conjugate divided by the norm, which lies one level down.

NIMBERS_INLINE std::uint32_t inverse_32(const LogarithmBase& base, std::uint32_t a) {
    const unsigned low = a & 0xffff, high = a >> 16;
    const unsigned norm = base.multiply(low, low ^ high) ^ base.times_h(shared_tables.square(std::uint16_t(high)));
    const std::uint16_t* const over_norm = base.t.exp + (0xffff - base.t.log[norm]);
    const auto divide = [&](unsigned b) -> std::uint32_t { return b == 0 ? 0 : over_norm[base.t.log[b]]; };
    return divide(low ^ high) | divide(high) << 16;
}

Word inverse_64(Word a) {
    const LogarithmicProduct<std::uint32_t> times;
    const auto low = static_cast<std::uint32_t>(a), high = static_cast<std::uint32_t>(a >> 32);
    std::uint32_t norm = times(low, low ^ high);
    for (unsigned i = 0; i < 4; ++i) norm ^= times.base.t.square_times_h[i][high >> 8 * i & 0xff];
    const std::uint32_t scale = inverse_32(times.base, norm);
    return times(scale, low ^ high) | Word{times(scale, high)} << 32;
}

} // namespace

std::uint8_t word_product(std::uint8_t a, std::uint8_t b) {
    return LogarithmicProduct<std::uint8_t>{}(a, b);
}
std::uint16_t word_product(std::uint16_t a, std::uint16_t b) {
    return LogarithmicProduct<std::uint16_t>{}(a, b);
}
std::uint32_t word_product(std::uint32_t a, std::uint32_t b) {
    return LogarithmicProduct<std::uint32_t>{}(a, b);
}

template <class T>
T word_inverse(T a) {
    if constexpr (sizeof(T) == 1) {
        return tables().inverse[a];
    } else if constexpr (sizeof(T) == 2) {
        const Logarithms& t = logarithms();
        return a == 0 ? 0 : t.exp[0xffff - t.log[a]];
    } else if constexpr (sizeof(T) == 4) {
        return inverse_32({logarithms()}, a);
    } else if constexpr (sizeof(T) == 8) {
        return inverse_64(a);
    } else {
        return in_working_form(a, [](Word* limbs, size_t size) { working::invert(limbs, limbs, size); });
    }
}

template <class T>
T word_square(T a) {
    if constexpr (sizeof(T) <= sizeof(Word)) {
        return static_cast<T>(tables().square(a));
    } else {
        const Word high = word_square(static_cast<Word>(a >> 64));
        return join_words(word_square(static_cast<Word>(a)) ^ word_product(h_64, high), high);
    }
}

template <class T>
T word_sqrt(T a) {
    if constexpr (sizeof(T) <= sizeof(Word)) {
        return static_cast<T>(tables().sqrt(a));
    } else {
        const auto high = static_cast<Word>(a >> 64);
        return join_words(word_sqrt(static_cast<Word>(a) ^ word_product(h_64, high)), word_sqrt(high));
    }
}

template <class T>
T word_frobenius(T a, unsigned steps) {
    if (steps == 1) return word_square(a);
    if (steps == 8 * sizeof(T) - 1) return word_sqrt(a);
    return in_working_form(a, [&](Word* limbs, size_t size) { working::frobenius(limbs, limbs, steps, size); });
}

template <class T>
T word_power(T a, T exponent) {
    if (a == 0 || exponent == 0) return exponent == 0 ? 1 : 0;
    if constexpr (sizeof(T) == 1) {
        const Tables& t = tables();
        return t.exp[t.log[a] * exponent % 0xff];
    } else if constexpr (sizeof(T) == 2) {
        const Logarithms& t = logarithms();
        return t.exp[Word{t.log[a]} * exponent % 0xffff];
    } else {
        // From the lowest bit up, the squarings and the products are two chains that the CPU can overlap.
        return in_working_form(a, [&, &k = kernel()](Word* result, size_t size) {
            const auto multiply_by = [&](Word* x, const Word* y) {
                if (size == 1) {
                    *x = k.multiply_limb(*x, *y);
                } else {
                    k.multiply_blocks(x, x, y, size, size, 1);
                }
            };
            Word square[] = {result[0], result[size - 1]};
            for (T rest = exponent - 1; rest != 0; rest >>= 1) {
                if ((rest & 1) != 0) multiply_by(result, square);
                if (rest != 1) multiply_by(square, square);
            }
        });
    }
}

#define NIMBERS_INSTANTIATE_WORD(T)                                                                                    \
    template T word_inverse(T);                                                                                        \
    template T word_square(T);                                                                                         \
    template T word_sqrt(T);                                                                                           \
    template T word_frobenius(T, unsigned);                                                                            \
    template T word_power(T, T)
NIMBERS_INSTANTIATE_WORD(std::uint8_t);
NIMBERS_INSTANTIATE_WORD(std::uint16_t);
NIMBERS_INSTANTIATE_WORD(std::uint32_t);
NIMBERS_INSTANTIATE_WORD(Word);
NIMBERS_INSTANTIATE_WORD(DoubleWord);
#undef NIMBERS_INSTANTIATE_WORD

} // namespace nimbers::detail
