// The free functions of Element.

#include <nimbers/field/element.hpp>

#include <nimbers/core/errors.hpp>
#include <nimbers/core/label.hpp>

#include "field/access.hpp"

#include <algorithm>
#include <numeric>

namespace nimbers {

using detail::Access;
using detail::FieldState;
using detail::state_of;

namespace {

/// Applies operation(field, out, a) to `a`, in the level where that is cheapest.
template <class Operation>
Element in_cheapest_level(const Element& a, Operation operation) {
    const auto apply = [&](const Element& operand) {
        Element result = Access::zero(Access::parent(operand));
        operation(state_of(operand), Access::data(result), Access::data(operand));
        return result;
    };
    if (!detail::lowers_operands(state_of(a))) return apply(a);
    return detail::raise_to(Access::parent(a), apply(detail::in_smallest_level(a)));
}

/// repeat(x, n) combines n copies of x.
Element fold_conjugates(const Element& a, const Integer& subfield_degree, std::string_view what,
                        FieldState::Operation combine, Element repeat(const Element&, std::size_t)) {
    const std::size_t degree = detail::checked_subfield_degree(a.field(), subfield_degree, what);
    // In a smaller field the same conjugates come round several times.
    const Element operand = detail::lowers_operands(state_of(a)) ? detail::in_smallest_level(a) : a;
    const FieldState& field = state_of(operand);
    Element folded = operand;
    field.fold_conjugates(Access::data(folded), Access::data(operand), std::gcd(field.degree(), degree), combine, 1);
    if (&field == &state_of(a)) return folded;
    const std::size_t repeats = state_of(a).degree() / std::lcm(field.degree(), degree);
    return detail::raise_to(Access::parent(a), repeat(folded, repeats));
}

} // namespace

Element inverse(const Element& a) {
    if (a.is_zero()) throw DivisionByZero{};
    return in_cheapest_level(a, [](const FieldState& field, auto out, auto in) { field.invert_one(out, in); });
}

Element square(const Element& a) {
    Element result = Access::zero(Access::parent(a));
    state_of(a).square(Access::data(result), Access::data(a), 1);
    return result;
}

std::optional<Element> try_sqrt(const Element& a) {
    return try_sqrt(a, Job{});
}

std::optional<Element> try_sqrt(const Element& a, const Job& job) {
    const detail::Parent& parent = Access::parent(a);
    Element root = Access::zero(parent);
    if (state_of(a).sqrt_one(Access::data(root), Access::data(a), job)) {
        return state_of(a).characteristic() == 2 ? root : std::min(root, -root);
    }
    if (!parent.whole_tower) return std::nullopt;
    return try_sqrt(detail::one_level_up(a), job);
}

Element sqrt(const Element& a) {
    return sqrt(a, Job{});
}

Element sqrt(const Element& a, const Job& job) {
    if (std::optional<Element> root = try_sqrt(a, job)) return *std::move(root);
    std::string message = detail::abbreviate(a.label()) + " is not a square in " + state_of(a).name();
    if (const detail::LevelState* level = state_of(a).as_level();
        level && level->level() < level->tower().top_level()) {
        message += "\nit is a square one level up, in " + level->tower().level(level->level() + 1).name();
    }
    throw DomainError{message};
}

Element pow(const Element& a, const detail::IntegerArgument& exponent, const Job& job) {
    if ((*exponent).sign() < 0 && a.is_zero()) throw DivisionByZero{"division by zero: 0 has no negative powers"};
    return in_cheapest_level(
        a, [&](const FieldState& field, auto out, auto in) { field.power(out, in, *exponent, 1, job); });
}

Element frobenius(const Element& a, const detail::IntegerArgument& steps) {
    return in_cheapest_level(a, [&](const FieldState& field, auto out, auto in) {
        field.frobenius(out, in, detail::residue(*steps, field.degree()), 1);
    });
}

Element times(const detail::IntegerArgument& count, const Element& a) {
    return a * Access::field({detail::least_base(Access::parent(a).state, 1)}).from_integer(*count);
}

Element trace(const Element& a, const detail::IntegerArgument& subfield_degree) {
    return fold_conjugates(a, *subfield_degree, "trace", &FieldState::add,
                           [](const Element& x, std::size_t n) { return times(n, x); });
}

Element trace(const Element& a, const Field& subfield) {
    return trace(a, detail::degree_as_subfield(a.field(), subfield));
}

Element norm(const Element& a, const detail::IntegerArgument& subfield_degree) {
    return fold_conjugates(a, *subfield_degree, "norm", &FieldState::multiply,
                           [](const Element& x, std::size_t n) { return pow(x, n); });
}

Element norm(const Element& a, const Field& subfield) {
    return norm(a, detail::degree_as_subfield(a.field(), subfield));
}

Element mex(std::span<const Element> values) {
    if (values.empty()) return {};
    detail::Parent parent = Access::parent(values.front());
    std::vector<bool> taken(values.size() + 1);
    for (const Element& value : values) {
        parent = detail::common_parent(parent, Access::parent(value));
        if (const Integer label = value.label(); label < taken.size()) taken[detail::low_word(label)] = true;
    }
    const auto least = std::find(taken.begin(), taken.end(), false) - taken.begin();
    const Field field = Access::field(parent);
    if (field.is_finite() && field.size() == least) {
        throw DomainError{"these values fill " + field.name() + ", so their mex is not in it"};
    }
    return field.element(least);
}

} // namespace nimbers
