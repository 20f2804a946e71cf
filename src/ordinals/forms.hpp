#pragma once

// The two forms of a transfinite nimber: *sparse*, as its Cantor normal form, and *dense*, as an element of a box.

#include <nimbers/ordinals/transfinite_nimber.hpp>

#include "field/access.hpp"

#include <initializer_list>
#include <memory>
#include <optional>

namespace nimbers::detail {

struct TransfiniteAccess {
    /// Null for a sparse value.
    static const Element* dense(const TransfiniteNimber& a) noexcept { return std::get_if<Element>(&a.value_); }
    /// Null for a dense value, and perhaps for zero.
    static const SparseNimber* sparse(const TransfiniteNimber& a) noexcept {
        const auto* const terms = std::get_if<0>(&a.value_);
        return terms != nullptr ? terms->get() : nullptr;
    }
    /// The nimber that an element of a box is.
    static TransfiniteNimber from_box(Element a);
    /// The label, which for a sparse value is not copied.
    static std::shared_ptr<const Ordinal> terms(const TransfiniteNimber& a);
};

/// The label of `a` in a box, which is not made; nothing if it does not lie there.
std::optional<Integer> bits_in_box(const TransfiniteNimber& a, std::size_t box);

/// Nothing if it does not lie there.
std::optional<Element> in_box(const TransfiniteNimber& a, const StatePointer& box);

/// As an element of the least box that holds it. Throws LimitExceeded.
Element in_least_box(const TransfiniteNimber& a, const Job& job = {});

/// As in_least_box, but a value of many terms stays in the box where it last was.
Element in_some_box(const TransfiniteNimber& a, const Job& job = {});

/// The least box that holds some ordinals, if an operation there is quicker than `steps` operations on terms. Null if
/// it is not, or if the box is past the limit.
StatePointer quicker_box(std::size_t steps, std::initializer_list<const Ordinal*> operands);

/// The same for the box that a sparse value was last packed for, which is known without reading its terms.
StatePointer remembered_box(std::size_t steps, const TransfiniteNimber& a);

} // namespace nimbers::detail
