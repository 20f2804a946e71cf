#pragma once

// The product of two polynomials over GF(p), given by their digits, lowest first.

#include "kernels/digits/digit_modulus.hpp"

#include <cstddef>
#include <span>

namespace nimbers::detail {

/// Writes the a.size() + b.size() - 1 digits of a * b to `out`, which overlaps neither. Neither is empty.
/// Quasi-linear, and quicker still when both are the same array.
void multiply_digits(const DigitModulus& modulus, std::uint8_t* out, std::span<const std::uint8_t> a,
                     std::span<const std::uint8_t> b);
void multiply_digits(const DigitModulus& modulus, std::uint32_t* out, std::span<const std::uint32_t> a,
                     std::span<const std::uint32_t> b);

/// Whether a product with a factor of this length is quickest term by term.
bool suits_schoolbook(const DigitModulus& modulus, std::size_t shorter) noexcept;

/// Roughly how many 64-bit products that costs, for two operands of this length.
Word digit_product_cost(const DigitModulus& modulus, std::size_t length) noexcept;

} // namespace nimbers::detail
