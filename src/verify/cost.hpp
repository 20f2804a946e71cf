#pragma once

// Budgets count operations, each with a fixed weight, so that every machine gives one answer. A unit of cost is about
// a nanosecond on one core.

#include "field/state.hpp"
#include "field/towers/levels.hpp"
#include "verify/question.hpp"

#include <cstddef>

namespace nimbers::detail {

using Cost = double;

/// Thrown by Budget::spend, and never out of the library.
struct OverBudget {};

class Budget {
public:
    explicit Budget(Cost allowed) noexcept : left_{allowed} {}

    bool affords(Cost cost) const noexcept { return cost <= left_; }
    void spend(Cost cost) {
        if (!affords(cost)) throw OverBudget{};
        left_ -= cost;
    }
    /// For a cost that is known only afterwards.
    void charge(Cost cost) noexcept { left_ -= cost; }

private:
    Cost left_;
};

/// Whether powers, inverses and orders cost only what they do in the least level that holds their operand, as in a
/// whole tower and in its long levels.
bool is_priced_by_level(const Field& field);

/// The binary digits of the labels below p^degree.
Cost field_bits(Word p, std::size_t degree);

/// The least level whose labels are this long, or else the top level.
const LevelState& level_with(const Levels& tower, Cost bits);

/// One product of Elements.
Cost element_product_cost(const FieldState& state);

/// One power of an Element, for an exponent of this many bits.
Cost element_power_cost(const FieldState& state, std::size_t exponent_bits);

/// Judging one point whose values lie in a field, or level of a tower, of this degree.
Cost point_cost(const Question& question, std::size_t degree);

/// One point of many, in a finite field, when ArrayEvaluator can run every side.
Cost array_point_cost(const Question& question);

} // namespace nimbers::detail
