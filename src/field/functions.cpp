// The free functions of Element.

#include <nimbers/field/element.hpp>

#include <nimbers/core/errors.hpp>
#include <nimbers/core/label.hpp>
#include <nimbers/field/tower.hpp>

#include "core/power.hpp"
#include "field/access.hpp"

#include <algorithm>
#include <bit>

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

std::size_t checked_subfield_degree(const Element& a, const Integer& degree, std::string_view what) {
    const Field field = a.field();
    const std::size_t whole = detail::finite_state(field, what)->degree();
    if (degree <= 0 || Integer{whole} % degree != 0) {
        throw DomainError{field.name() + " has no subfield of degree " + detail::abbreviate(degree) +
                          "\nthe degree of a subfield divides " + std::to_string(whole)};
    }
    return detail::low_word(degree);
}

/// A field has one subfield of each degree that divides its own, so any field of that size names it.
std::size_t degree_as_subfield(const Element& a, const Field& subfield) {
    if (subfield.characteristic() != state_of(a).characteristic()) {
        throw FieldMismatch{subfield.name() + " is no subfield of " + a.field().name() +
                            ": their characteristics differ"};
    }
    return detail::finite_state(subfield, "a trace or a norm")->degree();
}

/// Combines the conjugates of `a` over the subfield of this degree.
template <class Combine>
Element fold_conjugates(const Element& a, std::size_t subfield_degree, Combine combine) {
    if (std::optional<TowerField> level = a.field().as<TowerField>()) {
        Element folded = a;
        for (; level->degree() > subfield_degree; level = level->subfield()) {
            folded = level->split(combine(folded, level->conjugate(folded))).first;
        }
        return detail::raise_to(Access::parent(a), folded);
    }
    // `folded` holds the first `taken` conjugates; a Frobenius power of it holds the next `taken`.
    Element folded = a;
    detail::count_by_doubling(
        state_of(a).degree() / subfield_degree,
        [&](std::size_t taken) { folded = combine(folded, frobenius(folded, taken * subfield_degree)); },
        [&](std::size_t) { folded = combine(a, frobenius(folded, subfield_degree)); });
    return folded;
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
    const detail::LevelState* const level = state_of(a).as_level();
    if (level == nullptr) return a * a.field().from_integer(*count);
    return a *
           Access::field({detail::share_level(Access::parent(a).state, level->tower().level(0))}).from_integer(*count);
}

Element trace(const Element& a, const detail::IntegerArgument& subfield_degree) {
    return fold_conjugates(a, checked_subfield_degree(a, *subfield_degree, "trace"), std::plus{});
}

Element trace(const Element& a, const Field& subfield) {
    return trace(a, degree_as_subfield(a, subfield));
}

Element norm(const Element& a, const detail::IntegerArgument& subfield_degree) {
    return fold_conjugates(a, checked_subfield_degree(a, *subfield_degree, "norm"), std::multiplies{});
}

Element norm(const Element& a, const Field& subfield) {
    return norm(a, degree_as_subfield(a, subfield));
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
