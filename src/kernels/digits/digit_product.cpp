#include "kernels/digits/digit_product.hpp"

#include "kernels/aligned_scratch.hpp"
#include "kernels/digits/convolution.hpp"
#include "kernels/digits/digit_arrays.hpp"
#include "kernels/digits/digit_transform.hpp"
#include "kernels/digits/wide_vectors.hpp"
#include "kernels/scratch.hpp"

#include <algorithm>
#include <bit>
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

/// A few coefficients past a power of two are not worth a transform of twice the length: they wrap round.
std::size_t convolution_length(std::size_t shorter, std::size_t longer) noexcept {
    const std::size_t size = shorter + longer - 1;
    const std::size_t half = std::bit_ceil(size) / 2;
    return std::max(longer <= half && size - half <= half / 4 ? half : 2 * half, shortest_convolution);
}

template <class Digit>
void fourier_product(const DigitModulus& modulus, const DigitTransform& transform, Digit* out,
                     const DigitOperands<Digit>& operands) {
    const std::size_t length = transform.length();
    const std::size_t size = operands.product_size();
    const std::size_t spectra = (operands.is_square() ? 1 : 2) * transform.spectrum_size();
    const AlignedScratch<double> room{spectra + (transform.pieces() == 1 ? 0 : transform.room_size())};
    double* const a = room.data();
    double* const b = a + spectra - transform.spectrum_size();
    transform.forward(a, operands.shorter.data(), operands.shorter.size());
    if (a != b) transform.forward(b, operands.longer.data(), operands.longer.size());
    transform.backward(out, 0, std::min(size, length), {&a, 1}, {&b, 1}, transform.pieces() == 1 ? a : a + spectra);
    if (size <= length) return;

    // The coefficients that wrapped round, and were subtracted, depend only on as many leading ones.
    const std::size_t excess = size - length;
    DigitScratch<Digit> leading{2 * excess};
    multiply_digits(modulus, leading.data(), operands.shorter.last(excess), operands.longer.last(excess));
    std::copy_n(leading.data() + excess - 1, excess, out + length);
    DigitArrays<Digit>::add(modulus, out, out, out + length, excess);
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

template <class Digit>
void multiply_any_digits(const DigitModulus& modulus, Digit* out, std::span<const Digit> a, std::span<const Digit> b) {
    if (a.size() > b.size()) std::swap(a, b);
    const DigitOperands<Digit> operands{a, b, modulus.largest_sum(a.size())};
    if (suits_schoolbook(modulus, a.size())) {
        return with_sum_type<NarrowSum<Digit>, Wider<Wider<Digit>>>(
            operands.largest_sum, [&]<class Sum>(Sum) { schoolbook_product<Sum>(modulus, out, operands); });
    }
    const auto transform = DigitTransform::plan(modulus, convolution_length(a.size(), b.size()), a.size(), b.size(), 1);
    transform ? fourier_product(modulus, *transform, out, operands) : kronecker_product(modulus, out, operands);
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

bool suits_schoolbook(const DigitModulus& modulus, std::size_t shorter) noexcept {
    const DoubleWord largest = modulus.largest_sum(shorter);
    return shorter <= (largest <= UINT16_MAX ? 160 : largest <= UINT32_MAX ? 64 : largest >> 44 == 0 ? 24 : 40);
}

Word digit_product_cost(const DigitModulus& modulus, std::size_t length) noexcept {
    const Word layers = std::bit_width(length);
    const Word bits = bits_of_sum(modulus.largest_sum(length));
    if (suits_schoolbook(modulus, length)) return length + length * length / (bits <= 16 ? 128 : bits <= 32 ? 32 : 4);
    if (2 * length > longest_convolution) return length * bits * layers * layers / 256;
    const Word transforms = bits <= 46 ? 3 : 7;
    return length * layers * transforms / 9;
}

} // namespace nimbers::detail
