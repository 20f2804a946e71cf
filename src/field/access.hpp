#pragma once

// Between the public handles and the packed forms behind them.

#include <nimbers/core/errors.hpp>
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

/// Whether two fields are the same, or are levels of one tower.
bool are_related(const FieldState& a, const FieldState& b) noexcept;

/// Where elements of two parents meet: the larger level, in a whole tower if either is. Throws FieldMismatch.
Parent common_parent(const Parent& a, const Parent& b);

/// `a` in the least level of its tower that holds it and is not below `floor`, as an element of that finite field.
/// An element of a field that is no level is returned as it is.
Element lower_toward(const Element& a, unsigned floor);

inline Element in_smallest_level(const Element& a) {
    return lower_toward(a, 0);
}

/// Whether powers and inverses first move an element of this field to the least level that holds it, so that their
/// cost, and with it any limit, depends on the label alone. In a short field the move would cost more than it saves.
inline bool lowers_operands(const FieldState& field) noexcept {
    return field.as_level() != nullptr && field.stride() > 256;
}

/// `a` packed for `parent`, whose state is the state of `a` or a level above it.
Element raise_to(const Parent& parent, const Element& a);

/// An element of a level as one of the level above. Throws LimitExceeded from the top level.
Element one_level_up(const Element& a);

} // namespace nimbers::detail
