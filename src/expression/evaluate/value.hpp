#pragma once

// Where an expression is evaluated, and what it gives.

#include <nimbers/core/digit_group.hpp>
#include <nimbers/core/label.hpp>
#include <nimbers/field/field.hpp>
#include <nimbers/ordinals/transfinite_nimber.hpp>

#include <string>
#include <variant>

namespace nimbers::detail {

/// All the nimbers below w^w^w.
struct Ordinals {
    friend bool operator==(Ordinals, Ordinals) = default;
};

/// A DigitGroup has only sums, differences and `times`.
using Arithmetic = std::variant<Field, DigitGroup, Ordinals>;

/// An element of a field; or an Integer, which is an ordinary integer or a label in a DigitGroup. In Ordinals an
/// element is a TransfiniteNimber, and ordinary arithmetic gives an Ordinal only where the result is infinite.
using Value = std::variant<Element, Integer, TransfiniteNimber, Ordinal>;

/// An Integer if it is finite.
Value ordinary_value(Ordinal a);
/// What a value is in ordinary arithmetic: the label of an element, and otherwise itself.
Value ordinary_value(const Value& value);

/// Throws DomainError if the label is infinite.
Integer label_of(const Value& value);
/// Throws DomainError for a negative integer.
Ordinal ordinal_of(const Value& value);

void append_label(std::string& out, const Value& value, Notation notation);
/// For a message: whole when it is short, otherwise described by its length.
std::string abbreviate_label(const Value& value);

} // namespace nimbers::detail
