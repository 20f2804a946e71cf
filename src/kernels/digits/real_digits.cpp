#include "kernels/digits/real_digits.hpp"

#include "kernels/digits/digit_arrays.hpp"
#include "kernels/digits/wide_vectors.hpp"

namespace nimbers::detail {
namespace {

/// Leaves the remainders in `low`, and writes the nearest quotients.
[[gnu::noinline]] void divide_reals(double* low, double* high, std::size_t size, double radix) {
    vectorised([=, inverse = 1 / radix] {
        fill_by_blocks<8>(high, size, [=](std::size_t i) { return nearest_integer(low[i] * inverse); });
        fill_by_blocks<8>(low, size, [=](std::size_t i) { return low[i] - high[i] * radix; });
    });
}

} // namespace

template <class Digit>
[[gnu::noinline]] void DigitPieces::split(double* out, std::size_t pitch, const Digit* digits, std::size_t size) const {
    vectorised([=, pieces = *this] {
        fill_by_blocks(out, size, [=](std::size_t i) {
            std::uint32_t digit = digits[i];
            pieces.balance(digit);
            return static_cast<std::int32_t>(digit);
        });
    });
    for (std::size_t piece = 1; piece < count_; ++piece, out += pitch) divide_reals(out, out + pitch, size, radix_);
}

void DigitPieces::join_rounded(double* high, const double* low, std::size_t size) const {
    vectorised([=, pieces = *this] {
        fill_by_blocks<8>(high, size, [=](std::size_t i) {
            double joined = nearest_integer(high[i]);
            pieces.join(joined, nearest_integer(low[i]));
            return joined;
        });
    });
}

template <class Digit>
void DigitPieces::round(Digit* out, const double* values, std::size_t size) const {
    vectorised([=, pieces = *this] {
        fill_by_blocks<32 / sizeof(Digit)>(out, size, [=](std::size_t i) {
            double integer = nearest_integer(values[i]);
            pieces.reduce(integer);
            auto digit = static_cast<std::uint32_t>(static_cast<std::int32_t>(integer));
            pieces.unbalance(digit);
            return digit;
        });
    });
}

template void DigitPieces::split(double*, std::size_t, const std::uint8_t*, std::size_t) const;
template void DigitPieces::split(double*, std::size_t, const std::uint32_t*, std::size_t) const;
template void DigitPieces::round(std::uint8_t*, const double*, std::size_t) const;
template void DigitPieces::round(std::uint32_t*, const double*, std::size_t) const;

} // namespace nimbers::detail
