// Coordinates, dual bases and normal elements over any subfield.

#include <nimbers/algebra/vector_space.hpp>

#include "algebra/arrays.hpp"
#include "algebra/subfield/generators.hpp"
#include "algebra/subfield/scalars.hpp"
#include "algebra/work.hpp"
#include "core/text.hpp"

namespace nimbers {
namespace {

/// A basis over the prime field of the subfield of this degree, in its field of scalars.
FieldArray subfield_basis(const Field& field, std::size_t degree, const Job& job) {
    const Field scalars = detail::field_of_scalars(field, degree);
    if (scalars.degree() == degree) return detail::digit_basis(scalars, degree);
    std::vector<Element> coefficients(degree + 1, field.zero());
    coefficients.front() = -field.one();
    coefficients.back() = field.one();
    const std::optional<AdditiveRoots> fixed = solve_additive(coefficients, field.zero(), job);
    if (!fixed || fixed->basis.size() != degree) detail::throw_no_field(*detail::Access::parent(field).state);
    return {field, fixed->basis};
}

/// A basis over a subfield. Its products with a basis of that subfield are a basis over the prime field.
class RelativeBasis {
public:
    RelativeBasis(const Field& field, const std::vector<Element>& basis, std::size_t subfield_degree, const Job& job)
        : scalars_{subfield_basis(field, subfield_degree, job)}, digits_{field, 0, 0} {
        const std::size_t d = subfield_degree;
        const auto no_basis = [&](const std::string& reason) {
            return DomainError{"the elements are no basis of " + field.name() + " over its subfield of degree " +
                               std::to_string(d) + ": " + reason};
        };
        if (basis.size() * d != field.degree()) {
            throw no_basis("that has " + detail::counted(field.degree() / d, "element") + ", not " +
                           std::to_string(basis.size()));
        }
        FieldArray products = FieldArray::zeros(field, field.degree());
        for (std::size_t i = 0; i < products.size(); ++i) products.set(i, basis[i / d] * scalars_[i % d]);
        digits_ = detail::digit_columns(products);
        if (const std::size_t dimension = rank(digits_, job) / d; dimension < basis.size()) {
            throw no_basis("they are dependent, and span a space of dimension " + std::to_string(dimension));
        }
    }

    /// Row j holds coordinate j of each element.
    std::vector<FieldArray> coordinates(const FieldArray& elements, const Job& job) const {
        const Matrix digits = solve(digits_, detail::digit_columns(elements), job).value();
        const std::size_t d = scalars_.size();
        std::vector<FieldArray> rows(digits.rows() / d, FieldArray::zeros(scalars_.field(), elements.size()));
        for (std::size_t i = 0; i < digits.rows(); ++i) {
            rows[i / d] += detail::entries_of(digits).slice(i * elements.size(), elements.size()) * scalars_[i % d];
        }
        return rows;
    }

private:
    FieldArray scalars_;
    Matrix digits_;
};

/// An element of an extension of degree m is normal exactly when the polynomial whose coefficients are its conjugates
/// is prime to x^m - 1. The radical of that is x^r - 1, where r is m without its factors p.
class NormalityTest {
public:
    NormalityTest(const Field& field, const detail::SubfieldArgument& subfield) {
        detail::check_vector_space(field, "a normal basis");
        step_ = subfield.degree_in(field);
        length_ = field.degree() / step_;
        while (length_ % field.characteristic() == 0) length_ /= field.characteristic();
    }

    Polynomial radical(const Field& field) const { return Polynomial::monomial(field.one(), length_) - field.one(); }

    /// Those factors of a divisor of the radical at which `a` fails.
    Polynomial failures(const Element& a, const Polynomial& divisor, const Job& job) const {
        detail::checkpoint(job, "testing a normal element", 0);
        std::vector<Element> conjugates{trace(a, step_ * length_)};
        while (conjugates.size() < length_) conjugates.push_back(frobenius(conjugates.back(), step_));
        return gcd(divisor, Polynomial{a.field(), conjugates}, job);
    }

private:
    std::size_t step_;
    std::size_t length_;
};

} // namespace

std::vector<Element> coordinates(const Element& a, const std::vector<Element>& basis,
                                 const detail::SubfieldArgument& subfield, const Job& job) {
    const Field field = detail::common_field(a, basis);
    detail::check_vector_space(field, "a basis");
    std::vector<Element> result;
    result.reserve(basis.size());
    const RelativeBasis relative{field, basis, subfield.degree_in(field), job};
    for (const FieldArray& row : relative.coordinates(FieldArray{field, {a}}, job)) result.push_back(row[0]);
    return result;
}

// If t has the minimal polynomial f, the coefficients e_i of f / (x - t) / f'(t) are dual to the powers t^i (Euler).
// So dual element j is the sum of e_i times coordinate j of t^i, and no trace is needed.
std::vector<Element> dual_basis(const std::vector<Element>& basis, const detail::SubfieldArgument& subfield,
                                const Job& job) {
    if (basis.empty()) throw DomainError{"an empty list is no basis"};
    const Field field = detail::common_field(basis.front(), basis);
    detail::check_vector_space(field, "a basis");
    const RelativeBasis relative{field, basis, subfield.degree_in(field), job};

    const Element t = detail::FieldGenerators{field}.next();
    const Polynomial quotient = minimal_polynomial(t, subfield, job) / (Polynomial::x(field) - t);
    const FieldArray euler = detail::ArrayAccess::array(quotient / quotient(t));
    std::vector<Element> powers{field.one()};
    while (powers.size() < basis.size()) powers.push_back(powers.back() * t);

    std::vector<Element> dual;
    dual.reserve(basis.size());
    for (const FieldArray& row : relative.coordinates(FieldArray{field, powers}, job)) {
        detail::checkpoint(job, "a dual basis", dual.size(), basis.size());
        dual.push_back(dot(row, euler));
    }
    return dual;
}

bool is_normal(const Element& a, const detail::SubfieldArgument& subfield, const Job& job) {
    const NormalityTest test{a.field(), subfield};
    return test.failures(a, test.radical(a.field()), job).degree() == 0;
}

// The elements that fail at one factor are a subspace. If that holds every label below a power of p, it holds all or
// none of each aligned run of that many labels, and the search passes the run at once.
Element normal_element(const Field& field, const detail::SubfieldArgument& subfield, const Job& job) {
    const NormalityTest test{field, subfield};
    struct Run {
        Integer length;
        Polynomial factors; ///< Those at which every label below `length` fails.
    };
    std::vector<Run> runs{{1, test.radical(field)}};
    for (Integer label = 1; label < field.size();) {
        Polynomial factors = test.failures(field.element(label), runs.back().factors, job);
        if (factors.degree() == 0) break;
        if (factors == runs.back().factors) runs.pop_back();
        runs.push_back({label *= field.characteristic(), std::move(factors)});
    }
    for (Integer label = 0; label < field.size();) {
        Element a = field.element(label);
        const Polynomial failures = test.failures(a, runs.front().factors, job);
        if (failures.degree() == 0) return a;
        const auto passed = std::partition_point(
            runs.begin(), runs.end(), [&](const Run& run) { return gcd(failures, run.factors, job).degree() > 0; });
        const Integer& length = std::prev(passed)->length;
        label += length - label % length;
    }
    detail::throw_no_field(*detail::Access::parent(field).state);
}

} // namespace nimbers
