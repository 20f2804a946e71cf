#pragma once

#include "expression/evaluate/evaluator.hpp"

namespace nimbers::detail {

/// Throws DomainError unless the arithmetic is a finite field.
const Field& field_to_run_over(const Arithmetic& arithmetic);

/// How many integers there are from first to last; none if last is first - 1. Throws DomainError if it is less.
Integer terms_of_range(const Integer& first, const Integer& last);

/// The value of a sum, a product or a count, given the values of its operands, and what it cost. It runs on all
/// threads, and on arrays where it can. Throws DomainError if a term of a sum or product is undefined or the range runs
/// backward, and LimitExceeded, before the first term, if the terms would cost more than `allowed`.
std::pair<Value, Cost> evaluate_loop(const Loop& loop, const Node& node, std::span<const Value> operands,
                                     const Arithmetic& arithmetic, Cost allowed, const Job& job);

} // namespace nimbers::detail
