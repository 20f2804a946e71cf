#pragma once

// Between labels and the packed elements of a StepRing, at a degree above 1.
//
// Digits 2i and 2i + 1 of a label give the element of GF(p^2) that multiplies a product of later steps, one for each
// bit of i. That product is y^j, where j is i with its bits reversed.

#include "kernels/digits/step_ring.hpp"
#include "kernels/digits/wide_vectors.hpp"

#include <algorithm>
#include <vector>

namespace nimbers::detail {

template <class Digit>
class StepLabels {
public:
    /// Labels that are `narrow` all fit in 32 bits, and are converted in vector lanes.
    StepLabels(const StepRing& ring, std::size_t degree, bool narrow) noexcept
        : modulus_{ring.modulus}, offset_{ring.offset}, half_{degree / 2}, narrow_{narrow} {}

    void encode(Digit* out, const Integer& label) const {
        std::vector<std::uint32_t> digits = Radix{modulus_.p()}.digits(label);
        if (digits.size() % 2 != 0) digits.push_back(0);
        std::fill_n(out, 2 * half_, Digit{0});
        for (std::size_t i = 0, j = 0; i < digits.size(); i += 2, j = next_place(j)) {
            out[j] = static_cast<Digit>(low_coefficient<Word>(digits[i], digits[i + 1]));
            out[half_ + j] = static_cast<Digit>(digits[i + 1]);
        }
    }

    /// The coefficients are read in order, so that only the nonzero ones cost a miss of the cache.
    Integer decode(const Digit* a) const {
        std::vector<std::uint32_t> digits(2 * half_);
        for (std::size_t i = 0, j = 0; j < half_; i = next_place(i), ++j) {
            if (a[j] == 0 && a[half_ + j] == 0) continue;
            digits[2 * i] = static_cast<std::uint32_t>(even_digit<Word>(a[j], a[half_ + j]));
            digits[2 * i + 1] = a[half_ + j];
        }
        return Radix{modulus_.p()}.from_digits(digits);
    }

    void encode_words(Digit* out, const Word* labels, std::size_t count) const {
        std::fill_n(out, 2 * half_ * count, Digit{0});
        const std::size_t abreast = count_abreast(count);
        for (std::size_t k = 0; k < abreast; k += lanes) {
            vectorised([=, *this] { encode_abreast<std::uint32_t, lanes>(out + 2 * half_ * k, labels + k); });
        }
        for (std::size_t k = abreast; k < count; ++k) encode_abreast<Word, 1>(out + 2 * half_ * k, labels + k);
    }

    void decode_words(Word* labels, const Digit* a, std::size_t count) const {
        const std::size_t abreast = count_abreast(count);
        for (std::size_t k = 0; k < abreast; k += lanes) {
            vectorised([=, *this] { decode_abreast<std::uint32_t, lanes>(labels + k, a + 2 * half_ * k); });
        }
        for (std::size_t k = abreast; k < count; ++k) decode_abreast<Word, 1>(labels + k, a + 2 * half_ * k);
    }

private:
    static constexpr std::size_t lanes = 32;

    std::size_t count_abreast(std::size_t count) const noexcept { return narrow_ ? count - count % lanes : 0; }

    /// Leaves the coefficients of leading zeros as they are.
    template <class Label, std::size_t Lanes>
    [[gnu::always_inline]] void encode_abreast(Digit* out, const Word* labels) const noexcept {
        const std::size_t half = half_;
        Label rest[Lanes];
        for (std::size_t k = 0; k < Lanes; ++k) rest[k] = static_cast<Label>(labels[k]);
        Label any_left = 1;
        for (std::size_t j = 0; any_left != 0; j = next_place(j)) {
            Label low[Lanes];
            Label high[Lanes];
            any_left = 0;
            for (std::size_t k = 0; k < Lanes; ++k) {
                const Label even = modulus_.take_digit(rest[k]);
                high[k] = modulus_.take_digit(rest[k]);
                low[k] = low_coefficient(even, high[k]);
                any_left |= rest[k];
            }
            for (std::size_t k = 0; k < Lanes; ++k) {
                out[2 * half * k + j] = static_cast<Digit>(low[k]);
                out[2 * half * k + half + j] = static_cast<Digit>(high[k]);
            }
        }
    }

    template <class Label, std::size_t Lanes>
    [[gnu::always_inline]] void decode_abreast(Word* labels, const Digit* a) const noexcept {
        const auto p = static_cast<Label>(modulus_.p());
        Label sums[Lanes]{};
        Label place = 1;
        for (std::size_t i = 0, j = 0; i < half_; ++i, j = next_place(j), place *= p * p) {
            Label low[Lanes];
            Label high[Lanes];
            for (std::size_t k = 0; k < Lanes; ++k) {
                low[k] = a[2 * half_ * k + j];
                high[k] = a[2 * half_ * k + half_ + j];
            }
            for (std::size_t k = 0; k < Lanes; ++k) sums[k] += place * (even_digit(low[k], high[k]) + p * high[k]);
        }
        for (std::size_t k = 0; k < Lanes; ++k) labels[k] = sums[k];
    }

    /// Counts with the bits reversed.
    std::size_t next_place(std::size_t j) const noexcept {
        std::size_t bit = half_ / 2;
        for (; (j & bit) != 0; bit /= 2) j ^= bit;
        return j | bit;
    }

    // even + odd * x0 = (even - odd * a) + odd * w.
    template <class Label>
    Label low_coefficient(Label even, Label odd) const noexcept {
        return modulus_.reduce(even + odd * static_cast<Label>(modulus_.p() - offset_));
    }
    template <class Label>
    Label even_digit(Label low, Label high) const noexcept {
        return modulus_.reduce(low + high * offset_);
    }

    DigitModulus modulus_;
    std::uint32_t offset_;
    std::size_t half_;
    bool narrow_;
};

} // namespace nimbers::detail
