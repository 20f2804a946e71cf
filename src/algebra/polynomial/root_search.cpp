#include "algebra/polynomial/root_search.hpp"

#include "algebra/polynomial/splitting.hpp"
#include "algebra/subfield/additive.hpp"

#include <algorithm>
#include <bit>

namespace nimbers::detail {
namespace {

/// For a monic polynomial of positive degree over a finite field.
std::vector<Element> roots_in_field(const Polynomial& f, WorkMeter& meter, const Job& job) {
    if (f.degree() <= 2) return roots_by_formula(f);
    const RingPointer ring = make_residue_ring(f);
    const Polynomial image = ring->lift(frobenius_of_x(*ring, state_of(f).degree(), meter));
    const Polynomial linear_part = gcd(f, image - Polynomial::x(f.field()), job);
    std::vector<Element> roots;
    for (const Polynomial& factor : split_equal_degree({linear_part, 1}, meter, job)) {
        roots.push_back(-factor.coefficient(0));
    }
    return roots;
}

/// One root of an irreducible whose degree is a power of two. One level up it splits into two conjugate halves, so
/// the coefficients grow only as the degree shrinks.
Element climb_to_root(Polynomial f, WorkMeter& meter, const Job& job) {
    while (f.degree() > 1) {
        const Field above = one_level_up(f.leading_coefficient()).field();
        const auto half = static_cast<std::size_t>(f.degree() / 2);
        f = split_equal_degree({f.over(above), half}, meter, job).front();
    }
    return -f.coefficient(0);
}

/// Adds the roots of factors whose degree is a power of two, if they are within the limits.
void collect_roots(const EqualDegree& part, RootSearch& search, WorkMeter& meter, const Job& job) {
    const LevelState& field = *state_of(part.product).as_level();
    const unsigned level = field.level() + static_cast<unsigned>(std::countr_zero(part.degree));
    const auto count = static_cast<std::size_t>(part.product.degree());
    if (level > field.tower().top_level() || (part.degree > 1 && level > limits::root_level)) {
        search.too_high += count;
        search.highest_level = level;
        return;
    }
    check_array_size(field.tower().level(level), count);
    for (const Polynomial& factor : split_equal_degree(part, meter, job)) {
        search.roots.push_back(climb_to_root(factor, meter, job));
        for (std::size_t i = 1; i < part.degree; ++i) {
            search.roots.push_back(frobenius(search.roots.back(), field.degree()));
        }
    }
}

/// For a monic squarefree polynomial over a level. A root is a label exactly when its degree over that level is a
/// power of two.
RootSearch roots_in_tower(Polynomial rest, WorkMeter& meter, const Job& job) {
    RootSearch search;
    const std::size_t field_degree = state_of(rest).degree();
    Polynomial image{rest.field()}; // x^(q^degree) modulo rest.
    for (std::size_t degree = 1; std::cmp_less_equal(degree, rest.degree()); degree *= 2) {
        const RingPointer ring = make_residue_ring(rest);
        Storage next = degree == 1 ? frobenius_of_x(*ring, field_degree, meter) : ring->residue(image);
        if (degree > 1) FrobeniusMap{*ring, field_degree * degree / 2, next, 1, meter}.apply(next, meter);
        image = ring->lift(next);
        const Polynomial part = gcd(rest, image - Polynomial::x(rest.field()), job);
        if (part.degree() == 0) continue;
        collect_roots({part, degree}, search, meter, job);
        rest /= part;
    }
    search.in_no_level = static_cast<std::size_t>(rest.degree());
    return search;
}

} // namespace

std::string RootSearch::describe_too_high() const {
    return std::to_string(too_high) + " roots lie as high as level " + std::to_string(highest_level) +
           ", past the limit of level " + std::to_string(limits::root_level) + " for finding roots";
}

RootSearch search_roots(const Polynomial& f, const Job& job) {
    if (f.is_zero()) throw DomainError{"every element is a root of the zero polynomial"};
    if (!f.field().is_finite()) check_factoring_degree(f.degree());
    RootSearch search;
    if (f.degree() == 0) return search;

    const Field field = f.field();
    WorkMeter meter{job, "finding roots"};
    if (field.is_finite()) {
        check_factoring_size(f);
        search.roots = roots_in_field(monic(f), meter, job);
    } else if (f.degree() <= 2) {
        search.roots = roots_by_formula(monic(f));
    } else {
        const Polynomial lowest = ArrayAccess::polynomial(in_smallest_level(packed_of(monic(f))));
        check_factoring_size(lowest);
        search = roots_in_tower(radical(lowest, job), meter, job);
    }
    for (Element& root : search.roots) root = field.element(root);
    sort_by_label(search.roots);
    return search;
}

} // namespace nimbers::detail

std::vector<nimbers::Element> nimbers::roots(const Polynomial& f, const Job& job) {
    if (std::cmp_greater(f.degree(), limits::factoring_degree)) {
        if (const auto equation = detail::as_additive(f)) {
            const auto space = solve_additive(equation->coefficients, equation->value, job);
            return space ? space->all() : std::vector<Element>{};
        }
    }
    detail::RootSearch search = detail::search_roots(f, job);
    if (search.too_high != 0) {
        throw LimitExceeded{search.describe_too_high() + "\nfor the others, take the polynomial over one level"};
    }
    return std::move(search.roots);
}
