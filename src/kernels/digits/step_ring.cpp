#include "kernels/digits/step_ring.hpp"

#include "kernels/digits/digit_arrays.hpp"
#include "kernels/digits/digit_product.hpp"
#include "kernels/digits/wide_vectors.hpp"
#include "kernels/scratch.hpp"

#include <algorithm>
#include <vector>

namespace nimbers::detail {
namespace {

/// A digit of p0 + p1 w + p2 w^2 + p3 w^3, given the matching part of w^2 and w^3, and p0 or p1.
template <class Sum>
[[gnu::always_inline]] inline auto fold_powers_of_w(const DigitModulus& modulus, Sum base, Sum p2, std::uint32_t w2,
                                                    Sum p3, std::uint32_t w3) {
    return modulus.reduce(static_cast<Sum>(base + p2 * static_cast<Sum>(w2) + p3 * static_cast<Sum>(w3)));
}

/// Multiplies short elements side by side, one in each lane, and reduces each digit only once.
template <std::size_t Degree, std::size_t Lanes, class Sum, class Digit>
[[gnu::always_inline]] inline void multiply_abreast(const StepRing& ring, Digit* out, const Digit* a, const Digit* b) {
    using Product = std::conditional_t<sizeof(Sum) <= sizeof(Word), Sum, Word>;
    constexpr std::size_t half = Degree / 2;
    Digit block[Lanes * Degree];
    for (std::size_t at = 0; at < Lanes * Degree; at += Degree) {
        Sum sums[2 * Degree]{};
#pragma GCC unroll 8
        for (std::size_t i = 0; i < Degree; ++i) {
#pragma GCC unroll 8
            for (std::size_t j = 0; j < Degree; ++j) sums[i + j] += Product{a[at + i]} * b[at + j];
        }
#pragma GCC unroll 8
        for (std::size_t i = 0; i < Degree; ++i) {
            const auto part = i < half ? &StepRing::Pair::low : &StepRing::Pair::high;
            block[at + i] = static_cast<Digit>(fold_powers_of_w(ring.modulus, sums[i], sums[Degree + i % half],
                                                                ring.w_squared.*part, sums[Degree + half + i % half],
                                                                ring.w_cubed.*part));
        }
    }
    std::memcpy(out, block, sizeof block);
}

template <std::size_t Degree, class Digit>
void multiply_short_elements(const StepRing& ring, Digit* out, const Digit* a, const Digit* b, std::size_t count) {
    const DoubleWord bound = ring.modulus.largest_sum(Degree * 2 * ring.modulus.p());
    with_sum_type<Wider<Digit>, Wider<Wider<Digit>>>(bound, [&]<class Sum>(Sum) {
        std::size_t at = 0;
        if constexpr (sizeof(Digit) == 1) {
            static constexpr std::size_t lanes = 32;
            at = count / lanes * lanes * Degree;
            if (at != 0) {
                vectorised([=] {
                    for (std::size_t i = 0; i < at; i += lanes * Degree) {
                        multiply_abreast<Degree, lanes, Sum>(ring, out + i, a + i, b + i);
                    }
                });
            }
        }
        for (; at < count * Degree; at += Degree) multiply_abreast<Degree, 1, Sum>(ring, out + at, a + at, b + at);
    });
}

/// Reduces `count` polynomials in y, of 2 * degree digits each, to elements.
template <class Digit>
void fold_products(const StepRing& ring, std::size_t degree, Digit* out, const Digit* products, std::size_t count) {
    with_sum_type<NarrowSum<Digit>, Wider<Wider<Digit>>>(ring.modulus.largest_sum(3), [&]<class Sum>(Sum) {
        vectorised([=, &ring] {
            const std::size_t half = degree / 2;
            for (std::size_t at = 0; at < count * degree; at += half) {
                const std::size_t first = at & half;
                const Digit* const product = products + 2 * (at - first);
                const auto part = first == 0 ? &StepRing::Pair::low : &StepRing::Pair::high;
                fill_by_blocks(
                    out + at, half,
                    [=, modulus = ring.modulus, w2 = ring.w_squared.*part, w3 = ring.w_cubed.*part](std::size_t i) {
                        return fold_powers_of_w<Sum>(modulus, product[first + i], product[degree + i], w2,
                                                     product[degree + half + i], w3);
                    });
            }
        });
    });
}

template <class Digit>
void multiply_long_elements(const StepRing& ring, std::size_t degree, Digit* out, const Digit* a, const Digit* b,
                            std::size_t count) {
    DigitScratch<Digit> scratch{2 * degree};
    Digit* const product = scratch.data();
    for (std::size_t at = 0; at < count * degree; at += degree) {
        multiply_digits(ring.modulus, product, {a + at, degree}, {b + at, degree});
        product[2 * degree - 1] = 0;
        fold_products(ring, degree, out + at, product, 1);
    }
}

template <class Digit>
void multiply_elements(const StepRing& ring, std::size_t degree, Digit* out, const Digit* a, const Digit* b,
                       std::size_t count) {
    switch (degree) {
    case 2: return multiply_short_elements<2>(ring, out, a, b, count);
    case 4: return multiply_short_elements<4>(ring, out, a, b, count);
    case 8: return multiply_short_elements<8>(ring, out, a, b, count);
    default: return multiply_long_elements(ring, degree, out, a, b, count);
    }
}

} // namespace

StepRing::StepRing(Word p) noexcept : modulus{p}, non_residue{2}, offset{0}, w_squared{}, w_cubed{} {
    while (modulus.is_square(non_residue)) ++non_residue;
    const auto norm_of_w = [&] { return modulus.subtract(modulus.multiply(offset, offset), Word{non_residue}); };
    while (modulus.is_square(norm_of_w())) ++offset;

    const Word low = modulus.negate(norm_of_w());
    const Word high = modulus.multiply(2, offset);
    const auto digit = [&](Word n) { return static_cast<std::uint32_t>(modulus.reduce(n)); };
    w_squared = {digit(low), digit(high)};
    w_cubed = {digit(high * low), digit(high * high + low)};
}

void StepRing::multiply(std::size_t degree, std::uint8_t* out, const std::uint8_t* a, const std::uint8_t* b,
                        std::size_t count) const {
    multiply_elements(*this, degree, out, a, b, count);
}

void StepRing::multiply(std::size_t degree, std::uint32_t* out, const std::uint32_t* a, const std::uint32_t* b,
                        std::size_t count) const {
    multiply_elements(*this, degree, out, a, b, count);
}

// Kronecker's substitution: one product of digits, with room between the coefficients for their products.
template <class Digit>
void StepRing::convolve(std::size_t degree, Digit* out, const Digit* a, std::size_t a_count, const Digit* b,
                        std::size_t b_count) const {
    const auto spread = [degree](const Digit* elements, std::size_t count) {
        std::vector<Digit> spaced((2 * count - 1) * degree);
        for (std::size_t at = 0; at < count * degree; at += degree) std::copy_n(elements + at, degree, &spaced[2 * at]);
        return spaced;
    };
    const std::size_t count = a_count + b_count - 1;
    std::vector<Digit> products(2 * count * degree);
    multiply_digits(modulus, products.data(), spread(a, a_count), spread(b, b_count));
    fold_products(*this, degree, out, products.data(), count);
}

template void StepRing::convolve(std::size_t, std::uint8_t*, const std::uint8_t*, std::size_t, const std::uint8_t*,
                                 std::size_t) const;
template void StepRing::convolve(std::size_t, std::uint32_t*, const std::uint32_t*, std::size_t, const std::uint32_t*,
                                 std::size_t) const;

} // namespace nimbers::detail
