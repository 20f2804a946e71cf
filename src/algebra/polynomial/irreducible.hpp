#pragma once

// Irreducible polynomials over a finite field, with no limit on their size: that is for the caller to set.

#include <nimbers/algebra/polynomial.hpp>

namespace nimbers::detail {

/// For a polynomial of positive degree.
bool test_irreducible(const Polynomial& f, const Job& job);

/// The least monic irreducible factor of a polynomial of positive degree.
Polynomial least_factor(const Polynomial& f, const Job& job);

} // namespace nimbers::detail
