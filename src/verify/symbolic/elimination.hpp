#pragma once

// Whether a system of polynomials has a solution. Variables are eliminated one at a time by pseudo-division, with a
// case split on each leading coefficient, as in the characteristic-set method.

#include "verify/symbolic/normal_form.hpp"

#include <vector>

namespace nimbers::detail {

/// An equation, and the variable to solve it for.
struct Pivot {
    Sparse equation;
    Variable variable;
};

/// A part of a system that may have solutions. Unless the budget ran out, no pivot has the variable of an earlier one,
/// so they can be solved from the last to the first.
struct Case {
    std::vector<Pivot> pivots;
    std::vector<Sparse> nonzero;
};

struct Elimination {
    /// Some of the cases that were not dismissed. None means that the system has no solution, and that is a proof.
    std::vector<Case> open_cases;
    /// Whether the system certainly has a solution. That is known only if it has no equations.
    bool is_solvable = false;
};

/// Never throws OverBudget: a case for which the budget does not suffice stays open.
Elimination eliminate(System system, SparseRing& ring, Variable first_name);

} // namespace nimbers::detail
