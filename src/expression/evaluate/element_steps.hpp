#pragma once

// The operations whose operands are elements, written once for Element and TransfiniteNimber.

#include <nimbers/core/job.hpp>

#include "expression/evaluate/value.hpp"
#include "expression/syntax/syntax.hpp"

namespace nimbers::detail {

template <class T>
T pop_value(std::vector<Value>& stack) {
    T value = std::get<T>(std::move(stack.back()));
    stack.pop_back();
    return value;
}

/// Replaces the operands of a node, which has some, by its value.
template <class T>
void step_on_elements(const Node& node, std::vector<Value>& stack, const Job& job);

/// Throws DomainError unless there is a subfield of degree n, and that has one of degree d.
void check_subfield_degrees(const Arithmetic& arithmetic, const Integer& d, const Integer& n);

/// The trace or the norm from the subfield of degree n to that of degree d. Throws DomainError if there are no such
/// subfields, or the larger does not hold `a`.
template <class T>
T relative_trace_or_norm(Operation operation, const T& a, const Integer& d, const Integer& n);

} // namespace nimbers::detail
