#include "models/embeddings/subfields.hpp"

#include <nimbers/field/tower.hpp>

#include "algebra/subfield/quadratic.hpp"
#include "core/digit_radix.hpp"

#include <random>

namespace nimbers::detail {
namespace {

/// For each level up to the given one, an element of that subfield of a binary field whose trace there is 1.
std::vector<Element> elements_of_trace_one(const Field& field, unsigned level) {
    std::mt19937_64 generator;
    std::vector<Element> traces(level + 1);
    while (traces.front().is_zero()) {
        traces.back() = trace(field.random(generator), std::size_t{1} << level);
        for (unsigned k = level; k-- > 0;) traces[k] = traces[k + 1] + frobenius(traces[k + 1], std::size_t{1} << k);
    }
    return traces;
}

/// The image of an element of the tower, given the images of its level's steps.
Element image_by_steps(const Field& field, const Generators& steps, const TowerField& level, const Element& a) {
    if (level.level() == 0 || a.is_zero()) return field.element(a.label());
    const auto [low, high] = level.split(a);
    return image_by_steps(field, steps, level.subfield(), low) +
           image_by_steps(field, steps, level.subfield(), high) * field.element(steps[level.level() - 1].label);
}

/// For each j, the label whose digit i is the coefficient of x^j in x^(p^i).
std::vector<Integer> frobenius_rows(const PolynomialField& field) {
    const Radix radix{field.characteristic()};
    std::vector rows(field.degree(), std::vector<std::uint32_t>(field.degree()));
    Element power = field.generator();
    for (std::size_t i = 0; i < field.degree(); ++i, power = frobenius(power)) {
        std::size_t j = 0;
        for (const std::uint32_t digit : radix.digits(power.label())) rows[j++][i] = digit;
    }
    std::vector<Integer> labels;
    labels.reserve(rows.size());
    for (const auto& row : rows) labels.push_back(radix.from_digits(row));
    return labels;
}

/// The sum of all the (a * x)^(p^i), reduced by the modulus that the rows are from. Its value at a root r of that
/// modulus is the trace of a * r.
Polynomial trace_polynomial(Element a, const std::vector<Integer>& rows) {
    const Field field = a.field();
    std::vector<Integer> conjugates;
    for (; conjugates.size() < rows.size(); a = frobenius(a)) conjugates.push_back(a.label());
    const LinearMapPointer combine = make_linear_map(field.characteristic(), field.degree(), conjugates);
    std::vector<Element> coefficients;
    coefficients.reserve(rows.size());
    for (const Integer& row : rows) coefficients.push_back(field.element(combine->apply(row)));
    return {field, coefficients};
}

} // namespace

Generators find_tower_steps(const PolynomialField& field, unsigned level, const Job& job) {
    const Tower tower{field.characteristic()};
    const bool is_binary = field.characteristic() == 2;
    const std::vector<Element> traces = is_binary ? elements_of_trace_one(field, level) : std::vector<Element>{};
    Generators steps;
    for (unsigned k = 1; k <= level; ++k) {
        checkpoint(job, "solving for the steps", k - 1, level);
        const TowerField above = tower.level(k);
        // The square of a step is c + step in base 2, and c otherwise.
        const Element c = image_by_steps(field, steps, above.subfield(), above.split(square(above.step())).first);
        steps.push_back({(is_binary ? quadratic_root_by_traces(c, traces[k], above.degree()) : sqrt(c)).label(), 2});
    }
    return steps;
}

Element find_modulus_root(const PolynomialField& field, const PolynomialField& smaller, const Job& job) {
    // Berlekamp's trace algorithm. The modulus lies over the prime field, so the traces need no powers of polynomials.
    const Word p = field.characteristic();
    const std::vector<Integer> rows = frobenius_rows(smaller);
    std::mt19937_64 generator;
    Polynomial f = smaller.modulus().over(field);
    while (f.degree() > 1) {
        checkpoint(job, "finding a root", smaller.degree() - static_cast<std::size_t>(f.degree()), smaller.degree());
        const Element a = trace(field.random(generator), smaller.degree());
        const Polynomial constants = trace_polynomial(a, rows) + field.from_integer(generator());
        const Polynomial factor = gcd(f, pow_mod(constants, p / 2, f, job) - field.one(), job);
        if (factor.degree() > 0) f = factor;
    }
    return -f.coefficient(0);
}

} // namespace nimbers::detail
