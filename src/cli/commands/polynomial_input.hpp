#pragma once

// The polynomial that roots and factor take.

#include "cli/command.hpp"

#include <nimbers/algebra/polynomial.hpp>

namespace nimbers::cli {

Option polynomial_input_option();

/// The polynomial of the one operand or of --input, within the limit on degrees for roots and factors.
Polynomial chosen_polynomial(const Arguments& arguments, const Field& field);

} // namespace nimbers::cli
