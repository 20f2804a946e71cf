#pragma once

#include <nimbers/algebra/polynomial.hpp>

#include <string_view>

namespace nimbers {

/// The polynomial in one letter that an expression stands for, such as "(x + 1)^3 + sqrt(2)*x" or "t^2 + 3t". Any part
/// without that letter is evaluated in the field, and an equation stands for its left side minus its right. Throws
/// ParseError, DomainError or LimitExceeded, each with its place in the text.
Polynomial parse_polynomial(std::string_view text, const Field& field, const Job& job = {});

} // namespace nimbers
