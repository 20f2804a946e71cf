#pragma once

// Reaching the arrays inside a Polynomial or a Matrix.

#include <nimbers/algebra/matrix.hpp>
#include <nimbers/algebra/polynomial.hpp>

#include "field/arrays.hpp"

#include <optional>
#include <vector>

namespace nimbers::detail {

struct ArrayAccess {
    static const CompactArray& entries(const Polynomial& f) noexcept { return f.coefficients_; }
    static const CompactArray& entries(const Matrix& a) noexcept { return a.entries_; }
    /// A copy of the coefficients.
    static FieldArray array(const Polynomial& f) { return f.coefficients_.expanded(); }
    static Polynomial polynomial(CompactArray coefficients) { return Polynomial{std::move(coefficients)}; }
    /// Over the finite field that they are packed for.
    static Polynomial polynomial(Packed coefficients) { return Polynomial{Access::array(std::move(coefficients))}; }
    static Matrix matrix(CompactArray entries, std::size_t rows, std::size_t columns) noexcept {
        return {std::move(entries), rows, columns};
    }
    static Matrix matrix(FieldArray entries, std::size_t rows, std::size_t columns) {
        return {CompactArray{std::move(entries)}, rows, columns};
    }
};

inline const CompactArray& entries_of(const Polynomial& f) noexcept {
    return ArrayAccess::entries(f);
}

inline const CompactArray& entries_of(const Matrix& a) noexcept {
    return ArrayAccess::entries(a);
}

inline Parent parent_of(const CompactArray& entries) {
    return Access::parent(entries.elements());
}

/// Throws FieldMismatch.
inline Parent common_parent(const CompactArray& a, const CompactArray& b) {
    return common_parent(parent_of(a), parent_of(b));
}

inline const FieldState& state_of(const CompactArray& entries) noexcept {
    return *packed_of(entries.elements()).state();
}

inline const FieldState& state_of(const Polynomial& f) noexcept {
    return state_of(entries_of(f));
}

/// A copy, in the form that the field's batch operations take.
inline Packed packed_of(const CompactArray& entries) {
    FieldArray copy = entries.expanded();
    return std::move(Access::packed(copy));
}

inline Packed packed_of(const Polynomial& f) {
    return packed_of(entries_of(f));
}

/// Entries as a FieldArray, which is a copy only if they are bits.
class Expanded {
public:
    explicit Expanded(const CompactArray& entries) : entries_{&entries} {
        if (entries.holds_bits()) copy_.emplace(entries.expanded());
    }

    const FieldArray& array() const noexcept { return copy_ ? *copy_ : entries_->elements(); }
    const Packed& packed() const noexcept { return packed_of(array()); }

private:
    const CompactArray* entries_;
    std::optional<FieldArray> copy_;
};

/// The entries of two polynomials, or of two matrices, packed for the field where they meet.
class ExpandedOperands : std::pair<Expanded, Expanded>, public Operands {
public:
    ExpandedOperands(const CompactArray& a, const CompactArray& b)
        : pair{a, b}, Operands{first.array(), second.array()} {}
};

template <class T>
ExpandedOperands operands_of(const T& a, const T& b) {
    return {entries_of(a), entries_of(b)};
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
