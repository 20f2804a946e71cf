// Invariants of matrices and polynomials, and the first polynomials of a degree.

#include <nimbers/expression.hpp>

#include "algebra/samples.hpp"

using namespace nimbers;
using namespace nimbers::test;

namespace {

Matrix value_at_matrix(const Polynomial& f, const Matrix& a) {
    Matrix value{a.field(), a.rows(), a.rows()};
    for (std::ptrdiff_t i = f.degree(); i >= 0; --i) {
        value = value * a + f.coefficient(i) * Matrix::identity(a.field(), a.rows());
    }
    return value;
}

/// The companion matrices of monic polynomials down a diagonal, in a random basis.
Matrix with_companion_blocks(const std::vector<Polynomial>& blocks, std::mt19937_64& generator) {
    const Field field = blocks.front().field();
    std::size_t side = 0;
    for (const Polynomial& f : blocks) side += f.degree();
    Matrix a{field, side, side};
    std::size_t first = 0;
    for (const Polynomial& f : blocks) {
        const std::size_t end = first + f.degree();
        for (std::size_t i = first; i < end; ++i) {
            if (i > first) a.set(i, i - 1, 1);
            a.set(i, end - 1, -f.coefficient(i - first));
        }
        first = end;
    }
    Matrix change{field, side, side};
    while (rank(change) < side) change = random_matrix(field, side, side, generator);
    return change * a * inverse(change);
}

/// Tries every polynomial from x^degree + x on.
template <class Test>
Polynomial first_by_trial(const Field& field, std::size_t degree, Test passes) {
    for (Integer rank = degree > 1 ? field.size() : 0;; ++rank) {
        std::vector<Integer> labels;
        for (Integer rest = rank; labels.size() < degree; rest /= field.size()) labels.push_back(rest % field.size());
        labels.emplace_back(1);
        if (Polynomial f{field, labels}; passes(f)) return f;
    }
}

} // namespace

BOOST_AUTO_TEST_SUITE(invariants)

BOOST_AUTO_TEST_CASE(values_in_the_field_of_aes) {
    const Field aes = PolynomialField::aes();
    const Matrix a{aes, {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}};
    BOOST_CHECK_EQUAL(to_string(characteristic_polynomial(a)), "x^3 + 13*x^2 + 16*x + 60");
    BOOST_CHECK_EQUAL(trace(a).label(), 13);
    BOOST_CHECK_EQUAL(resultant(Polynomial{aes, {3, 2, 0, 1}}, Polynomial{aes, {7, 0, 5}}).label(), 182);
}

BOOST_AUTO_TEST_CASE(polynomials_of_a_matrix_whose_blocks_are_known) {
    auto generator = seeded_generator();
    std::vector<Field> fields = varied_fields();
    fields.insert(fields.end(), {custom_field_of_49(), parse_field("extension(GF(4), x^3+2)")});
    for (const Field& field : fields) {
        BOOST_TEST_INFO_SCOPE(field);
        const Polynomial f = monic(random_polynomial(field, 1, generator));
        const Polynomial g = monic(random_polynomial(field, 2, generator));
        const Polynomial h = monic(random_polynomial(field, field.size() == 2 ? 70 : 3, generator));
        const Matrix a = with_companion_blocks({f, f * g, f, f * f * g * g * h, f * f * g}, generator);
        BOOST_CHECK_EQUAL(minimal_polynomial(a), f * f * g * g * h);
        BOOST_CHECK_EQUAL(characteristic_polynomial(a), pow(f, 7) * pow(g, 4) * h);
        const Integer exponent = random_bits(generator, 30);
        BOOST_CHECK_EQUAL(pow(a, exponent),
                          value_at_matrix(pow_mod(Polynomial::x(field), exponent, f * f * g * g * h), a));
    }
}

BOOST_AUTO_TEST_CASE(results_stay_in_a_whole_tower) {
    const Tower nim{2};
    const Matrix a{nim, {{0, 300}, {1, 1}}};
    const Polynomial f{nim, {300, 1, 1}};
    for (const Polynomial& g :
         {characteristic_polynomial(a), minimal_polynomial(a), compose(f, Polynomial::x(NimField{1})),
          berlekamp_massey(FieldArray{nim, {0, 1, 1, 301}})}) {
        BOOST_CHECK(g == f && g.field() == nim);
    }
    BOOST_CHECK_EQUAL(discriminant(f).field(), nim);
    BOOST_CHECK_EQUAL(resultant(f, Polynomial{nim, {70000, 1}}), f(nim.element(70000)));
}

BOOST_AUTO_TEST_CASE(a_recurrence_is_the_shortest_even_for_few_terms) {
    const PrimeField field{3};
    for (int code = 0; code < 243; ++code) {
        const FieldArray terms{field, {code % 3, code / 3 % 3, code / 9 % 3, code / 27 % 3, code / 81}};
        const auto has_recurrence = [&](std::size_t length) {
            Matrix earlier{field, terms.size() - length, length};
            std::vector<Element> next;
            for (std::size_t i = 0; i < earlier.rows(); ++i) {
                for (std::size_t j = 0; j < length; ++j) earlier.set(i, j, terms[i + j]);
                next.push_back(terms[i + length]);
            }
            return solve(earlier, next).has_value();
        };
        const Polynomial f = berlekamp_massey(terms);
        const FieldArray weights{field, f.coefficients()};
        for (std::size_t i = 0; i + weights.size() <= terms.size(); ++i) {
            BOOST_CHECK(dot(weights, terms.slice(i, weights.size())).is_zero());
        }
        BOOST_CHECK(f.degree() == 0 || !has_recurrence(f.degree() - 1));
    }
    BOOST_CHECK_EQUAL(to_string(berlekamp_massey(std::vector<Element>{})), "1");
}

BOOST_AUTO_TEST_CASE(no_skipped_candidate_is_the_first) {
    for (const char* name :
         {"GF(2)", "GF(4)", "GF(8)", "GF(16)", "GF(3)", "GF(9)", "GF(27)", "GF(5)", "GF(7)", "GF(25)"}) {
        const Field field = parse_field(name);
        for (std::size_t degree = 1; degree <= (field.size() < 16 ? 20 : 7); ++degree) {
            BOOST_TEST_INFO_SCOPE(name << ", degree " << degree);
            BOOST_CHECK_EQUAL(irreducible_polynomial(field, degree),
                              first_by_trial(field, degree, [](const Polynomial& f) { return is_irreducible(f); }));
            if (degree > 10) continue;
            BOOST_CHECK_EQUAL(primitive_polynomial(field, degree),
                              first_by_trial(field, degree, [](const Polynomial& f) {
                                  return is_irreducible(f) && !f.coefficient(0).is_zero() &&
                                         is_primitive(ExtensionField{f}.generator());
                              }));
        }
    }
}

BOOST_AUTO_TEST_CASE(the_search_passes_huge_reducible_families) {
    for (const char* name : {"GF(2^64)", "GF(2^63)", "GF(3^16)", "GF(3^15)"}) {
        for (const int degree : {2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 17, 18}) {
            BOOST_TEST_INFO_SCOPE(name << ", degree " << degree);
            const Polynomial f = irreducible_polynomial(parse_field(name), degree);
            BOOST_CHECK_EQUAL(factor(f).front().polynomial.degree(), degree);
        }
    }
}

BOOST_AUTO_TEST_CASE(refusals_name_their_cause) {
    const NimField field{3};
    const Matrix wide{field, 2, 3};
    BOOST_CHECK_EXCEPTION(trace(wide), DomainError, says("not square"));
    BOOST_CHECK_EXCEPTION(pow(wide, 1), DomainError, says("not square"));
    BOOST_CHECK_EXCEPTION(characteristic_polynomial(wide), DomainError, says("not square"));
    BOOST_CHECK_EXCEPTION(minimal_polynomial(wide), DomainError, says("not square"));
    BOOST_CHECK_EXCEPTION(pow(Matrix(field, 2, 2), -1), DivisionByZero, says("singular"));
    BOOST_CHECK_THROW(pow(Matrix(field, 500, 500), Integer{1} << 1'000'000), LimitExceeded);
    BOOST_CHECK_THROW(characteristic_polynomial(Matrix(field, 9, 9), stopped_job()), Cancelled);
    const Polynomial high = Polynomial::monomial(field.one(), 5000);
    BOOST_CHECK_THROW(compose(high, high), LimitExceeded);
    BOOST_CHECK_THROW(resultant(high, Polynomial::x(PolynomialField::aes())), FieldMismatch);
    BOOST_CHECK_EXCEPTION(primitive_polynomial(field, 600), LimitExceeded, says("prime factors of 2^4800 - 1"));
    BOOST_CHECK_EXCEPTION(is_primitive(Polynomial::x(Tower{2})), DomainError, says("fixed field"));
    BOOST_CHECK_THROW(irreducible_polynomial(field, 9, stopped_job()), Cancelled);
}

BOOST_AUTO_TEST_SUITE_END()
