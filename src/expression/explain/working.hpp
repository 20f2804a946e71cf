#pragma once

#include "expression/evaluate/evaluator.hpp"

namespace nimbers::detail {

/// The working of an expression, as one equation a line with its reason in a comment. Sums and products are worked
/// by hand, and any other operation is one line. The last line ends in the value. Throws as Evaluator::evaluate does,
/// and LimitExceeded if the working is too long to read.
std::vector<std::string> show_working(Evaluator& evaluator, const Syntax& syntax, std::span<const Value> variables,
                                      Notation notation);

} // namespace nimbers::detail
