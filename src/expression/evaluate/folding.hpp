#pragma once

// Doing once what is the same at every point.

#include "expression/evaluate/evaluator.hpp"

namespace nimbers::detail {

/// The value of a subtree without variables, as a label or an integer; nothing if it has none within the limits.
std::optional<Integer> constant_value(const Syntax& syntax, std::uint32_t root, Evaluator& evaluator);

/// The same tree with one literal for each constant subexpression that has a value. An integer may be negative.
Syntax fold_constants(const Syntax& syntax, Evaluator& evaluator);

/// The same tree with each sum or product over a fixed range of integers written out term by term, as far as a
/// quarter of a megabyte of text would go. A loop without variables is left for folding.
Syntax unroll_ranges(const Syntax& syntax, Evaluator& evaluator);

} // namespace nimbers::detail
