// The equation x^2 + x = a.

#include "algebra/subfield/quadratic.hpp"

#include <nimbers/algebra/elements.hpp>

#include "core/power.hpp"
#include "field/access.hpp"

#include <random>

namespace nimbers {
namespace {

/// An element whose trace is 1, packed.
struct UnitTrace {
    detail::Storage value;
};

Element unit_trace_element(const Field& field) {
    const detail::StatePointer& state = detail::Access::parent(field).state;
    const UnitTrace& kept = state->derived<UnitTrace>([&] {
        std::mt19937_64 generator;
        Element a = field.one();
        for (int tried = 0; trace(a).is_zero(); ++tried) {
            if (tried == detail::hopeless_tries) detail::throw_no_field(*state);
            a = field.random(generator);
        }
        UnitTrace found{detail::Storage{state->stride()}};
        state->copy(found.value.data(), detail::Access::data(a));
        return found;
    });
    return detail::unpack({state}, kept.value.data());
}

/// One root for `a` of trace 0 in a finite binary field; in a long level, for about the cost of one product. With t^2 =
/// b t + c its step, x = u + v t turns the equation into two over the level below: (b v)^2 + b v = b * high, and u^2 +
/// u = low + c v^2.
Element binary_quadratic_root(const Element& a) {
    const std::optional<TowerField> level = a.field().as<TowerField>();
    if (!level || level->degree() <= 64) {
        return detail::quadratic_root_by_traces(a, unit_trace_element(a.field()), a.field().degree());
    }
    const auto [low, high] = level->split(a);
    const auto [c, b] = level->split(square(level->step()));
    const Element other_v = inverse(b); // What the two solutions for v differ by. Just one leaves a solution for u.
    Element v = binary_quadratic_root(b * high) * other_v;
    Element rest = low + c * square(v);
    if (!trace(rest).is_zero()) {
        v += other_v;
        rest += c * square(other_v);
    }
    return level->join(binary_quadratic_root(rest), v);
}

} // namespace

// The root is the sum of a^(2^j) * d^(2^i) over j < i < degree, and such a sum up to 2k follows from the one up to k.
Element detail::quadratic_root_by_traces(const Element& a, const Element& d, std::size_t degree) {
    struct Sums {
        Element of_a;
        Element of_d;
        Element of_pairs;
    };
    const auto join = [](const Sums& first, std::size_t length, const Sums& second) {
        const Element later_d = frobenius(second.of_d, length);
        return Sums{first.of_a + frobenius(second.of_a, length), first.of_d + later_d,
                    first.of_pairs + frobenius(second.of_pairs, length) + first.of_a * later_d};
    };
    const Sums single{a, d, a.field().zero()};
    Sums sums = single;
    count_by_doubling(
        degree, [&](std::size_t taken) { sums = join(sums, taken, sums); },
        [&](std::size_t) { sums = join(single, 1, sums); });
    return sums.of_pairs;
}

std::vector<Element> solve_quadratic(const Element& a) {
    const Field field = a.field();
    Element root;
    if (field.characteristic() == 2) {
        Element lowest = detail::in_smallest_level(a);
        if (!trace(lowest).is_zero()) {
            // The roots lie in the quadratic extension of that field.
            if (field.is_finite() && field.degree() / lowest.field().degree() % 2 != 0) return {};
            lowest = field.is_finite() ? detail::raise_to({detail::least_base(detail::Access::parent(field).state,
                                                                              2 * lowest.field().degree())},
                                                          lowest)
                                       : detail::one_level_up(lowest);
        }
        root = field.element(binary_quadratic_root(lowest));
    } else {
        const std::optional<Element> discriminant_root = try_sqrt(field.one() + times(4, a));
        if (!discriminant_root) return {};
        root = (*discriminant_root - field.one()) / field.from_integer(2);
    }
    const Element other = -field.one() - root;
    if (root == other) return {root};
    return {std::min(root, other), std::max(root, other)};
}

} // namespace nimbers
