#pragma once

// Products of polynomials with small integer coefficients, by Fourier transforms in floating point. A polynomial has
// `length` coefficients, a power of two in the range below, and products are modulo x^length + 1.

#include <cstddef>
#include <span>

namespace nimbers::detail {

inline constexpr std::size_t shortest_convolution = 32;
inline constexpr std::size_t longest_convolution = std::size_t{1} << 21;

/// Replaces a polynomial by its spectrum.
void to_spectrum(double* a, std::size_t length);

/// Writes the sum of the products left[i] * right[i], given their spectra. `out` may be one of those.
void from_spectra(double* out, std::span<const double* const> left, std::span<const double* const> right,
                  std::size_t length);

/// For each of the products in such a sum, multiply the Euclidean lengths of its factors. If these add up to no more
/// than this bound, which is 2^44 or more on x86, every coefficient rounds to the truth.
///
/// Proof, after Percival. With u = 2^-53, a complex sum has a relative error of at most u, and a product one of sqrt(5)
/// u. A stage of a transform is a product by a root and two layers of sums, each a multiple of a unitary map; so it
/// adds a relative error, in Euclidean length, of e = (2 + sqrt(5)) u plus that of the root. After s stages on each
/// factor, the product and the sum, Cauchy's inequality bounds the total of the errors in the spectrum by 2 s e +
/// (sqrt(5) + terms) u times the sum above, in units where that sum also bounds the total of the values. On the way
/// back each value reaches each coefficient by one path, with a weight of absolute value 1 and a relative error of s e.
double exact_convolution_bound(std::size_t length, std::size_t terms) noexcept;

} // namespace nimbers::detail
