#pragma once

// From polynomials back to points, which a Search then evaluates.

#include "verify/search/search.hpp"
#include "verify/symbolic/elimination.hpp"

namespace nimbers::detail {

/// Tries a few solutions of each open case, found one variable at a time, until the ring's budget is spent.
void try_solutions(const Question& question, const NormalForm& form, const Elimination& elimination, SparseRing& ring,
                   Search& search);

/// Tries points that meet the assumptions and where a sum inside the identity is zero. Returns the cost of
/// finding them.
Cost try_roots_of_subexpressions(const Question& question, Cost allowed, Search& search, const Job& job);

} // namespace nimbers::detail
