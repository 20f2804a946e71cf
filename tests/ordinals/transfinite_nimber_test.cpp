#include "ordinals/transfinite.hpp"

#include "ordinals/forms.hpp"
#include "ordinals/terms.hpp"

#include <iomanip>

using namespace nimbers;
using test::listed;
using test::nimber_at;

namespace {

bool is_sparse(const TransfiniteNimber& a) {
    return detail::TransfiniteAccess::dense(a) == nullptr;
}

/// Some terms of a random nimber in the field of this degree.
Ordinal few_terms_in(std::size_t degree, std::size_t count, std::mt19937_64& generator) {
    std::vector<Ordinal::Term> terms = test::random_nimber_in(degree, generator).label().terms();
    std::shuffle(terms.begin(), terms.end(), generator);
    terms.resize(std::min(count, terms.size()));
    return detail::nim_sum(std::move(terms));
}

} // namespace

BOOST_AUTO_TEST_SUITE(transfinite_nimbers)

BOOST_AUTO_TEST_CASE(small_values) {
    const TransfiniteNimber w = TransfiniteNimber::omega();
    BOOST_CHECK_EQUAL(listed({w * nimber_at("w^2"), nimber_at("w^3") * nimber_at("w^6"), square(nimber_at("w^8")),
                              Nimber{1} / w, sqrt(w), w + Nimber8{5}, w - w, times(3, w), times(-2, w), pow(w, 0)}),
                      "2 [w] [w^5*2] [w^2*3] [w^2*2] [w+5] 0 [w] 0 1");
    BOOST_CHECK_EQUAL(mex({w, TransfiniteNimber{}, pow(w, 9)}), Nimber{2});
    BOOST_CHECK_EQUAL(degree(nimber_at("w^w+w")), 60U);
    BOOST_CHECK_EQUAL(order(w), 9);
    BOOST_CHECK_EQUAL(to_string(minimal_polynomial(w)), "x^6 + x^3 + 1");
    BOOST_CHECK_EQUAL(listed(conjugates(w)), "[w] [w^2] [w*2] [w^2*3] [w*3] [w^2*2]");
    BOOST_CHECK_THROW(w / TransfiniteNimber{}, DivisionByZero);
    BOOST_CHECK_THROW(pow(TransfiniteNimber{}, -1), DivisionByZero);
    BOOST_CHECK_THROW(order(TransfiniteNimber{}), DomainError);
}

// The first five are Conway's. The rest are Lenstra's values of alpha(p), as Aaron Siegel's table lists them.
BOOST_AUTO_TEST_CASE(published_identities) {
    const std::tuple<const char*, int, const char*> powers[] = {{"w", 3, "2"},
                                                                {"w^3", 3, "w"},
                                                                {"w^9", 3, "w^3"},
                                                                {"w^w", 5, "4"},
                                                                {"w^(w^2)", 7, "w+1"},
                                                                {"w^(w^3)", 11, "w^w+1"},
                                                                {"w^(w^4)", 13, "w+4"},
                                                                {"w^(w^5)", 17, "16"},
                                                                {"w^(w^6)", 19, "w^3+4"},
                                                                {"w^(w^7)", 23, "w^(w^3)+1"},
                                                                {"w^(w^8)", 29, "w^(w^2)+4"},
                                                                {"w^(w^13)", 47, "w^(w^7)+1"}};
    for (const auto& [base, p, power] : powers) {
        BOOST_CHECK_EQUAL(pow(nimber_at(base), p), nimber_at(power));
        TransfiniteNimber product{1};
        for (int i = 0; i < p; ++i) product *= nimber_at(base);
        BOOST_CHECK_EQUAL(product, nimber_at(power));
    }
}

BOOST_AUTO_TEST_CASE(a_finite_one_is_its_nimber) {
    auto generator = test::seeded_generator();
    for (const std::size_t bits : {1, 7, 64, 65, 300, 5000}) {
        const Nimber a{test::random_bits(generator, bits) | 1}, b{test::random_bits(generator, bits)};
        const TransfiniteNimber x = a;
        BOOST_CHECK(x * b == a * b && b / x == b / a && x + b == a + b && pow(x, -5) == pow(a, -5));
        BOOST_CHECK(sqrt(x) == sqrt(a) && frobenius(x, 7) == frobenius(a, 7) && degree(x) == degree(a));
        BOOST_CHECK(x.is_finite() && narrow<Nimber>(x) == a && x < TransfiniteNimber::omega());
        BOOST_CHECK_EQUAL(std::hash<TransfiniteNimber>{}(x), std::hash<Nimber>{}(a));
    }
    const OrdinalField field{12};
    const TransfiniteNimber dense = field.ordinal(field.element(13));
    BOOST_CHECK(!is_sparse(dense) && dense.is_finite() && dense == Nimber{13} && narrow<Nimber8>(dense) == Nimber8{13});
    BOOST_CHECK_EQUAL(std::hash<TransfiniteNimber>{}(dense), std::hash<Nimber>{}(Nimber{13}));
    BOOST_CHECK_THROW(narrow<Nimber>(TransfiniteNimber::omega()), DomainError);
}

BOOST_AUTO_TEST_CASE(calls_on_other_values_keep_their_meaning) {
    const Nimber8 a{2};
    static_assert(std::same_as<decltype(inverse(a)), Nimber8> && std::same_as<decltype(pow(a, 3)), Nimber8>);
    static_assert(std::same_as<decltype(inverse({a})), Nimber> && std::same_as<decltype(pow({a}, 3)), Nimber>);
    static_assert(std::same_as<decltype(mex({a, a})), Nimber8> && std::same_as<decltype(mex({a, Nimber{}})), Nimber>);
    static_assert(std::same_as<decltype(nimbers::roots({}, 3)), std::vector<Element>>);
    BOOST_CHECK_EQUAL(frobenius({a}), Nimber{3});
}

BOOST_AUTO_TEST_CASE(sparse_agrees_with_dense) {
    auto generator = test::seeded_generator();
    for (const std::size_t n : {6, 18, 54, 60, 100, 220, 420}) {
        const OrdinalField field{n};
        for (const std::size_t terms : {1, 1, 2, 3, 9}) {
            const Ordinal x = few_terms_in(n, terms, generator), y = few_terms_in(n, 4, generator);
            const TransfiniteNimber a{x}, b{y};
            if (a.is_zero()) continue;
            BOOST_TEST_INFO_SCOPE(a << " and " << b);
            const Element c = field.element(a), d = field.element(b);
            BOOST_CHECK_EQUAL(detail::nim_product(x, y), field.ordinal(c * d).label());
            BOOST_CHECK(a * b == field.ordinal(c * d) && a + b == field.ordinal(c + d) && (a <=> b) == (c <=> d));
            BOOST_CHECK_EQUAL(degree(a), degree(c));
            for (const int k : {-70'001, -3, -1, 1, 2, 77, 70'001}) {
                BOOST_CHECK(pow(a, k) == field.ordinal(pow(c, k)) && frobenius(a, k) == field.ordinal(frobenius(c, k)));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(values_of_different_fields_meet) {
    auto generator = test::seeded_generator();
    const TransfiniteNimber a = test::random_nimber_in(20, generator), b = test::random_nimber_in(42, generator);
    const TransfiniteNimber far = nimber_at("w^(w^100)"), w = TransfiniteNimber::omega();
    for (const TransfiniteNimber& c : {b, far, w, TransfiniteNimber{Integer{1} << 999}, TransfiniteNimber{}}) {
        BOOST_CHECK_EQUAL((a * c).label(), detail::nim_product(a.label(), c.label()));
        BOOST_CHECK(a + c + c == a && (a <=> c) == (a.label() <=> c.label()));
    }
    BOOST_CHECK_EQUAL(std::hash<TransfiniteNimber>{}(a), std::hash<TransfiniteNimber>{}(TransfiniteNimber{a.label()}));
    BOOST_CHECK(!is_sparse(a * b * w + Nimber{3}) && !is_sparse(inverse(a) * TransfiniteNimber{b.label()}));
}

BOOST_AUTO_TEST_CASE(far_values_cost_their_terms) {
    const TransfiniteNimber w = TransfiniteNimber::omega(), far = nimber_at("w^(w^406)");
    BOOST_CHECK_EQUAL(listed({nimber_at("w^(w^100)") * w, pow(far * w, 4), pow(far + w, 3), sqrt(square(far + w))}),
                      "[w^(w^100+1)] [w^(w^406*4+1)*2] [w^(w^406*3)+w^(w^406*2+1)+w^(w^406+2)+2] [w^(w^406)+w]");
    const TransfiniteNimber root = nimber_at("w^(3^20)");
    BOOST_CHECK_EQUAL(pow(root + Nimber{1}, 3 << 20),
                      pow(root, 3 << 20) + pow(root, 2 << 20) + pow(root, 1 << 20) + Nimber{1});
    BOOST_CHECK_EQUAL(degree(nimber_at("w^w+w^(3^20)+w")), 20 * 10'460'353'203U);
    BOOST_CHECK_EQUAL(degree(nimber_at("w^(w^13)+w^(w^2)+1")), 4'994'220U);
    for (const char* label : {"w^(3^30+5)*3", "w^(w*5^20+3^9)", "w^(w^8*29^3+1)"}) {
        const TransfiniteNimber a = nimber_at(label);
        BOOST_CHECK(is_sparse(inverse(a)) && a * inverse(a) == Nimber{1} && square(sqrt(a)) == a);
    }
    const TransfiniteNimber a = nimber_at("w^(w*5^9)+w^(3^20)*2");
    const Integer steps = Integer{1} << 100;
    BOOST_CHECK(frobenius(frobenius(a, steps), 5 - steps) == pow(a, 32) && frobenius(a, degree(a)) == a);
}

BOOST_AUTO_TEST_CASE(what_is_past_a_limit_is_refused_with_its_size) {
    const TransfiniteNimber a = nimber_at("w^(3^20)+1");
    BOOST_CHECK_EXCEPTION(inverse(a), LimitExceeded, test::says("at least 10460353203"));
    BOOST_CHECK_EXCEPTION(order(a), LimitExceeded, test::says("20920706406"));
    BOOST_CHECK_EXCEPTION(minimal_polynomial(a), LimitExceeded, test::says("20920706406"));
    BOOST_CHECK_EXCEPTION(conjugates(a), LimitExceeded, test::says("MiB"));
    BOOST_CHECK_EXCEPTION(degree(nimber_at("w^(3^50)")), LimitExceeded, test::says("2^64"));
    std::vector<Ordinal::Term> terms;
    for (int place = 1100; place > 0; --place) terms.push_back({Ordinal{{{place, 1}}}, 1});
    const TransfiniteNimber wide{Ordinal{terms}};
    BOOST_CHECK_EXCEPTION(wide * wide, LimitExceeded, test::says("1100 terms by 1100"));
}

BOOST_AUTO_TEST_CASE(orders_and_logarithms_are_taken_in_the_least_field) {
    // These ordinals have 5060 bits, past the limit for orders, and 2^23 - 1 is 47 * 178481.
    const OrdinalField field{23};
    const TransfiniteNimber g = field.ordinal(primitive_element(field));
    BOOST_CHECK_EQUAL(order(pow(g, 47)), 178'481);
    BOOST_CHECK(log(pow(g, 123'456), g) == 123'456 && !log(TransfiniteNimber::omega(), g));
    BOOST_CHECK(log(Nimber{2}, TransfiniteNimber::omega()) == 3);
    const Polynomial f = minimal_polynomial(g);
    BOOST_CHECK(f.degree() == 23 && test::value_at(f, g).is_zero());
}

BOOST_AUTO_TEST_CASE(text_reads_back) {
    std::stringstream text;
    text << nimber_at("w^w*17+w") << ' ' << TransfiniteNimber{9} << " [w+";
    TransfiniteNimber a, b, c{4};
    text >> a >> b >> c;
    BOOST_CHECK_EQUAL(listed({a, b, c}), "[w^w*17+w] 9 4");
    BOOST_CHECK(text.fail());
    BOOST_CHECK_EQUAL(to_string(a, Notation::hexadecimal), "[w^w*0x11+w]");
    std::ostringstream padded;
    padded << std::setw(5) << TransfiniteNimber::omega();
    BOOST_CHECK_EQUAL(padded.str(), "  [w]");
}

BOOST_AUTO_TEST_SUITE_END()
