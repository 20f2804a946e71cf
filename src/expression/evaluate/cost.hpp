#pragma once

// Budgets count operations, each with a fixed weight, so that every machine gives one answer. A unit of cost is about
// a nanosecond on one core.

#include <nimbers/field/field.hpp>

#include "expression/syntax/syntax.hpp"
#include "field/state.hpp"
#include "field/towers/levels.hpp"

#include <cstddef>

namespace nimbers::detail {

using Cost = double;

/// Making, copying and dropping an Element.
inline constexpr Cost element_overhead = 80;

/// How much more an operation is taken to cost in the ordinals than in a field, for the values of few terms and the
/// small subfields that loops and searches meet.
inline constexpr Cost ordinals_surcharge = 30;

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

enum class Pricing : std::uint8_t {
    singly,    ///< By Evaluator.
    on_arrays, ///< By ArrayEvaluator, for one point of many, and erring on the dear side.
};

/// Evaluating a tree at a point whose values lie in a field, or level of a tower, of this degree.
Cost expression_cost(const Syntax& syntax, const Field& field, std::size_t degree, Pricing pricing);

/// One term of a loop, whose body has no variable but the one that runs, with values of this many bits. It leaves out
/// the terms of any loop inside. On arrays it errs on neither side, since a user is refused by it.
Cost loop_term_cost(const Syntax& body, const Field& field, Cost running_bits, Pricing pricing);

} // namespace nimbers::detail
