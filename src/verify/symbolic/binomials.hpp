#pragma once

#include "verify/symbolic/sparse.hpp"

namespace nimbers::detail {

/// Replaces each equation of one or two terms by one that follows from it, with exponents as low as the field's roots
/// of unity allow.
void lower_binomials(std::vector<Sparse>& equations, SparseRing& ring);

} // namespace nimbers::detail
