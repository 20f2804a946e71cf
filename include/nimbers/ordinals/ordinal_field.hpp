#pragma once

#include <nimbers/core/job.hpp>
#include <nimbers/field/field.hpp>
#include <nimbers/ordinals/transfinite_nimber.hpp>

namespace nimbers {

/// The one GF(2^n) that lies inside the transfinite nimbers. It is labelled by rank: element(i) is its i-th least
/// ordinal. For n a power of two it equals that level of NimField.
class OrdinalField : public Field {
public:
    /// Throws DomainError unless the degree is positive, and LimitExceeded if its ordinals are too long.
    explicit OrdinalField(const detail::IntegerArgument& degree, const Job& job = {});

    using Field::contains;
    using Field::element;
    /// Throws DomainError if `a` does not lie here.
    [[nodiscard]] Element element(const TransfiniteNimber& a) const;
    [[nodiscard]] bool contains(const TransfiniteNimber& a) const;
    /// The nimber that an element of this field is. Throws as element(a) does.
    [[nodiscard]] TransfiniteNimber ordinal(const Element& a) const;

private:
    friend class Field;
    explicit OrdinalField(detail::Parent parent) noexcept : Field{std::move(parent)} {}
    static bool describes(const detail::Parent& parent) noexcept;
};

} // namespace nimbers
