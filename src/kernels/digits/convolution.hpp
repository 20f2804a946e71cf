#pragma once

// Products of polynomials with small integer coefficients, by Fourier transforms in floating point.

#include <cstddef>
#include <cstdint>

namespace nimbers::detail {

inline constexpr std::size_t shortest_convolution = 32;
inline constexpr std::size_t longest_convolution = std::size_t{1} << 19;

/// If the Euclidean lengths of the two operands have a product of at most this, every coefficient of a convolution is
/// within 1/4 of the truth. Each of the 3 * 18 layers of butterflies is a multiple of a unitary map, and adds a
/// relative error below 32 * 2^-53, that of its roots included; so the error is below 2^-42 times that product.
inline constexpr std::uint64_t exact_convolution_bound = std::uint64_t{1} << 40;

/// Replaces `a` by a * b and leaves rubbish in `b`, which may be `a`. Each has `length` coefficients, a power of two
/// in the range above, and the product must fit in as many.
void convolve(double* a, double* b, std::size_t length);

} // namespace nimbers::detail
