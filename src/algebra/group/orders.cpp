// Orders and primitive elements.

#include <nimbers/algebra/elements.hpp>

#include "algebra/arrays.hpp"
#include "algebra/group/sylow.hpp"
#include "algebra/subfield/generators.hpp"

#include <nimbers/core/errors.hpp>

namespace nimbers {
namespace {

Integer order_from(const detail::Decomposition& parts) {
    Integer order = 1;
    for (const auto& [group, value] : parts.components) {
        order *= pow(group->prime(), static_cast<unsigned>(group->height(value)));
    }
    return order;
}

} // namespace

Integer order(const Element& a, const Job& job) {
    if (a.is_zero()) throw DomainError{"0 has no multiplicative order: no power of it is 1"};
    const Element lowest = detail::in_smallest_level(a);
    if (detail::is_one(lowest)) return 1;
    const detail::Decomposition parts = detail::decompose(lowest, "the order", job);
    parts.check_complete(detail::state_of(lowest), "the order");
    return order_from(parts);
}

bool is_primitive(const Element& a, const Job& job) {
    const detail::FieldState& field = *detail::finite_state(a.field(), "being primitive");
    return !a.is_zero() && degree(a) == field.degree() && order(a, job) == field.size() - 1;
}

Element primitive_element(const Field& field, const Job& job) {
    const detail::FieldState& state = *detail::finite_state(field, "a primitive element");
    detail::check_order_size(state, "the order");
    detail::FieldGenerators generators{field};
    for (std::uint64_t tried = 0;; ++tried) {
        detail::checkpoint(job, "looking for a primitive element", tried);
        Element candidate = generators.next();
        if (!candidate.is_zero() && order(candidate, job) == state.size() - 1) return candidate;
    }
}

} // namespace nimbers
