#pragma once

#include "verify/budget.hpp"
#include "verify/question.hpp"

namespace nimbers::detail {

/// The most that trying every point may cost, unless that is asked for.
inline constexpr Cost exhaustive_budget = 2.5e10;

/// The most that trying every point may cost, before the other methods and after them.
struct ExhaustionBudgets {
    Cost first = 2.5e8;
    Cost last = exhaustive_budget;
};

struct Decision {
    Verification verification{};
    Cost cost = 0;
    bool is_vacuous = false; ///< Whether it is certain that no point is defined and meets the assumptions.
    Cost loop_work = 0;      ///< Beyond `cost`.
};

/// Tries every point if that is quick; then a few points, normal forms, special points, roots and random points; and
/// last every point, if that is within the budget. Throws as check_memberships does.
Decision decide_within(const Question& question, ExhaustionBudgets budgets, const Job& job);

struct Memberships {
    std::vector<std::string> certain; ///< The conditions that were proved to hold at every point.
    Cost cost = 0;
};

/// Throws DomainError on finding a point that meets the assumptions, where the identity takes a trace or a norm from a
/// subfield that does not hold its argument.
Memberships check_memberships(const Question& question, const Job& job);

/// The same without ever trying every point.
Verification decide_without_exhaustion(const Question& question, const Job& job);

} // namespace nimbers::detail
