#include "kernels/digits/digit_transform.hpp"

#include "kernels/digits/convolution.hpp"

#include <algorithm>

namespace nimbers::detail {

std::optional<DigitTransform> DigitTransform::plan(const DigitModulus& modulus, std::size_t length,
                                                   std::size_t left_count, std::size_t right_count,
                                                   std::size_t terms) noexcept {
    if (length < shortest_convolution || length > longest_convolution || terms > most_terms) return std::nullopt;
    const double mean_count = std::sqrt(static_cast<double>(left_count * right_count));
    for (std::size_t count = 1; count <= DigitPieces::most; ++count) {
        const DigitPieces pieces{modulus, count};
        const double lengths = static_cast<double>(count * terms) * pieces.largest() * pieces.largest() * mean_count;
        if (lengths <= exact_convolution_bound(length, count * terms)) return DigitTransform{pieces, length};
    }
    return std::nullopt;
}

template <class Digit>
void DigitTransform::forward(double* spectrum, const Digit* digits, std::size_t count) const {
    constexpr std::size_t cached = 1024;
    for (std::size_t first = 0; first < count; first += cached) {
        pieces_.split(spectrum + first, length_, digits + first, std::min(cached, count - first));
    }
    for (double* piece = spectrum; piece != spectrum + spectrum_size(); piece += length_) {
        std::fill(piece + count, piece + length_, 0.0);
        to_spectrum(piece, length_);
    }
}

// Horner's rule in the radix of the pieces.
template <class Digit>
void DigitTransform::backward(Digit* out, std::size_t first, std::size_t count, std::span<const double* const> left,
                              std::span<const double* const> right, double* room) const {
    const auto find_part = [&](double* part, std::size_t power) {
        const double* factors[2][most_terms * DigitPieces::most];
        std::size_t terms = 0;
        for (std::size_t i = 0; i < pieces(); ++i) {
            for (std::size_t term = 0; term < left.size() && power - i < pieces(); ++term, ++terms) {
                factors[0][terms] = left[term] + i * length_;
                factors[1][terms] = right[term] + (power - i) * length_;
            }
        }
        from_spectra(part, {factors[0], terms}, {factors[1], terms}, length_);
    };
    double* const sum = room + first;
    find_part(room, 2 * pieces() - 2);
    for (std::size_t power = 2 * pieces() - 2; power-- > 0;) {
        find_part(room + length_, power);
        pieces_.join_rounded(sum, sum + length_, count);
    }
    pieces_.round(out, sum, count);
}

template void DigitTransform::forward(double*, const std::uint8_t*, std::size_t) const;
template void DigitTransform::forward(double*, const std::uint32_t*, std::size_t) const;
template void DigitTransform::backward(std::uint8_t*, std::size_t, std::size_t, std::span<const double* const>,
                                       std::span<const double* const>, double*) const;
template void DigitTransform::backward(std::uint32_t*, std::size_t, std::size_t, std::span<const double* const>,
                                       std::span<const double* const>, double*) const;

} // namespace nimbers::detail
