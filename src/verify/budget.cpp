#include "verify/budget.hpp"

#include <nimbers/field/tower.hpp>

#include "field/access.hpp"

#include <bit>

namespace nimbers::detail {
namespace {

Cost cost_of_sides(const Question& question, std::size_t degree, Pricing pricing) {
    Cost total = 0;
    for (const Syntax* side : (question.in_ordinals ? question.written : question.folded).sides())
        total += expression_cost(*side, question.field, degree, pricing);
    return question.in_ordinals ? ordinals_surcharge * total : total;
}

/// Nothing is known of a function, which is taken to be ten products.
Cost cost_of_function(const Question& question, std::size_t degree) {
    const auto tower = question.field.as<Tower>();
    const Field field = tower ? tower->level(std::countr_zero(degree)) : question.field;
    return 10 * element_product_cost(*Access::parent(field).state);
}

} // namespace

Cost point_cost(const Question& question, std::size_t degree) {
    const Cost values = static_cast<Cost>(question.variables.size()) *
                        (element_overhead + field_bits(question.field.characteristic(), degree) / 8);
    return values + (question.function ? cost_of_function(question, degree) : 0) +
           cost_of_sides(question, degree, Pricing::singly);
}

Cost array_point_cost(const Question& question) {
    // Assumptions are compared point by point, and so are the labels of a large field written.
    const Cost bookkeeping = static_cast<Cost>(question.folded.assumptions.size()) +
                             (Access::parent(question.field).state->stride() > 2 ? 2 : 0.1);
    return bookkeeping + cost_of_sides(question, question.field.degree(), Pricing::on_arrays);
}

} // namespace nimbers::detail
