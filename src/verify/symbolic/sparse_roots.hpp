#pragma once

#include "verify/symbolic/sparse.hpp"

#include <random>
#include <vector>

namespace nimbers::detail {

/// Some roots of a nonzero polynomial in one variable, whose degree may be huge: all that lie in the field if the
/// degree is low, and one at random if the polynomial is affine in the Frobenius powers of its variable. In a whole
/// tower it looks a few levels above the coefficients. Throws OverBudget.
std::vector<Element> some_roots(const Sparse& f, SparseRing& ring, std::mt19937_64& generator);

} // namespace nimbers::detail
