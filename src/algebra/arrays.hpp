#pragma once

// Reaching the arrays inside a Polynomial or a Matrix.

#include <nimbers/algebra/matrix.hpp>
#include <nimbers/algebra/polynomial.hpp>

#include "field/arrays.hpp"

#include <vector>

namespace nimbers::detail {

struct ArrayAccess {
    static const FieldArray& array(const Polynomial& f) noexcept { return f.coefficients_; }
    static const FieldArray& array(const Matrix& a) noexcept { return a.entries_; }
    /// Over the finite field that they are packed for.
    static Polynomial polynomial(Packed coefficients) { return Polynomial{Access::array(std::move(coefficients))}; }
    static Matrix matrix(FieldArray entries, std::size_t rows, std::size_t columns) noexcept {
        return {std::move(entries), rows, columns};
    }
};

inline const Packed& packed_of(const Polynomial& f) noexcept {
    return packed_of(ArrayAccess::array(f));
}

inline const FieldState& state_of(const Polynomial& f) noexcept {
    return *packed_of(f).state();
}

/// Two polynomials, or two matrices, packed for the field where they meet.
template <class T>
Operands operands_of(const T& a, const T& b) {
    return {ArrayAccess::array(a), ArrayAccess::array(b)};
}

/// A result, over the field where they meet.
inline Polynomial polynomial_over(const Operands& operands, Packed coefficients) {
    return Polynomial{operands.array(std::move(coefficients))};
}

/// Below this length, a dot product spends most of its time getting started.
inline constexpr std::size_t shortest_dot = 8;

/// Whether a dot product is the field's cheapest way to many products. It is where reducing a product costs more
/// than forming it, since a dot product reduces once; other fields gain more from preparing one scale factor.
inline bool prefers_dot(const FieldState& field) noexcept {
    return field.characteristic() == 2 ? field.stride() == sizeof(Word) : field.degree() == 1 && field.stride() > 1;
}

/// Throws LimitExceeded past limits::polynomial_degree.
void check_polynomial_degree(const Integer& degree);

/// The field where an element and some others meet. Throws FieldMismatch.
inline Field common_field(const Element& a, std::span<const Element> others) {
    return Access::field(common_parent(Access::parent(a), others));
}

std::vector<Element> unpack_all(const FieldArray& array);

/// Sorts with one conversion to a label for each element.
void sort_by_label(std::vector<Element>& elements);

} // namespace nimbers::detail
