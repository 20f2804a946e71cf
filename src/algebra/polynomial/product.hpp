#pragma once

// Products of packed polynomials.

#include "algebra/arrays.hpp"
#include "algebra/work.hpp"

namespace nimbers::detail {

/// Up to this many coefficients, the schoolbook product is the fastest.
std::size_t schoolbook_length(const FieldState& field) noexcept;

/// Roughly the work in a product of polynomials of these lengths. The same on every machine.
Word product_work(const FieldState& field, std::size_t a_count, std::size_t b_count);

/// Writes the a_count + b_count - 1 coefficients of a product. Neither factor is empty, and `out` overlaps neither.
void convolve(const StatePointer& state, Out out, In a, std::size_t a_count, In b, std::size_t b_count);

/// How many coefficients at the low end are zero, not counting the last. They only shift a product, at no cost.
std::size_t low_zeros(const Packed& a) noexcept;

/// The product of two polynomials packed alike; empty if either is.
Packed convolve(const Packed& a, const Packed& b);

} // namespace nimbers::detail
