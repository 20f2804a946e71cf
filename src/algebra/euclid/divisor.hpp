#pragma once

#include "algebra/transform/transform.hpp"

#include <optional>

namespace nimbers::detail {

/// A nonzero polynomial, prepared for dividing by. Long division serves where the quotient or the divisor is short;
/// otherwise a reciprocal, found by Newton's method, gives the quotient in one product and the remainder in another.
/// Where a long run of zeros follows the leading term, the quotient can be read off that many terms at a time.
class Divisor {
public:
    /// Throws DivisionByZero. `quotient_length` is how many coefficients of quotients it is to give in all.
    Divisor(const Packed& divisor, std::size_t quotient_length);

    std::size_t degree() const noexcept { return degree_; }
    /// All but the leading term, negated, without leading zeros.
    const Packed& negated_tail() const noexcept { return negated_tail_; }

    /// Replaces a polynomial by its remainder, without leading zeros, and returns the quotient.
    Packed divide(Packed& dividend) const;
    /// Leaves the remainder in the first degree() of `count` coefficients, and the quotient in the others.
    void divide_in_place(Out dividend, std::size_t count) const;

private:
    /// A factor of many products, transformed once.
    struct Transformed {
        Transformed(TransformPointer made, In coefficients, std::size_t count);
        /// Writes `count` coefficients, from number `first` on, of its product with `terms` coefficients.
        void multiply(Out out, std::size_t first, std::size_t count, In other, std::size_t terms) const;

        TransformPointer transform;
        Spectra spectrum;
    };

    void transform_factors(const Packed& divisor);
    /// Takes the `terms` coefficients above the first degree() to those of the quotient, and those to the remainder.
    void divide_by_transforms(Out dividend, std::size_t terms) const;

    std::size_t degree_;
    Packed negated_tail_;
    Storage lead_inverse_;
    bool is_monic_;
    std::size_t block_ = 1; ///< How many coefficients of the quotient are found at a time.
    Packed reciprocal_;     ///< The leading coefficients of x^N / divisor for any large N, if they are needed.
    std::optional<Transformed> transformed_reciprocal_; ///< Both or neither.
    std::optional<Transformed> transformed_divisor_;
};

} // namespace nimbers::detail
