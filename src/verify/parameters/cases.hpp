#pragma once

#include "verify/parameters/family.hpp"

namespace nimbers::detail {

/// Decides the first few instances; then tries for a proof with the parameters left open; and last decides as many
/// instances as the budget affords. A periodic parameter runs only through its first period.
Verification decide_cases(Family& family, const Job& job);

/// A reason, if the structured form shows that no instance has a counterexample. It evaluates no point.
std::optional<std::string> prove_with_open_parameters(Family& family, Cost allowed, const Job& job);

} // namespace nimbers::detail
