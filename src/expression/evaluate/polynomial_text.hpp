#pragma once

#include <nimbers/expression/polynomial_text.hpp>

namespace nimbers::detail {

/// Throws LimitExceeded if a degree is too large. Before a costly expansion, `coefficients` is the least field that
/// holds those of the operands; otherwise it is null.
using DegreeCheck = void (*)(const Integer& degree, const FieldState* coefficients);

/// parse_polynomial for a caller with a lower limit, which `check` applies to each part before it is multiplied out.
Polynomial parse_polynomial_within(std::string_view text, const Field& field, DegreeCheck check, const Job& job);

} // namespace nimbers::detail
