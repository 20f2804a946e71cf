// A field over its subfields, and additive equations.

#include <nimbers/expression.hpp>

#include "algebra/samples.hpp"

using namespace nimbers;
using namespace nimbers::test;

namespace {

std::vector<Field> tiny_fields_of_every_kind() {
    std::vector<Field> fields = tiny_fields();
    fields.insert(fields.end(),
                  {custom_field_of_49(), parse_field("extension(GF(4), x^3+2)"), parse_field("poly(7, x^3-2)")});
    return fields;
}

std::vector<Element> conjugates_over(const Element& a, std::size_t subfield_degree) {
    std::vector<Element> all;
    for (std::size_t i = 0; i < a.field().degree(); i += subfield_degree) all.push_back(frobenius(a, i));
    return all;
}

} // namespace

BOOST_AUTO_TEST_SUITE(vector_spaces)

BOOST_AUTO_TEST_CASE(normal_bases_their_duals_and_coordinates) {
    auto generator = seeded_generator();
    for (const Field& field : tiny_fields_of_every_kind()) {
        for (std::size_t d = 1; d <= field.degree(); ++d) {
            if (field.degree() % d != 0) continue;
            BOOST_TEST_INFO_SCOPE(field << " over degree " << d);
            const std::vector<Element> normal = all_that(field, [&](const Element& a) {
                std::vector<std::vector<Element>> moore;
                for (const Element& b : conjugates_over(a, d)) moore.push_back(conjugates_over(b, d));
                return !determinant(Matrix{field, moore}).is_zero();
            });
            BOOST_CHECK(normal == all_that(field, [&](const Element& a) { return is_normal(a, d); }));
            BOOST_CHECK_EQUAL(normal_element(field, d), normal.front());

            const std::vector<Element> basis = conjugates_over(normal[generator() % normal.size()], d);
            const std::vector<Element> dual = dual_basis(basis, d);
            const Element a = field.random(generator);
            const FieldArray digits{field, coordinates(a, basis, d)};
            BOOST_CHECK_EQUAL(dot(digits, FieldArray{field, basis}), a);
            BOOST_CHECK_EQUAL(digits, trace(a * FieldArray{field, dual}, d));
            BOOST_CHECK(dual_basis(dual, d) == basis);
        }
    }
}

BOOST_AUTO_TEST_CASE(the_least_normal_element_may_lie_far_out) {
    BOOST_CHECK_EQUAL(normal_element(NimField{7}).label(), Integer{1} << 127);
    // The powers of x are eigenvectors of the Frobenius map, so no digit may be 0.
    BOOST_CHECK_EQUAL(normal_element(parse_field("poly(65537, x^4-3)")).label(), (pow(Integer{65537}, 4) - 1) / 65536);
}

BOOST_AUTO_TEST_CASE(scalars_keep_the_labels_of_a_base) {
    const ExtensionField extension{Polynomial{NimField{1}, {2, 0, 0, 1}}};
    const Element x = extension.generator();
    BOOST_CHECK_EQUAL(minimal_polynomial(x, extension.base()), extension.modulus());
    BOOST_CHECK_EQUAL(minimal_polynomial(x, 2).field(), extension.base());
    const std::vector<Element> digits =
        coordinates(extension.element(14), {extension.one(), x, x * x}, extension.base());
    BOOST_CHECK(labels_of(digits) == "2 3 0" && digits.front().field() == extension.base());

    const Polynomial over_eight = minimal_polynomial(x, parse_field("GF(8)"));
    BOOST_CHECK(over_eight.field() == extension && over_eight.degree() == 2 && over_eight(x).is_zero());
    BOOST_CHECK_EQUAL(minimal_polynomial(Nimber{16}, NimField{2}), (Polynomial{NimField{2}, {8, 1, 1}}));
    BOOST_CHECK_EQUAL(minimal_polynomial(Nimber{2}, NimField{5}).field(), NimField{5});
    BOOST_CHECK(dual_basis(std::vector{Nimber8{1}, Nimber8{16}}, 4) == (std::vector{Nimber8{17}, Nimber8{1}}));
}

BOOST_AUTO_TEST_CASE(refusals_name_their_cause) {
    const NimField field{2};
    const Element a = field.element(4);
    BOOST_CHECK_EXCEPTION(coordinates(a, {a, a * a}), DomainError, says("no basis of GF(16)"));
    BOOST_CHECK_EXCEPTION(coordinates(a, {}), DomainError, says("4 elements, not 0"));
    BOOST_CHECK_EXCEPTION(dual_basis({a, a * field.element(2)}, NimField{1}), DomainError, says("dependent"));
    BOOST_CHECK_EXCEPTION(dual_basis({}), DomainError, says("no basis"));
    BOOST_CHECK_EXCEPTION(minimal_polynomial(a, parse_field("GF(8)")), DomainError, says("is no subfield of GF(16)"));
    BOOST_CHECK_EXCEPTION(minimal_polynomial(Nimber{4}, 3), DomainError, says("no subfield of degree 3"));
    BOOST_CHECK_EXCEPTION(is_normal(a, PrimeField{3}), FieldMismatch, says("no subfield"));
    BOOST_CHECK_EXCEPTION(is_normal(a, Tower{2}), DomainError, says("must be finite"));
    BOOST_CHECK_EXCEPTION(normal_element(Tower{2}), DomainError, says("fixed field"));
    BOOST_CHECK_THROW(normal_element(NimField{13}), LimitExceeded);
}

BOOST_AUTO_TEST_CASE(additive_equations_against_trying_every_element) {
    auto generator = seeded_generator();
    for (const Field& field : tiny_fields_of_every_kind()) {
        for (std::size_t terms = 0; terms < 10; ++terms) {
            BOOST_TEST_INFO_SCOPE(field << ", " << terms << " terms");
            std::vector<Element> coefficients = random_elements(field, terms, generator);
            if (terms % 2 == 0) coefficients.assign(terms, field.one());
            const auto image = [&](const Element& x) {
                Element total = field.zero();
                for (std::size_t i = 0; i < terms; ++i) total += coefficients[i] * frobenius(x, i);
                return total;
            };
            for (const Element& value : {field.random(generator), image(field.random(generator))}) {
                const std::optional<AdditiveRoots> found = solve_additive(coefficients, value);
                BOOST_CHECK_EQUAL(found ? labels_of(found->all()) : "",
                                  labels_of(all_that(field, [&](const Element& x) { return image(x) == value; })));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(additive_equations_in_the_nimbers_against_factoring) {
    auto generator = seeded_generator();
    const Tower nim{2};
    for (std::size_t round = 0; round < 60; ++round) {
        std::vector<Element> coefficients = random_elements(NimField{round % 3}, 1 + round % 5, generator);
        coefficients.push_back(nim.one());
        const Element value = NimField{round % 2}.random(generator);
        Polynomial f = Polynomial::monomial(-value);
        for (std::size_t i = 0; i < coefficients.size(); ++i) f += Polynomial::monomial(coefficients[i], 1 << i);
        const std::optional<AdditiveRoots> found = solve_additive(coefficients, value);
        BOOST_CHECK_EQUAL(found ? labels_of(found->all()) : "", labels_of(roots(f)));
    }
    BOOST_CHECK_EQUAL(roots(parse_polynomial("x^(2^20) + x", NimField{6})).size(), 16U);
    BOOST_CHECK_THROW(static_cast<void>(solve_additive({}, NimField{6}.zero())->all()), LimitExceeded);
}

BOOST_AUTO_TEST_SUITE_END()
