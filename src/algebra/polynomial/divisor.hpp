#pragma once

#include "algebra/arrays.hpp"

namespace nimbers::detail {

/// A nonzero polynomial, prepared for dividing by. Long division serves where the quotient or the divisor is short;
/// otherwise a reciprocal, found by Newton's method, gives the quotient in one product and the remainder in another.
class Divisor {
public:
    /// Throws DivisionByZero. `quotient_length` is how many coefficients of quotients it is to give in all.
    Divisor(const Packed& divisor, std::size_t quotient_length);

    std::size_t degree() const noexcept { return degree_; }

    /// Replaces a polynomial by its remainder, without leading zeros.
    void reduce(Packed& dividend) const;
    /// The same, and returns the quotient.
    Packed divide(Packed& dividend) const;

private:
    void divide_in_place(Packed& dividend) const;

    std::size_t degree_;
    Packed negated_tail_; ///< All but the leading term, negated, without leading zeros.
    Storage lead_inverse_;
    bool is_monic_;
    Packed reciprocal_; ///< The leading coefficients of x^N / divisor for any large N; empty for long division.
};

} // namespace nimbers::detail
