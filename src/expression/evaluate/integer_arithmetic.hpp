#pragma once

#include "expression/evaluate/value.hpp"
#include "expression/syntax/syntax.hpp"

namespace nimbers::detail {

/// Replaces `left` by its sum, difference, product, exact quotient, non-negative power, least natural remainder,
/// greatest common divisor or binomial coefficient with `right`.
/// Throws DomainError if that is no integer, and LimitExceeded, before allocating, past limits::integer_bits.
void apply_to_integers(Operation operation, Integer& left, const Integer& right);

/// The same where either may be an infinite ordinal, and the operation is then a sum, a product or a power.
void apply_ordinary(Operation operation, Value& left, const Value& right);

} // namespace nimbers::detail
