// An additive polynomial is a linear map over the prime field, so its equations are solved by elimination.

#include "algebra/subfield/additive.hpp"

#include "algebra/matrix/echelon.hpp"
#include "algebra/subfield/scalars.hpp"
#include "algebra/work.hpp"

#include <cmath>

namespace nimbers {

Integer AdditiveRoots::count() const {
    return detail::integer_power(root.field().characteristic(), basis.size());
}

std::vector<Element> AdditiveRoots::all() const {
    if (count() > limits::root_count) {
        throw LimitExceeded{detail::abbreviate(count()) + " roots are past the limit of " +
                            std::to_string(limits::root_count) + " for a list"};
    }
    detail::check_array_size(detail::state_of(root), count());
    std::vector<Element> roots{root};
    roots.reserve(detail::low_word(count()));
    for (const Element& step : basis) {
        const std::size_t more = roots.size() * (root.field().characteristic() - 1);
        for (std::size_t i = 0; i < more; ++i) roots.push_back(roots[i] + step);
    }
    return roots;
}

namespace {

std::optional<AdditiveRoots> solve_in_field(const Field& field, const std::vector<Element>& coefficients,
                                            const Element& value, const Job& job) {
    detail::check_vector_space(field, "an additive equation");
    const std::size_t n = field.degree();
    std::vector<Element> folded(n, field.zero()); // Since x^(p^n) is x.
    for (std::size_t i = 0; i < coefficients.size(); ++i) folded[i % n] += coefficients[i];

    const detail::Word term_work = detail::work_of(*detail::Access::parent(field).state, 2 * n);
    const auto terms = std::ranges::count_if(folded, [](const Element& c) { return !c.is_zero(); });
    detail::WorkMeter meter{job, "an additive equation", static_cast<detail::Word>(terms) * term_work};
    FieldArray powers = detail::digit_basis(field, n);
    FieldArray images = FieldArray::zeros(field, n);
    for (std::size_t i = 0, reached = 0; i < n; ++i) {
        if (folded[i].is_zero()) continue;
        meter.add(term_work);
        powers = frobenius(powers, i - reached);
        reached = i;
        images += detail::is_one(folded[i]) ? powers : powers * folded[i];
    }

    // Columns go from the lowest digit up, so each free variable is the leading digit of its vector of the kernel.
    const detail::Echelon system{detail::digit_columns(images), detail::digit_columns(FieldArray{field, {value}}), job};
    const std::optional<Matrix> root = system.solution();
    if (!root) return std::nullopt;
    AdditiveRoots roots{detail::from_digit_column(field, root->column(0)), {}};
    roots.basis.reserve(n - system.rank());
    for (const std::size_t variable : system.free_variables()) {
        roots.basis.push_back(detail::from_digit_column(field, system.kernel_vector(variable)));
    }
    return roots;
}

/// Climbs until it has all the roots of the closure; or, for p = 2, until one level adds none. For there the Frobenius
/// map of a level is 1 + N with N nilpotent, that of the next is 1 + N^2, and if N^2 kills no more than N then N is 0.
std::optional<AdditiveRoots> solve_in_tower(const Tower& tower, const detail::AdditiveEquation& equation,
                                            const Job& job) {
    if (std::ranges::all_of(equation.coefficients, &Element::is_zero)) {
        if (!equation.value.is_zero()) return std::nullopt;
        throw DomainError{"every element is a root of the zero polynomial"};
    }
    unsigned level = tower.smallest_level(equation.value).level();
    for (const Element& c : equation.coefficients) level = std::max(level, tower.smallest_level(c).level());
    for (Integer before = -1;; ++level) {
        const Field field = tower.level(level);
        const std::vector<Element> coefficients = detail::elements_in(field, equation.coefficients);
        std::optional<AdditiveRoots> roots = solve_in_field(field, coefficients, field.element(equation.value), job);
        // The roots together with those for the value 0 are the space on which N acts.
        const Integer found =
            roots ? 2 * roots->count() : solve_in_field(field, coefficients, field.zero(), job)->count();
        if ((roots && roots->count() == equation.roots_in_closure()) ||
            (found == before && tower.characteristic() == 2)) {
            if (roots) roots = AdditiveRoots{tower.element(roots->root), detail::elements_in(tower, roots->basis)};
            return roots;
        }
        if (2 * detail::label_bits(*detail::Access::parent(field).state) > limits::vector_space_degree) {
            throw LimitExceeded{"more roots may lie above " + field.name() +
                                ", past the limit for an additive "
                                "equation in a whole tower\nchoose one level"};
        }
        before = found;
    }
}

} // namespace

std::optional<AdditiveRoots> solve_additive(const std::vector<Element>& coefficients, const Element& value,
                                            const Job& job) {
    const Field field = detail::common_field(value, coefficients);
    if (const std::optional<Tower> tower = field.as<Tower>()) return solve_in_tower(*tower, {coefficients, value}, job);
    return solve_in_field(field, coefficients, value, job);
}

namespace detail {

std::optional<std::size_t> exact_logarithm(const Integer& n, Word p) {
    if (n.sign() <= 0) return std::nullopt;
    const auto exponent = static_cast<std::size_t>(std::llround(binary_logarithm(n) / std::log2(p)));
    return integer_power(p, exponent) == n ? std::optional{exponent} : std::nullopt;
}

Integer AdditiveEquation::roots_in_closure() const {
    const auto first = std::ranges::find_if_not(coefficients, &Element::is_zero);
    const auto end =
        std::find_if_not(coefficients.rbegin(), coefficients.rend(), std::mem_fn(&Element::is_zero)).base();
    return integer_power(value.field().characteristic(), static_cast<std::size_t>(end - first - 1));
}

std::optional<AdditiveEquation> as_additive(const PolynomialTerms& f, const Field& field) {
    AdditiveEquation equation{{}, field.zero()};
    for (const auto& [power, coefficient] : f) {
        if (power.is_zero()) {
            equation.value -= coefficient;
        } else if (const std::optional<std::size_t> steps = exact_logarithm(power, field.characteristic())) {
            equation.coefficients.resize(*steps, field.zero());
            equation.coefficients.push_back(coefficient);
        } else {
            return std::nullopt;
        }
    }
    return equation;
}

std::optional<AdditiveEquation> as_additive(const Polynomial& f) {
    const Expanded expanded{entries_of(f)};
    const Packed& coefficients = expanded.packed();
    PolynomialTerms terms;
    for (std::size_t power = 0; power < coefficients.size(); ++power) {
        if (state_of(f).is_zero(coefficients.at(power))) continue;
        if (power > 0 && !exact_logarithm(power, state_of(f).characteristic())) return std::nullopt;
        terms.emplace(power, f.coefficient(power));
    }
    return as_additive(terms, f.field());
}

} // namespace detail
} // namespace nimbers
