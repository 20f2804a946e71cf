#pragma once

#include <nimbers/expression/polynomial_text.hpp>

#include "algebra/subfield/additive.hpp"
#include "expression/evaluate/value.hpp"

#include <functional>
#include <string>

namespace nimbers::detail {

/// Throws LimitExceeded if a degree is too large. Before a costly expansion, `coefficients` is the least field that
/// holds those of the operands; otherwise it is null.
using DegreeCheck = void (*)(const Integer& degree, const FieldState* coefficients);

struct PolynomialRules {
    /// Applied to each part before it is multiplied out.
    DegreeCheck check;
    /// Whether a term whose degree is a power of p is let through.
    bool keeps_additive_terms = false;
    /// The value of a name that is not the variable, if it has one.
    std::function<std::optional<Element>(std::string_view)> constant{};
};

struct WrittenPolynomial {
    Field field;
    PolynomialTerms terms;
    std::string variable;

    /// Throws as `check` does.
    Polynomial dense(DegreeCheck check) const;
};

/// parse_polynomial for a caller with rules of its own. In Ordinals, the result is over an OrdinalField that
/// holds its constants.
WrittenPolynomial read_polynomial(std::string_view text, const Arithmetic& where, const PolynomialRules& rules,
                                  const Job& job);

} // namespace nimbers::detail
