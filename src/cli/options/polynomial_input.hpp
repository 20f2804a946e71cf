#pragma once

// The polynomial that roots and factor take.

#include "cli/command.hpp"
#include "expression/evaluate/polynomial_text.hpp"
#include "expression/notation.hpp"

namespace nimbers::cli {

Option polynomial_input_option();

/// The polynomial of the one operand or of --input, in which the names of the notation are constants. It is within the
/// limit on degrees for roots and factors, but for any additive terms that it is to keep.
detail::WrittenPolynomial chosen_polynomial(const Arguments& arguments, const detail::Arithmetic& where,
                                            const detail::ElementNotation& notation, bool keeps_additive_terms = false);

/// Throws LimitExceeded past the limit on degrees for roots and factors.
Polynomial dense_for_factoring(const detail::WrittenPolynomial& f);

} // namespace nimbers::cli
