#include "algebra/samples.hpp"

#include <nimbers/expression/field_name.hpp>
#include <nimbers/expression/polynomial_text.hpp>

#include <unordered_set>

using namespace nimbers;
using namespace nimbers::test;

namespace {

Polynomial product_by_definition(const Polynomial& f, const Polynomial& g) {
    const std::vector<Element> a = f.coefficients();
    const std::vector<Element> b = g.coefficients();
    std::vector<Element> c(a.size() + b.size(), f.field().zero());
    for (std::size_t i = 0; i < a.size(); ++i) {
        for (std::size_t j = 0; j < b.size(); ++j) c[i + j] += a[i] * b[j];
    }
    return {f.field(), c};
}

} // namespace

BOOST_AUTO_TEST_SUITE(polynomials)

BOOST_AUTO_TEST_CASE(are_made_from_labels_and_elements) {
    const NimField field{2};
    const Polynomial f{field, {8, 3, 1, 0}};
    BOOST_CHECK_EQUAL(to_string(f), "x^2 + 3*x + 8");
    BOOST_CHECK_EQUAL(to_string(f, Notation::hexadecimal), "x^2 + 0x3*x + 0x8");
    BOOST_CHECK_EQUAL(f.degree(), 2);
    BOOST_CHECK_EQUAL(f, (Polynomial{field, std::vector{8, 3, 1}}));
    BOOST_CHECK_EQUAL(f, (Polynomial{field, {Nimber{8}, field.element(3), Nimber8{1}}}));
    BOOST_CHECK_EQUAL(labels_of(f.coefficients()), "8 3 1");
    BOOST_CHECK(f.coefficient(9).is_zero());
    BOOST_CHECK_EQUAL(Polynomial{field}.degree(), -1);
    BOOST_CHECK_EQUAL(to_string(Polynomial{field, {0, 0}}), "0");
    BOOST_CHECK_THROW((Polynomial{field, {16}}), DomainError);
    BOOST_CHECK_THROW((f + Polynomial{PrimeField{3}, {1}}), FieldMismatch);
}

BOOST_AUTO_TEST_CASE(levels_of_one_tower_meet) {
    const Tower nim{2};
    const Integer big = Integer{1} << 200;
    const Polynomial small{nim, {2, 1}};
    const Polynomial large{nim, {big, 1}};
    BOOST_CHECK_EQUAL((small * large).coefficient(0), nim.element(2) * nim.element(big));
    BOOST_CHECK((small * large).field() == nim);
    BOOST_CHECK_EQUAL(small + large - large, small);
    BOOST_CHECK_EQUAL((std::unordered_set{small, small + large - large, small.over(NimField{7})}).size(), 1);
    BOOST_CHECK((small + large - large).over(NimField{1}).field() == NimField{1});
    BOOST_CHECK_THROW(static_cast<void>(large.over(NimField{7})), DomainError);
    BOOST_CHECK_EQUAL(small(Nimber{7}), Nimber{5});
    BOOST_CHECK(small < large && large < small * small);
}

BOOST_AUTO_TEST_CASE(products_follow_the_definition) {
    auto generator = seeded_generator();
    const std::pair<int, int> degrees[] = {{0, 0}, {0, 9}, {3, 4}, {16, 40}, {33, 33}, {64, 65}, {70, 200}};
    for (const Field& field : varied_fields()) {
        for (const auto& [m, n] : degrees) {
            const Polynomial f = random_polynomial(field, m, generator);
            const Polynomial g = random_polynomial(field, n, generator);
            BOOST_TEST_INFO(field << ' ' << m << ' ' << n);
            BOOST_CHECK(f * g == product_by_definition(f, g) && f * f == product_by_definition(f, f));
        }
    }
}

BOOST_AUTO_TEST_CASE(products_by_substitution_follow_the_definition) {
    auto generator = seeded_generator();
    for (const char* name : {"GF(8)", "conway(2,32)", "conway(2,33)", "conway(2,64)", "GF(2^65)", "GF(2^200)", "GF(9)",
                             "GF(251^4)", "GF(3^64)", "GF(4294967291^2)", "GF(5^3)", "extension(GF(4), x^3+2)"}) {
        const Field field = parse_field(name);
        for (const std::size_t degree : {6, 7, 8, 30, 31, 64}) {
            const Polynomial f = random_polynomial(field, degree, generator);
            const Polynomial g = random_polynomial(field, 70, generator);
            BOOST_TEST_INFO(field << ' ' << degree);
            BOOST_CHECK(f * g == product_by_definition(f, g));
        }
    }
}

// With few terms in one factor, the whole product is a short sum of shifted multiples of the other.
BOOST_AUTO_TEST_CASE(small_levels_borrow_the_transform_of_a_larger_one) {
    auto generator = seeded_generator();
    const std::pair<Field, std::size_t> cases[] = {{NimField{1}, 4094},  {NimField{1}, 4095},
                                                   {NimField{3}, 5000},  {FanPaarField{2}, 4095},
                                                   {NimField{3}, 32768}, {NimField{4}, 131071}};
    for (const auto& [field, degree] : cases) {
        const Polynomial f = random_polynomial(field, degree, generator);
        Polynomial g{field};
        Polynomial expected{field};
        for (const std::size_t power : {std::size_t{0}, degree / 3, degree - 1, degree}) {
            const Polynomial term = Polynomial::monomial(random_unit(field, generator), power);
            g += term;
            expected += term * f;
        }
        BOOST_TEST_INFO(field << ' ' << degree);
        BOOST_CHECK(f * g == expected);
    }
}

BOOST_AUTO_TEST_CASE(a_transformed_modulus_gives_the_remainders_of_long_division) {
    auto generator = seeded_generator();
    const std::pair<int, int> cases[] = {{4, 1024}, {6, 128}, {6, 255}, {6, 257}, {7, 64}, {8, 17}, {8, 32}};
    for (const auto& [level, degree] : cases) {
        const Polynomial modulus = random_polynomial(NimField{level}, degree, generator);
        const Polynomial f = random_polynomial(NimField{level}, degree * 2 / 3, generator);
        BOOST_TEST_INFO(level << ' ' << degree);
        BOOST_CHECK(pow_mod(f, 3, modulus) == f * f * f % modulus);
    }
}

BOOST_AUTO_TEST_CASE(long_products_multiply_values_in_a_large_field) {
    auto generator = seeded_generator();
    const std::pair<int, int> degrees[] = {{255, 256},   {256, 256},  {300, 5000},  {1023, 1024},
                                           {1030, 1030}, {600, 1100}, {2048, 2048}, {3000, 4500}};
    for (const Field& field : varied_fields()) {
        const bool in_tower = Tower{field.characteristic()}.contains(field.one());
        const Field large =
            !in_tower ? field : Tower{field.characteristic()}.level(field.characteristic() == 2 ? 7 : 4);
        const Element point = large.random(generator);
        for (const auto& [m, n] : degrees) {
            if (field.characteristic() != 2 && m + n > 2100) continue;
            const Polynomial f = random_polynomial(field, m, generator);
            const Polynomial g = random_polynomial(field, n, generator);
            BOOST_TEST_INFO(field << ' ' << m << ' ' << n);
            BOOST_CHECK_EQUAL((f * g)(point), f(point) * g(point));
        }
    }
}

BOOST_AUTO_TEST_CASE(long_products_over_a_prime_field_do_not_depend_on_how_it_is_packed) {
    auto generator = seeded_generator();
    for (const char* name : {"GF(2)", "conway(2,1)", "conway(7,1)", "GF(251)", "GF(8191)", "poly(4294967291, x+5)"}) {
        const Field field = parse_field(name);
        const Polynomial f = random_polynomial(field, 520, generator);
        const Polynomial g = random_polynomial(field, 600, generator);
        BOOST_TEST_INFO(field);
        BOOST_CHECK(f * g == product_by_definition(f, g) && f * f == product_by_definition(f, f));
    }
}

BOOST_AUTO_TEST_CASE(division_undoes_a_product) {
    auto generator = seeded_generator();
    const std::pair<int, int> degrees[] = {{0, 1}, {5, 1}, {1, 30}, {100, 90}, {900, 1000}, {5000, 300}};
    for (const Field& field : varied_fields()) {
        for (const auto& [m, n] : degrees) {
            if (field.characteristic() != 2 && m > 1000) continue;
            const Polynomial quotient = random_polynomial(field, m, generator);
            const Polynomial g = random_polynomial(field, n, generator);
            const Polynomial remainder = random_polynomial(field, n - 1, generator);
            const Division division = divide(quotient * g + remainder, g);
            BOOST_TEST_INFO(field << ' ' << m << ' ' << n);
            BOOST_CHECK(division.quotient == quotient && division.remainder == remainder);
            BOOST_CHECK((remainder / g).is_zero());
        }
        BOOST_CHECK_EXCEPTION(Polynomial::x(field) / Polynomial{field}, DivisionByZero, says("zero polynomial"));
    }
}

BOOST_AUTO_TEST_CASE(the_gcd_divides_both_and_is_a_combination) {
    auto generator = seeded_generator();
    for (const Field& field : varied_fields()) {
        const Polynomial common = random_polynomial(field, 6, generator);
        const Polynomial f = common * random_polynomial(field, 20, generator);
        const Polynomial g = common * random_polynomial(field, 31, generator);
        const auto [d, s, t] = extended_gcd(f, g);
        BOOST_CHECK(d == gcd(f, g) && d == monic(d) && d == s * f + t * g);
        BOOST_CHECK((f % d).is_zero() && (g % d).is_zero() && (d % common).is_zero());
        BOOST_CHECK_LT(s.degree(), g.degree() - d.degree());

        const Polynomial zero{field};
        BOOST_CHECK(gcd(f, zero) == monic(f) && gcd(zero, f) == monic(f) && gcd(zero, zero).is_zero());
        BOOST_CHECK(extended_gcd(f, zero).s * f == monic(f) && extended_gcd(zero, f).t * f == monic(f));
    }
}

// The remainders are built from the last one up, with quotients that are mostly linear and now and then long.
BOOST_AUTO_TEST_CASE(long_gcds_and_resultants_follow_a_planted_sequence_of_remainders) {
    auto generator = seeded_generator();
    const std::pair<Field, int> cases[] = {
        {NimField{0}, 300},    {NimField{3}, 6300},      {NimField{6}, 900},      {NimField{8}, 400},
        {PrimeField{3}, 3200}, {PrimeField{65537}, 900}, {DigitField{3, 4}, 250}, {PrimeField{4294967291}, 1600}};
    for (const auto& [field, degree] : cases) {
        for (const std::size_t common : {0, 37}) {
            BOOST_TEST_INFO_SCOPE(field << ", a common factor of degree " << common);
            const Polynomial last = random_polynomial(field, common, generator);
            Polynomial f = last * random_polynomial(field, 1, generator);
            Polynomial g = last;
            Element resultant = common == 0 ? last.coefficient(0) : field.zero();
            while (f.degree() < degree) {
                const std::size_t gap = generator() % 100 != 0 ? 1 : 1 + generator() % (degree / 8);
                Polynomial next = random_polynomial(field, gap, generator) * f + g;
                resultant *= pow(f.coefficient(f.degree()), next.degree() - g.degree());
                if (next.degree() * f.degree() % 2 != 0) resultant = -resultant;
                g = std::exchange(f, std::move(next));
            }
            const auto [d, s, t] = extended_gcd(f, g);
            BOOST_CHECK(d == monic(last) && d == gcd(g, f) && d == s * f + t * g);
            BOOST_CHECK_LT(s.degree(), g.degree() - d.degree());
            BOOST_CHECK_EQUAL(nimbers::resultant(f, g), resultant);
        }
    }
}

BOOST_AUTO_TEST_CASE(derivatives_count_with_integers) {
    BOOST_CHECK_EQUAL(to_string(derivative(Polynomial{NimField{3}, {9, 8, 7, 6, 5}})), "6*x^2 + 8");
    BOOST_CHECK_EQUAL(to_string(derivative(Polynomial{PrimeField{3}, {1, 1, 1, 1, 1}})), "x^3 + 2*x + 1");
    BOOST_CHECK(derivative(Polynomial{NimField{3}, {9}}).is_zero());
}

BOOST_AUTO_TEST_CASE(powers_are_repeated_products) {
    auto generator = seeded_generator();
    for (const Field& field : varied_fields()) {
        const Polynomial f = random_polynomial(field, 3, generator);
        const Polynomial modulus = f * random_polynomial(field, 4, generator) + field.one();
        Polynomial power{field, {1}};
        for (int n = 0; n < 12; ++n, power *= f) {
            BOOST_CHECK(pow(f, n) == power && pow_mod(f, n, modulus) == power % modulus);
            BOOST_CHECK_EQUAL(pow_mod(f, -n, modulus) * power % modulus, (Polynomial{field, {1}}));
        }
        BOOST_CHECK_EXCEPTION(pow_mod(f, -1, f * f), DivisionByZero, says("no inverse"));
        BOOST_CHECK_THROW(pow(f, -1), DomainError);
        BOOST_CHECK_EXCEPTION(pow(f, Integer{1} << 70), LimitExceeded, says("past the limit"));
    }
}

BOOST_AUTO_TEST_CASE(interpolation_undoes_evaluation) {
    auto generator = seeded_generator();
    for (const Field& field : std::vector<Field>{NimField{4}, NimField{6}, DigitField{3, 3}, Tower{2}}) {
        for (const std::size_t count : {1, 2, 7, 1100}) {
            const Field source = field.is_finite() ? field : NimField{5};
            const Polynomial f = random_polynomial(source, count - 1, generator).over(field);
            std::vector<Element> points;
            while (points.size() < count) points.push_back(field.element(points.size()));
            const std::vector<Element> values = f(points);
            Element sum = field.zero();
            for (std::size_t i = 0; i < count; ++i) sum += f.coefficient(i) * pow(points.back(), i);
            BOOST_CHECK_EQUAL(values.back(), sum);
            BOOST_CHECK(interpolate(points, values) == f && interpolate(points, values).field() == field);
        }
        const Element one = field.one();
        BOOST_CHECK_EXCEPTION(interpolate({one, one}, {one, one}), DomainError, says("1 is repeated"));
        BOOST_CHECK_EXCEPTION(interpolate({one}, {}), DomainError, says("one value for each point"));
    }
}

BOOST_AUTO_TEST_CASE(text_is_read_back) {
    auto generator = seeded_generator();
    for (const Field& field : varied_fields()) {
        const Polynomial f = random_polynomial(field, 12, generator);
        BOOST_CHECK_EQUAL(parse_polynomial(to_string(f), field), f);
    }
    const auto read = [](const char* text, const Field& field = Tower{2}) {
        return to_string(parse_polynomial(text, field));
    };
    BOOST_CHECK_EQUAL(read("(x + 1)^3 + sqrt(2)*x"), "x^3 + x^2 + 2*x + 1");
    BOOST_CHECK_EQUAL(read("(x^3 + 1)/(x + 1) + x/2"), "x^2 + 2*x + 1");
    BOOST_CHECK_EQUAL(read("frob(x + 2) + times(2, x) + [2^4]"), "x^2 + 19");
    BOOST_CHECK_EQUAL(read("x^2 = 1 - -x", Tower{3}), "x^2 + 2*x + 2");
    BOOST_CHECK_EQUAL(read("x - x + (x - x)^0"), "1");
    BOOST_CHECK_EXCEPTION(read("x + y"), DomainError, says("one letter, here x"));
    BOOST_CHECK_EXCEPTION(read("xy + 1"), DomainError, says("one letter, such as x"));
    BOOST_CHECK_EQUAL(read("t^2 + 3t + 0x2t(t + 1) + 0b1"), "3*x^2 + x + 1");
    BOOST_CHECK_EQUAL(read("(ω + 1)(ω + 2) = 2 ω + [2^2]ω^2"), "5*x^2 + x + 2");
    BOOST_CHECK_EQUAL(read("trace(2z) + norm(z, 2)", NimField{2}), "3*x^8 + x^5 + 2*x^4 + 3*x^2 + 2*x");
    BOOST_CHECK_THROW(read("1e6x"), ParseError);
    BOOST_CHECK_EXCEPTION(read("2^x"), DomainError, says("exponent"));
    BOOST_CHECK_EXCEPTION(read("1/x"), DomainError, says("remainder"));
    BOOST_CHECK_EXCEPTION(read("x^-1"), DomainError, says("negative power"));
    BOOST_CHECK_EXCEPTION(read("sqrt(x)"), DomainError, says("not a polynomial"));
    BOOST_CHECK_EXCEPTION(read("x^(2^64)"), LimitExceeded, says("past the limit"));
}

BOOST_AUTO_TEST_SUITE_END()
