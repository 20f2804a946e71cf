#pragma once

// Packed arrays: making them, rearranging them, and moving them between fields that mix.

#include "field/access.hpp"
#include "kernels/scratch.hpp"

#include <optional>
#include <span>

namespace nimbers::detail {

using In = FieldState::In;
using Out = FieldState::Out;

inline const Packed& packed_of(const FieldArray& array) noexcept {
    return Access::packed(array);
}

/// The bits of the longest label.
inline std::size_t label_bits(const FieldState& field) {
    return field.characteristic() == 2 ? field.degree() : bit_length(field.size());
}

/// Throws LimitExceeded if this many elements are past limits::array_bytes.
void check_array_size(const FieldState& field, const Integer& count);

/// `count` zeros. Throws as check_array_size does.
Packed zeros(const StatePointer& state, std::size_t count);

/// A copy of `count` elements from `first` on.
Packed slice(const Packed& array, std::size_t first, std::size_t count);

/// Drops the zeros at the end.
void trim(Packed& array);

/// The index of the first zero, if there is one.
std::optional<std::size_t> find_zero(const Packed& array) noexcept;

/// out[i] = a[count - 1 - i]. Nothing overlaps.
void reverse_elements(const FieldState& field, Out out, In a, std::size_t count);

/// Writes the transpose of `a`, which has these rows and columns. The rows of each start its pitch apart, or have no
/// gaps. Nothing overlaps.
void transpose_elements(const FieldState& field, Out out, std::size_t out_pitch, In a, std::size_t pitch,
                        std::size_t rows, std::size_t columns);
inline void transpose_elements(const FieldState& field, Out out, In a, std::size_t rows, std::size_t columns) {
    transpose_elements(field, out, rows, a, columns, rows, columns);
}

/// Where some elements and `parent` meet. Throws FieldMismatch.
Parent common_parent(Parent parent, std::span<const Element> elements);

/// The same elements, packed for another field, if they all lie there.
std::optional<Packed> repacked(const Packed& array, const StatePointer& state);

/// The same elements, packed for a field that extends their own.
Packed raised(const Packed& array, const StatePointer& state);

/// The same elements, packed for the base of their field, if they all lie there.
std::optional<Packed> lowered(const Packed& array);

/// The same elements in the least field that holds them all, among their own and those that this is built on.
Packed in_smallest_level(Packed array);

/// Uninitialised room for packed elements.
class PackedScratch {
public:
    PackedScratch(const FieldState& field, std::size_t count)
        : stride_{field.stride()}, words_{count * stride_ / sizeof(Word) + 1} {}

    Out at(std::size_t index) noexcept { return reinterpret_cast<Out>(words_.data()) + index * stride_; }

private:
    std::size_t stride_;
    DigitScratch<Word> words_;
};

/// Two arrays packed for the field where they meet. Only one in a smaller field is copied. Throws FieldMismatch.
class Operands {
public:
    Operands(const FieldArray& left, const FieldArray& right);
    Operands(const Operands&) = delete;
    Operands& operator=(const Operands&) = delete;
    ~Operands() = default;

    const Parent& parent() const noexcept { return parent_; }
    const FieldState& field() const noexcept { return *parent_.state; }
    const Packed& left() const noexcept { return *left_; }
    const Packed& right() const noexcept { return *right_; }

    /// A result, over the field where they meet.
    FieldArray array(Packed elements) const { return Access::array(parent_, std::move(elements)); }

private:
    Parent parent_;
    std::optional<Packed> copy_;
    const Packed* left_;
    const Packed* right_;
};

} // namespace nimbers::detail
