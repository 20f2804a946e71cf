#pragma once

// Packed arrays: making them, moving them between levels, and reaching those inside a Polynomial or a Matrix.

#include <nimbers/algebra/matrix.hpp>
#include <nimbers/algebra/polynomial.hpp>

#include "field/access.hpp"

#include <optional>
#include <span>
#include <vector>

namespace nimbers::detail {

using In = FieldState::In;
using Out = FieldState::Out;

struct ArrayAccess {
    static const Array& array(const Polynomial& f) noexcept { return f.array_; }
    static const Array& array(const Matrix& a) noexcept { return a.array_; }
    /// Drops leading zeros. Throws LimitExceeded past limits::polynomial_degree.
    static Polynomial polynomial(Packed coefficients, bool whole_tower = false);
    static Matrix matrix(Array entries, std::size_t rows, std::size_t columns) noexcept {
        return {std::move(entries), rows, columns};
    }
};

inline const Packed& packed_of(const Polynomial& f) noexcept {
    return ArrayAccess::array(f).packed;
}

inline const FieldState& state_of(const Polynomial& f) noexcept {
    return *packed_of(f).state();
}

inline Parent parent_of(const Array& array) {
    return {array.packed.state(), array.whole_tower};
}

inline Element element_at(const Array& array, std::size_t index) {
    return unpack(parent_of(array), array.packed.at(index));
}

/// The bits of the longest label.
inline std::size_t label_bits(const FieldState& field) noexcept {
    return bit_length(field.size()) - (field.characteristic() == 2 ? 1 : 0);
}

/// Whether a dot product is the field's cheapest way to many products. It is where reducing a product costs more
/// than forming it, since a dot product reduces once; other fields gain more from preparing one scale factor.
inline bool prefers_dot(const FieldState& field) noexcept {
    return field.characteristic() == 2 ? field.stride() == sizeof(Word) : field.degree() == 1 && field.stride() > 1;
}

/// Throws LimitExceeded if this many elements are past limits::array_bytes.
void check_array_size(const FieldState& field, const Integer& count);

/// Throws LimitExceeded past limits::polynomial_degree.
void check_polynomial_degree(const Integer& degree);

/// `count` zeros. Throws as check_array_size does.
Packed zeros(const StatePointer& state, std::size_t count);

/// A copy of `count` elements from `first` on.
Packed slice(const Packed& array, std::size_t first, std::size_t count);

/// Drops the zeros at the end.
void trim(Packed& array);

/// Elements of a field, packed; in a whole tower, in the highest of their levels. Throws as Field::element does.
Array pack_all(const Field& field, std::span<const Element> elements);

std::vector<Element> unpack_all(const Array& array);

/// Sorts with one conversion to a label for each element.
void sort_by_label(std::vector<Element>& elements);

/// Where some elements and `parent` meet. Throws FieldMismatch.
Parent common_parent(Parent parent, std::span<const Element> elements);

/// The same elements, packed for a level at or above their own.
Packed raised(const Packed& array, const StatePointer& state);

/// The same elements, packed for the level below their own, if they all lie there.
std::optional<Packed> lowered(const Packed& array);

/// The same elements in the least level that holds them all.
Packed in_smallest_level(Packed array);

/// Whether two arrays hold equal elements, whatever their levels.
bool same_elements(const Array& a, const Array& b);

/// Two arrays packed for the field where they meet. Only one in a lower level is copied. Throws FieldMismatch.
class Operands {
public:
    Operands(const Array& left, const Array& right);
    Operands(const Polynomial& f, const Polynomial& g) : Operands{ArrayAccess::array(f), ArrayAccess::array(g)} {}
    Operands(const Matrix& a, const Matrix& b) : Operands{ArrayAccess::array(a), ArrayAccess::array(b)} {}
    Operands(const Operands&) = delete;
    Operands& operator=(const Operands&) = delete;
    ~Operands() = default;

    const Parent& parent() const noexcept { return parent_; }
    const FieldState& field() const noexcept { return *parent_.state; }
    const Packed& left() const noexcept { return *left_; }
    const Packed& right() const noexcept { return *right_; }

    Polynomial polynomial(Packed coefficients) const {
        return ArrayAccess::polynomial(std::move(coefficients), parent_.whole_tower);
    }

private:
    Parent parent_;
    std::optional<Packed> copy_;
    const Packed* left_;
    const Packed* right_;
};

/// out[i] = a[count - 1 - i]. Nothing overlaps.
void reverse_elements(const FieldState& field, Out out, In a, std::size_t count);

/// Writes the transpose of `a`, which has these rows and columns. Nothing overlaps.
void transpose_elements(const FieldState& field, Out out, In a, std::size_t rows, std::size_t columns);

} // namespace nimbers::detail
