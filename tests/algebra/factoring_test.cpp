#include "algebra/samples.hpp"

#include "algebra/polynomial/root_search.hpp"

#include <nimbers/expression/polynomial_text.hpp>

#include <algorithm>
#include <map>
#include <set>

using namespace nimbers;
using namespace nimbers::test;

namespace {

/// The monic polynomial whose lower coefficients are the digits of `index` in base q.
Polynomial numbered_polynomial(const Field& field, int degree, Integer index) {
    std::vector<Integer> coefficients;
    for (int i = 0; i < degree; ++i, index /= field.size()) coefficients.push_back(index % field.size());
    coefficients.emplace_back(1);
    return {field, coefficients};
}

Polynomial random_irreducible(const Field& field, std::size_t degree, std::mt19937_64& generator) {
    while (true) {
        Polynomial f = monic(random_polynomial(field, degree, generator));
        if (is_irreducible(f)) return f;
    }
}

std::string tower_roots(const char* text, int p = 2) {
    return labels_of(roots(parse_polynomial(text, Tower{p})));
}

} // namespace

BOOST_AUTO_TEST_SUITE(factoring)

BOOST_AUTO_TEST_CASE(irreducibles_are_as_many_as_gauss_counted) {
    struct Count {
        Field field;
        int degree;
        int irreducibles;
    };
    for (const auto& [field, degree, expected] :
         {Count{NimField{0}, 2, 1}, Count{NimField{0}, 10, 99}, Count{NimField{0}, 12, 335}, Count{NimField{1}, 4, 60},
          Count{PrimeField{3}, 6, 116}, Count{DigitField{3, 1}, 2, 36}}) {
        int tested = 0;
        int factored = 0;
        for (Integer i = 0; i < pow(field.size(), degree); ++i) {
            const Polynomial f = numbered_polynomial(field, degree, i);
            tested += is_irreducible(f) ? 1 : 0;
            factored += factor(f) == std::vector{Factor{f, 1}} ? 1 : 0;
        }
        BOOST_CHECK_EQUAL(tested, expected);
        BOOST_CHECK_EQUAL(factored, expected);
    }
}

BOOST_AUTO_TEST_CASE(planted_factors_come_back_in_order) {
    auto generator = seeded_generator();
    for (const Field& field : varied_fields()) {
        const std::size_t p = std::min<std::size_t>(field.characteristic(), 5);
        const std::pair<std::size_t, std::size_t> shapes[] = {
            {1, 1}, {1, 1}, {1, 1}, {1, p * p + 1}, {2, p}, {2, 1}, {3, 1}, {3, 1}, {3, p + 1}, {5, 2}, {8, 1}};
        std::map<Polynomial, std::size_t> planted;
        Polynomial f = Polynomial::monomial(random_unit(field, generator));
        for (const auto& [degree, multiplicity] : shapes) {
            const Polynomial g = random_irreducible(field, degree, generator);
            planted[g] += multiplicity;
            f *= pow(g, multiplicity);
        }
        std::vector<Factor> expected;
        expected.reserve(planted.size());
        for (const auto& [g, multiplicity] : planted) expected.push_back({g, multiplicity});
        BOOST_TEST_INFO(field << ": " << f);
        BOOST_CHECK(factor(f) == expected);
    }
}

// Every giant step then finds several degrees, which include its first and its last.
BOOST_AUTO_TEST_CASE(factors_of_consecutive_degrees_are_told_apart) {
    auto generator = seeded_generator();
    for (const auto& [field, most] : {std::pair<Field, std::size_t>{NimField{0}, 110}, {NimField{6}, 12}}) {
        std::set<Polynomial> planted;
        for (std::size_t degree = 1; degree <= most; ++degree)
            planted.insert(random_irreducible(field, degree, generator));
        for (const std::size_t degree : {most / 2, most}) planted.insert(random_irreducible(field, degree, generator));
        Polynomial f{field, {1}};
        std::vector<Factor> expected;
        expected.reserve(planted.size());
        for (const Polynomial& g : planted) {
            f *= g;
            expected.push_back({g, 1});
        }
        BOOST_CHECK(factor(f) == expected);
    }
}

BOOST_AUTO_TEST_CASE(roots_are_where_the_value_is_zero) {
    auto generator = seeded_generator();
    for (const Field& field : tiny_fields()) {
        for (std::size_t degree = 0; degree < 40; ++degree) {
            const Polynomial f = random_polynomial(field, degree / 4, generator);
            const auto is_root = [&](const Element& a) { return f(a).is_zero(); };
            BOOST_CHECK_EQUAL(labels_of(roots(f)), labels_of(all_that(field, is_root)));
        }
        const Polynomial x = Polynomial::x(field);
        BOOST_CHECK(roots(pow(x, field.size()) - x) == std::vector(field.begin(), field.end()));
    }
}

BOOST_AUTO_TEST_CASE(planted_roots_come_back) {
    auto generator = seeded_generator();
    for (const Field& field : varied_fields()) {
        std::vector<Element> planted = random_elements(field, 30, generator);
        const Polynomial f = Polynomial::from_roots(field, planted) * random_irreducible(field, 3, generator);
        std::ranges::sort(planted);
        planted.erase(std::unique(planted.begin(), planted.end()), planted.end());
        BOOST_CHECK_EQUAL(labels_of(roots(f)), labels_of(planted));
    }
}

BOOST_AUTO_TEST_CASE(a_whole_tower_gives_roots_from_every_level) {
    BOOST_CHECK_EQUAL(tower_roots("x^2 + x + 8"), "16 17");
    BOOST_CHECK_EQUAL(tower_roots("x^3 + 14"), "4 8 12");
    BOOST_CHECK_EQUAL(tower_roots("x^3 + 2"), "");
    BOOST_CHECK_EQUAL(tower_roots("(x^2 + x + 128)^3 * (x^3 + 2) * x^4 * (x + 70000)"), "0 256 257 70000");
    BOOST_CHECK_EQUAL(tower_roots("x^3 + x", 3), "0 3 6");

    auto generator = seeded_generator();
    for (const auto& [p, level] : {std::pair{2, 8}, std::pair{3, 5}, std::pair{101, 3}}) {
        const Tower tower{p};
        const Element a = tower.element(tower.level(level).random(generator));
        std::vector<Element> expected = conjugates(a);
        std::ranges::sort(expected);
        const Polynomial outside = random_irreducible(tower.level(0), 6, generator);
        const detail::RootSearch search =
            detail::search_roots((minimal_polynomial(a) * outside * outside).over(tower), {});
        BOOST_CHECK(search.roots == expected);
        BOOST_CHECK_EQUAL(search.in_no_level, 6);
    }
}

BOOST_AUTO_TEST_CASE(bad_input_has_its_own_message) {
    const Tower nim{2};
    const NimField field{6};
    BOOST_CHECK_EXCEPTION(roots(Polynomial{nim}), DomainError, says("zero polynomial"));
    BOOST_CHECK_EXCEPTION(factor(Polynomial{field}), DomainError, says("zero polynomial"));
    BOOST_CHECK_EXCEPTION(factor(Polynomial::x(nim)), DomainError, says("fixed field"));
    BOOST_CHECK_EXCEPTION(is_irreducible(Polynomial::x(nim)), DomainError, says("fixed field"));
    BOOST_CHECK(factor(Polynomial{field, {5}}).empty() && !is_irreducible(Polynomial{field, {5}}));
    BOOST_CHECK_EXCEPTION(roots(Polynomial::monomial(nim.one(), 16385)), LimitExceeded, says("limit of 16384"));
    const Element bit = PrimeField{2}.one();
    BOOST_CHECK_EQUAL(factor(Polynomial::monomial(bit, 262144) + bit).at(0).multiplicity, 262144);
    BOOST_CHECK_EQUAL(labels_of(roots(Polynomial::monomial(bit, 262144) + bit)), "1");
    BOOST_CHECK_EXCEPTION(factor(Polynomial::monomial(bit, 262145)), LimitExceeded, says("262144 over GF(2)"));
    BOOST_CHECK_EXCEPTION(factor(Polynomial::monomial(NimField{12}.one(), 4097)), LimitExceeded, says("limit of 4096"));
    BOOST_CHECK_THROW(factor(Polynomial{field, {1, 2, 3, 4, 5}}, stopped_job()), Cancelled);
}

BOOST_AUTO_TEST_SUITE_END()
