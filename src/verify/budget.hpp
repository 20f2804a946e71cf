#pragma once

#include "expression/evaluate/cost.hpp"
#include "verify/question.hpp"

#include <cstddef>

namespace nimbers::detail {

/// Thrown by Budget::spend, and never out of the library.
struct OverBudget {};

class Budget {
public:
    explicit Budget(Cost allowed) noexcept : left_{allowed} {}

    void renew(Cost allowed) noexcept { left_ = allowed; }
    bool affords(Cost cost) const noexcept { return cost <= left_; }
    void spend(Cost cost) {
        if (!affords(cost)) throw OverBudget{};
        charge(cost);
    }
    /// For a cost that is known only afterwards.
    void charge(Cost cost) noexcept {
        left_ -= cost;
        spent_ += cost;
    }
    /// Since it was made.
    Cost spent() const noexcept { return spent_; }

private:
    Cost left_;
    Cost spent_ = 0;
};

/// Judging one point whose values lie in a field, or level of a tower, of this degree.
Cost point_cost(const Question& question, std::size_t degree);

/// One point of many, in a finite field, when ArrayEvaluator can run every side.
Cost array_point_cost(const Question& question);

} // namespace nimbers::detail
