#include "models/fields.hpp"
#include "support/jobs.hpp"

#include <future>

using namespace nimbers;
using test::conway;
using test::says;

namespace {

Polynomial polynomial_of(const Element& a) {
    const std::uint64_t p = a.field().characteristic();
    return {PrimeField{p}, DigitGroup{p}.digits(a.label())};
}

void check_products_by_long_division(const PolynomialField& field, std::mt19937_64& generator) {
    BOOST_TEST_INFO_SCOPE(field);
    const Element last = field.element(field.size() - 1);
    for (const auto& [a, b] : {std::pair{last, last}, {field.random(generator), field.random(generator)}}) {
        BOOST_CHECK_EQUAL(polynomial_of(a * b), polynomial_of(a) * polynomial_of(b) % field.modulus());
        BOOST_CHECK_EQUAL(square(a), a * a);
        if (!a.is_zero()) BOOST_CHECK_EQUAL(a * inverse(a), field.one());
    }
    BOOST_CHECK(field.modulus()(field.generator()).is_zero());
}

/// The factor that a refusal names.
Polynomial named_factor(const Polynomial& modulus) {
    try {
        (void)PolynomialField{modulus};
    } catch (const DomainError& error) {
        const std::string_view message = error.what();
        const std::size_t start = message.find("the factor ") + std::string_view{"the factor "}.size();
        return parse_polynomial(message.substr(start, message.find('\n') - start), modulus.field());
    }
    return monic(modulus);
}

} // namespace

BOOST_AUTO_TEST_SUITE(polynomial_fields)

BOOST_AUTO_TEST_CASE(the_laws_hold) {
    for (const char* name : {"aes", "ghash", "conway(2,1)", "poly(2, x)", "conway(2,3)", "conway(2,12)", "conway(2,33)",
                             "conway(2,63)", "conway(2,64)", "poly(2, x^65+x^18+1)", "poly(2, x^163+x^7+x^6+x^3+1)",
                             "conway(3,1)", "conway(3,2)", "conway(3,5)", "conway(7,6)", "conway(13,16)",
                             "poly(257, x^2-3)", "poly(4294967291, x^2+1)", "poly(4294967291, x+5)"}) {
        test::check_field_laws(parse_field(name), 5);
    }
}

BOOST_AUTO_TEST_CASE(published_products) {
    // FIPS 197, section 4.2; and H times C from test case 2 of the GCM specification, with the bits reversed.
    const Field aes = PolynomialField::aes();
    BOOST_CHECK_EQUAL((aes.element(0x57) * aes.element(0x83)).label(), 0xc1);
    BOOST_CHECK_EQUAL((aes.element(0x57) * aes.element(0x13)).label(), 0xfe);
    const Field ghash = PolynomialField::ghash();
    BOOST_CHECK_EQUAL(ghash.element(parse_label("0x74d42c539a5f3211dc3451f72bd29766")) *
                          ghash.element(parse_label("0x1e7f4d8e9d4314cf49c56d06735b11c0")),
                      ghash.element(parse_label("0xed7bcaca160da13411460e8962e3747a")));
}

BOOST_AUTO_TEST_CASE(products_are_remainders) {
    auto generator = test::seeded_generator();
    for (const std::size_t degree : {1, 2, 7, 8, 9, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 192, 200}) {
        check_products_by_long_division(test::random_polynomial_field(2, degree, generator), generator);
    }
    for (const std::uint64_t p : {3U, 251U, 257U, 4294967291U}) {
        for (const std::size_t degree : {1, 2, 3, 4, 5, 8, 9, 17}) {
            check_products_by_long_division(test::random_polynomial_field(p, degree, generator), generator);
        }
    }
    for (const char* name : {"poly(2, x^1279+x^216+1)", "poly(2, x^1279+x^1063+1)", "poly(5, x^256-2)"}) {
        check_products_by_long_division(*parse_field(name).as<PolynomialField>(), generator);
    }
}

BOOST_AUTO_TEST_CASE(exactly_the_irreducible_moduli_are_taken) {
    for (const auto& [p, most] : {std::pair{2U, 1024U}, {3U, 729U}, {5U, 250U}}) {
        for (unsigned label = p; label < most; ++label) {
            const Polynomial f{PrimeField{p}, DigitGroup{p}.digits(label)};
            const std::vector<Factor> factors = factor(f);
            const Polynomial named = named_factor(f);
            BOOST_TEST_INFO_SCOPE(f << " over GF(" << p << ")");
            BOOST_CHECK_EQUAL(named.degree(), factors.front().polynomial.degree());
            BOOST_CHECK((f % named).is_zero());
        }
    }
}

BOOST_AUTO_TEST_CASE(long_factors_of_one_degree_are_told_apart) {
    const PrimeField bits{2};
    const Polynomial f = parse_polynomial("x^127 + x + 1", bits);
    const Polynomial g = parse_polynomial("x^127 + x^7 + 1", bits);
    const Polynomial named = named_factor(f * g);
    BOOST_CHECK(named == f || named == g);
    BOOST_CHECK_EQUAL(named_factor(f * f), f);
}

BOOST_AUTO_TEST_CASE(one_monic_modulus_is_one_field) {
    BOOST_CHECK_EQUAL(parse_field("poly(2, x^8+x^4+x^3+x+1)"), PolynomialField::aes());
    BOOST_CHECK_EQUAL(parse_field("poly(3, 2x^2 + x + 1)"), conway(3, 2));
    BOOST_CHECK_EQUAL((PolynomialField{Polynomial{Tower{2}, {1, 1, 1}}}), conway(2, 2));
    BOOST_CHECK_NE(conway(2, 8), PolynomialField::aes());
    BOOST_CHECK_NE(conway(2, 2), NimField{1});
    BOOST_CHECK_THROW(conway(2, 8).one() * PolynomialField::aes().one(), FieldMismatch);

    const Element survivor = PolynomialField::aes().element(0x57);
    BOOST_CHECK_EQUAL((survivor * parse_field("aes").element(0x83)).label(), 0xc1);
    BOOST_CHECK(survivor.field().as<PolynomialField>() && !survivor.field().as<TowerField>());
    BOOST_CHECK(!Tower{2}.as<PolynomialField>() && !PrimeField{2}.as<PolynomialField>());
}

BOOST_AUTO_TEST_CASE(threads_that_race_get_one_field_and_one_map) {
    const auto image_of_x = [] {
        const Field field = parse_field("poly(2, x^256+x^10+x^5+x^2+1)");
        return std::pair{field, embed(field, Tower{2})(field.element(2))};
    };
    auto other = std::async(std::launch::async, image_of_x);
    BOOST_CHECK(image_of_x() == other.get());
}

BOOST_AUTO_TEST_CASE(names_are_read_back) {
    auto generator = test::seeded_generator();
    for (const char* name : {"aes", "ghash", "conway(2,8)", "conway(13,1)", "poly(2, x)", "poly(7, x^2 + 1)",
                             "poly(3, x^3 + 2*x + 2)", "fanpaar(1)", "fanpaar(128)"}) {
        BOOST_CHECK_EQUAL(parse_field(name).name(), name);
    }
    for (const std::uint64_t p : {2U, 3U, 65537U}) {
        const Field field = test::random_polynomial_field(p, 20, generator);
        BOOST_CHECK_EQUAL(parse_field(field.name()), field);
    }
    for (const char* name : {"POLY( 5 , X^2 - 2 )", "poly(5, x**2 + 3)", "poly(5, 3x^2 + 4)", "poly(5,2*x^2+0x+1)",
                             "poly(5, 0x2*x^2 + 0x1)", "poly(2+3, (x+1)(x-1) - 1)"}) {
        BOOST_CHECK_EQUAL(parse_field(name).name(), "poly(5, x^2 + 3)");
    }
}

BOOST_AUTO_TEST_CASE(bad_moduli_are_refused) {
    BOOST_CHECK_EXCEPTION(parse_field("poly(2, x^4+x^2+1)"), DomainError, says("the factor x^2 + x + 1"));
    BOOST_CHECK_EXCEPTION(parse_field("poly(3, x^2+4)"), DomainError, says("reduced modulo 3"));
    BOOST_CHECK_EXCEPTION(parse_field("poly(2, 1)"), DomainError, says("constant"));
    BOOST_CHECK_EXCEPTION(parse_field("poly(2, x+x)"), DomainError, says("constant"));
    BOOST_CHECK_EXCEPTION(parse_field("poly(4, x^2+x+1)"), DomainError, says("not prime"));
    BOOST_CHECK_EXCEPTION(parse_field("poly(x^2+x+1)"), ParseError, says("poly(2, x^3+x+1)"));
    BOOST_CHECK_EXCEPTION(parse_field("poly(2, x^262145+x+1)"), LimitExceeded, says("262144 bits"));
    BOOST_CHECK_EXCEPTION(parse_field("poly(4294967291, x^513+x+1)"), LimitExceeded, says("16384 bits"));
    BOOST_CHECK_EXCEPTION(parse_field("poly(2, x^262144+1)"), DomainError, says("the factor x + 1"));
    BOOST_CHECK_EXCEPTION((PolynomialField{Polynomial{NimField{1}, {2, 1, 1}}}), DomainError, says("GF(2)"));

    BOOST_CHECK_THROW(PolynomialField(parse_polynomial("x^127+x^15+1", PrimeField{2}), test::stopped_job()), Cancelled);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(conway_polynomials)

BOOST_AUTO_TEST_CASE(each_is_primitive_and_compatible_with_those_below) {
    for (const auto& [p, most] : test::conway_range) {
        for (std::size_t n = 1; n <= most; ++n) {
            const PolynomialField field = conway(p, n);
            BOOST_TEST_INFO_SCOPE(field);
            BOOST_CHECK_EQUAL(field.degree(), n);
            BOOST_CHECK(is_primitive(field.generator()));
            for (std::size_t m = 1; m < n; ++m) {
                if (n % m == 0) BOOST_CHECK(conway(p, m).modulus()(norm(field.generator(), m)).is_zero());
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(the_small_ones_come_first_in_conways_order) {
    for (const auto& [p, most] : test::conway_range) {
        const PrimeField prime{p};
        for (std::size_t n = 1; conway(p, n).size() < 3000; ++n) {
            const auto qualifies = [&, p = p](const Polynomial& f) {
                if (!is_irreducible(f)) return false;
                const Element x = PolynomialField{f}.generator();
                for (std::size_t m = 1; m < n; ++m) {
                    if (n % m == 0 && !conway(p, m).modulus()(norm(x, m)).is_zero()) return false;
                }
                return !x.is_zero() && is_primitive(x);
            };
            // The order is that of labels, once the signs of the coefficients alternate down from the leading one.
            Polynomial f{prime};
            for (Integer label = conway(p, n).size(); f.is_zero() || !qualifies(f); ++label) {
                std::vector<Element> coefficients = Polynomial{prime, DigitGroup{p}.digits(label)}.coefficients();
                for (std::size_t i = (n + 1) % 2; i < n; i += 2) coefficients[i] = -coefficients[i];
                f = Polynomial{prime, coefficients};
            }
            BOOST_CHECK_EQUAL(conway(p, n).modulus(), f);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_missing_one_is_an_error) {
    for (const auto& [p, most] : test::conway_range) {
        BOOST_CHECK_EXCEPTION(conway(p, most + 1), DomainError, says("not in the table"));
    }
    BOOST_CHECK_EXCEPTION(conway(17, 1), DomainError, says("not in the table"));
    BOOST_CHECK_EXCEPTION(parse_field("conway(2, 2^64+8)"), DomainError, says("not in the table"));
    BOOST_CHECK_EXCEPTION(conway(4, 2), DomainError, says("not prime"));
    BOOST_CHECK_EXCEPTION(conway(2, 0), DomainError, says("start at 1"));
}

BOOST_AUTO_TEST_SUITE_END()
