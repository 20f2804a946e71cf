#pragma once

// Between the public handles and the packed forms behind them.

#include <nimbers/core/errors.hpp>
#include <nimbers/field/array.hpp>
#include <nimbers/field/element.hpp>
#include <nimbers/field/field.hpp>

#include "field/state.hpp"
#include "field/towers/levels.hpp"

#include <optional>

namespace nimbers::detail {

struct Access {
    static const Parent& parent(const Field& field) noexcept { return field.parent_; }
    static const Parent& parent(const Element& a) noexcept { return a.parent_; }
    static Parent& parent(Element& a) noexcept { return a.parent_; }
    static const std::byte* data(const Element& a) noexcept { return a.value_.data(); }
    static std::byte* data(Element& a) noexcept { return a.value_.data(); }

    /// The zero of parent.state.
    static Element zero(Parent parent) {
        const std::size_t stride = parent.state->stride();
        return Element{std::move(parent), stride};
    }
    /// The handle for a parent; for a whole tower, parent.state may be any level.
    static Field field(Parent parent);

    static Parent parent(const FieldArray& array) { return {array.packed_.state(), array.whole_tower_}; }
    static const Packed& packed(const FieldArray& array) noexcept { return array.packed_; }
    static Packed& packed(FieldArray& array) noexcept { return array.packed_; }
    /// Elements of the finite field that they are packed for.
    static FieldArray array(Packed packed) noexcept { return {std::move(packed), false}; }
    /// Elements of `parent`; for a whole tower, they may be packed for any level.
    static FieldArray array(const Parent& parent, Packed packed) noexcept {
        return {std::move(packed), parent.whole_tower};
    }
};

/// A label that is too large for a finite field. A caller that knows a better way out than a higher level gives it.
struct LabelOutsideField : DomainError {
    using DomainError::DomainError;
};

/// The arithmetic that holds `a`: its field's, or in a whole tower that of some level it lies in.
inline const FieldState& state_of(const Element& a) noexcept {
    return *Access::parent(a).state;
}

/// The arithmetic of a finite field. Throws DomainError for a whole tower, saying that `what` needs a fixed field.
const StatePointer& finite_state(const Field& field, std::string_view what);

/// The element of `parent` that is packed at `value`.
Element unpack(Parent parent, FieldState::In value);

/// The label of `a` if its field's labels all fit in a word. Never allocates.
std::optional<Word> word_label(const Element& a);

bool is_one(const Element& a);

/// Whether one of two fields is built on the other. A whole tower mixes only with its levels.
bool do_mix(const Parent& a, const Parent& b) noexcept;
/// Throws FieldMismatch unless they do.
void check_mix(const Parent& a, const Parent& b);

/// Where elements of two parents meet: the larger field, in a whole tower if either is. Throws FieldMismatch.
Parent common_parent(const Parent& a, const Parent& b);

/// Packs elements of `from` for `to`, by way of the largest field that both are built on. False unless all lie there.
bool repack(const FieldState& to, FieldState::Out out, const FieldState& from, FieldState::In a, std::size_t count = 1);

/// `a` as an element of the least field that holds it, among its own and those that this is built on.
Element in_smallest_level(const Element& a);

/// The least of a field and those that it is built on whose degree is a multiple of `degree`, as its own must be.
StatePointer least_base(StatePointer field, std::size_t degree);

/// Whether powers and inverses first move an element of this field to the least base that holds it, so that their
/// cost, and with it any limit, depends on the label alone. In a short field the move would cost more than it saves.
inline bool lowers_operands(const FieldState& field) noexcept {
    return field.stride() > 256;
}

/// `a` packed for `parent`, whose state extends that of `a`.
Element raise_to(const Parent& parent, const Element& a);

/// `degree` as that of a subfield. Throws DomainError if `field` has no such subfield, or is a whole tower, saying that
/// `what` needs a fixed field.
std::size_t checked_subfield_degree(const Field& field, const Integer& degree, std::string_view what);
/// A field has one subfield of each degree that divides its own, so any field of that size names it.
std::size_t degree_as_subfield(const Field& field, const Field& subfield);

/// An element of a level as one of the level above. Throws LimitExceeded from the top level.
Element one_level_up(const Element& a);

} // namespace nimbers::detail
