#include "kernels/digits/digit_product.hpp"

#include "kernels/digits/convolution.hpp"
#include "kernels/digits/digit_arrays.hpp"
#include "kernels/digits/wide_vectors.hpp"
#include "kernels/scratch.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>
#include <vector>

namespace nimbers::detail {
namespace {

/// The operands of one product, and what its coefficients can reach before they are reduced.
template <class Digit>
struct DigitOperands {
    std::span<const Digit> shorter;
    std::span<const Digit> longer;
    DoubleWord largest_sum;

    std::size_t product_size() const noexcept { return shorter.size() + longer.size() - 1; }
    bool is_square() const noexcept { return shorter.data() == longer.data() && shorter.size() == longer.size(); }
};

/// Sums a block of the product's coefficients at a time, in registers.
template <class Sum, class Digit>
void schoolbook_product(const DigitModulus& modulus, Digit* out, const DigitOperands<Digit>& operands) {
    using Factor = std::conditional_t<sizeof(Sum) <= 4, Sum, Digit>;
    using Product = std::conditional_t<sizeof(Sum) <= 4, Sum, Word>;
    static constexpr std::size_t lanes = sizeof(Sum) <= 8 ? 64 / sizeof(Sum) : 2;
    const std::span<const Digit> a = operands.shorter;
    const std::span<const Digit> b = operands.longer;
    const std::size_t size = operands.product_size();
    DigitScratch<Factor> scratch{a.size() + b.size() + 2 * lanes};
    Factor* const factors = scratch.data();
    Factor* const padded = factors + a.size() + lanes;

    vectorised([=] {
        const Factor zeros[lanes]{};
        fill_by_blocks(factors, a.size(), [=](std::size_t i) { return a[i]; });
        std::memcpy(padded - lanes, zeros, sizeof zeros);
        fill_by_blocks(padded, b.size(), [=](std::size_t i) { return b[i]; });
        std::memcpy(padded + b.size(), zeros, sizeof zeros);

        for (std::size_t first = 0; first < size; first += lanes) {
            Sum sums[lanes]{};
            const std::size_t end = std::min(a.size(), first + lanes);
            for (std::size_t i = first < b.size() ? 0 : first - b.size() + 1; i < end; ++i) {
                const Factor* const terms = padded + static_cast<std::ptrdiff_t>(first - i);
#pragma GCC unroll 4
                for (std::size_t lane = 0; lane < lanes; ++lane) sums[lane] += Product{factors[i]} * terms[lane];
            }
            Digit block[lanes];
            for (std::size_t lane = 0; lane < lanes; ++lane)
                block[lane] = static_cast<Digit>(modulus.reduce(sums[lane]));
            std::memcpy(out + first, block, std::min(lanes, size - first) * sizeof(Digit));
        }
    });
}

std::size_t convolution_length(std::size_t product_size) noexcept {
    return std::max(std::bit_ceil(product_size), shortest_convolution);
}

template <class Digit>
void fourier_product(const DigitModulus& modulus, Digit* out, const DigitOperands<Digit>& operands) {
    constexpr std::size_t cache_line = 64;
    const std::size_t size = operands.product_size();
    const std::size_t length = convolution_length(size);
    const std::size_t room = (operands.is_square() ? 1 : 2) * length;
    DigitScratch<double> scratch{room + cache_line / sizeof(double)};
    void* start = scratch.data();
    std::size_t bytes = room * sizeof(double) + cache_line;
    auto* const a = static_cast<double*>(std::align(cache_line, room * sizeof(double), start, bytes));
    double* const b = a + room - length;

    const auto load = [length](double* values, std::span<const Digit> digits) {
        vectorised([=] {
            fill_by_blocks(values, digits.size(), [=](std::size_t i) { return static_cast<std::int32_t>(digits[i]); });
        });
        std::fill(values + digits.size(), values + length, 0.0);
    };
    load(a, operands.shorter);
    if (a != b) load(b, operands.longer);
    convolve(a, b, length);

    with_sum_type<NarrowSum<Digit>, Word>(operands.largest_sum, [&]<class Sum>(Sum) {
        vectorised([=] {
            fill_by_blocks(out, size, [=](std::size_t i) {
                if constexpr (sizeof(Sum) == 2) {
                    // No value is below -1/4, and lround is not vectorised.
                    // NOLINTNEXTLINE(bugprone-incorrect-roundings)
                    return modulus.reduce(static_cast<Sum>(static_cast<std::int32_t>(a[i] + 0.5)));
                } else {
                    // The sum has no bits left for a fraction, so its lowest bits are the nearest integer.
                    constexpr double shift = 0x1.8p52;
                    return modulus.reduce(
                        static_cast<Sum>(std::bit_cast<Word>(a[i] + shift) - std::bit_cast<Word>(shift)));
                }
            });
        });
    });
}

std::size_t bits_of_sum(DoubleWord sum) noexcept {
    const auto high = static_cast<Word>(sum >> 64);
    return high != 0 ? 64 + std::bit_width(high) : std::bit_width(static_cast<Word>(sum));
}

/// The limbs of the polynomial's value at 2^bits.
template <class Digit>
std::vector<Word> evaluate_at_power_of_two(std::span<const Digit> digits, std::size_t bits) {
    std::vector<Word> value((digits.size() - 1) * bits / 64 + 2);
    for (std::size_t i = 0, at = 0; i < digits.size(); ++i, at += bits) {
        const DoubleWord shifted = DoubleWord{digits[i]} << at % 64;
        value[at / 64] |= static_cast<Word>(shifted);
        value[at / 64 + 1] = static_cast<Word>(shifted >> 64);
    }
    if (value.back() == 0) value.pop_back();
    return value;
}

/// Kronecker substitution: one product of integers, with room enough between the digits that no sum carries.
template <class Digit>
void kronecker_product(const DigitModulus& modulus, Digit* out, const DigitOperands<Digit>& operands) {
    const std::size_t bits = bits_of_sum(operands.largest_sum);
    const std::size_t size = operands.product_size();
    std::vector<Word> product(size * bits / 64 + 4);
    std::vector<Word> a = evaluate_at_power_of_two(operands.longer, bits);
    if (operands.is_square()) {
        mpn_sqr(product.data(), a.data(), std::ssize(a));
    } else {
        std::vector<Word> b = evaluate_at_power_of_two(operands.shorter, bits);
        if (a.size() < b.size()) std::swap(a, b);
        mpn_mul(product.data(), a.data(), std::ssize(a), b.data(), std::ssize(b));
    }

    const auto word_at = [&](std::size_t at) {
        return static_cast<Word>((DoubleWord{product[at / 64 + 1]} << 64 | product[at / 64]) >> at % 64);
    };
    const DoubleWord mask = (DoubleWord{1} << bits) - 1;
    for (std::size_t i = 0, at = 0; i < size; ++i, at += bits) {
        out[i] =
            static_cast<Digit>(bits <= 64 ? modulus.reduce(word_at(at) & static_cast<Word>(mask))
                                          : modulus.reduce((DoubleWord{word_at(at + 64)} << 64 | word_at(at)) & mask));
    }
}

enum class DigitMethod { schoolbook, fourier, kronecker };

DigitMethod choose_digit_method(const DigitModulus& modulus, std::size_t shorter, std::size_t longer) noexcept {
    const bool may_transform =
        modulus.largest_sum(longer) <= exact_convolution_bound && shorter + longer - 1 <= longest_convolution;
    const DoubleWord largest = modulus.largest_sum(shorter);
    const std::size_t schoolbook_limit = largest <= UINT16_MAX   ? 160
                                         : largest <= UINT32_MAX ? 64
                                         : may_transform         ? 24
                                                                 : 48;
    if (shorter <= schoolbook_limit) return DigitMethod::schoolbook;
    return may_transform ? DigitMethod::fourier : DigitMethod::kronecker;
}

template <class Digit>
void multiply_any_digits(const DigitModulus& modulus, Digit* out, std::span<const Digit> a, std::span<const Digit> b) {
    if (a.size() > b.size()) std::swap(a, b);
    const DigitOperands<Digit> operands{a, b, modulus.largest_sum(a.size())};
    switch (choose_digit_method(modulus, a.size(), b.size())) {
    case DigitMethod::fourier: return fourier_product(modulus, out, operands);
    case DigitMethod::kronecker: return kronecker_product(modulus, out, operands);
    case DigitMethod::schoolbook:
        return with_sum_type<NarrowSum<Digit>, Wider<Wider<Digit>>>(
            operands.largest_sum, [&]<class Sum>(Sum) { schoolbook_product<Sum>(modulus, out, operands); });
    }
}

} // namespace

void multiply_digits(const DigitModulus& modulus, std::uint8_t* out, std::span<const std::uint8_t> a,
                     std::span<const std::uint8_t> b) {
    multiply_any_digits(modulus, out, a, b);
}

void multiply_digits(const DigitModulus& modulus, std::uint32_t* out, std::span<const std::uint32_t> a,
                     std::span<const std::uint32_t> b) {
    multiply_any_digits(modulus, out, a, b);
}

Word digit_product_cost(const DigitModulus& modulus, std::size_t length) noexcept {
    const Word layers = std::bit_width(length);
    const Word bits = bits_of_sum(modulus.largest_sum(length));
    switch (choose_digit_method(modulus, length, length)) {
    case DigitMethod::fourier: return length * layers / 3;
    case DigitMethod::kronecker: return length * bits * layers * layers / 256;
    case DigitMethod::schoolbook: break;
    }
    return length + length * length / (bits <= 16 ? 128 : bits <= 32 ? 32 : 4);
}

} // namespace nimbers::detail
