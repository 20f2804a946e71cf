#pragma once

// Euclid's algorithm on packed polynomials, which have no leading zeros. It costs about log n products.

#include "algebra/arrays.hpp"
#include "algebra/work.hpp"

namespace nimbers::detail {

/// Roughly the work in a gcd of polynomials of these lengths.
Word gcd_work(const FieldState& field, std::size_t a_count, std::size_t b_count);

/// Replaces `dividend` by the remainder and returns the quotient. Throws DivisionByZero.
Packed divide_packed(Packed& dividend, const Packed& divisor);

/// The monic greatest common divisor of a and b, or zero. If there is a `cofactor`, it becomes the s of least degree
/// with s * a equal to that divisor modulo b.
Packed packed_gcd(Packed a, Packed b, Packed* cofactor, WorkMeter& meter);

/// The determinant of Sylvester's matrix of a and b, as one packed element; zero if either is. Costs a gcd.
Storage packed_resultant(Packed a, Packed b, const Job& job);

/// For `a` prime to the modulus, and of lower degree.
Packed inverse_modulo(Packed a, const Packed& modulus);

} // namespace nimbers::detail
