#pragma once

// Products of polynomials over GF(p), modulo x^length + 1, through those of convolution.hpp. Where whole digits would
// make a product inexact, they are cut into pieces, and a spectrum is those of the pieces side by side.

#include "kernels/digits/real_digits.hpp"

#include <optional>
#include <span>

namespace nimbers::detail {

class DigitTransform {
public:
    static constexpr std::size_t most_terms = 2;

    /// With the fewest pieces that keep sums of `terms` products exact, for factors of at most these many digits.
    static std::optional<DigitTransform> plan(const DigitModulus& modulus, std::size_t length, std::size_t left_count,
                                              std::size_t right_count, std::size_t terms) noexcept;

    std::size_t length() const noexcept { return length_; }
    std::size_t pieces() const noexcept { return pieces_.count(); }
    std::size_t spectrum_size() const noexcept { return pieces() * length_; }
    /// The room that `backward` needs. With one piece, it may be a spectrum that is not wanted again.
    std::size_t room_size() const noexcept { return pieces() == 1 ? length_ : 2 * length_; }

    template <class Digit>
    void forward(double* spectrum, const Digit* digits, std::size_t count) const;

    /// Writes `count` digits, from number `first` on, of the sum of the products left[i] * right[i].
    template <class Digit>
    void backward(Digit* out, std::size_t first, std::size_t count, std::span<const double* const> left,
                  std::span<const double* const> right, double* room) const;

private:
    DigitTransform(const DigitPieces& pieces, std::size_t length) noexcept : pieces_{pieces}, length_{length} {}

    DigitPieces pieces_;
    std::size_t length_;
};

} // namespace nimbers::detail
