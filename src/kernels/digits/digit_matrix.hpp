#pragma once

// Products of matrices over GF(p), summed in floating point and reduced once a block.

#include "kernels/digits/digit_modulus.hpp"

#include <cstddef>

namespace nimbers::detail {

/// The rows of a matrix, which start `pitch` digits apart.
template <class Digit>
struct DigitRows {
    Digit* digits;
    std::size_t pitch;

    Digit* operator[](std::size_t row) const noexcept { return digits + row * pitch; }
};

/// sum += left * right, where `left` is rows by depth, and `right` is depth by columns.
template <class Digit>
void add_digit_matrix_product(const DigitModulus& modulus, DigitRows<Digit> sum, DigitRows<const Digit> left,
                              DigitRows<const Digit> right, std::size_t rows, std::size_t depth, std::size_t columns);

} // namespace nimbers::detail
