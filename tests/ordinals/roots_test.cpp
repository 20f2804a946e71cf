#include "ordinals/transfinite.hpp"

#include "ordinals/equations.hpp"

using namespace nimbers;
using test::listed;
using test::nimber_at;

namespace {

bool ascend(const std::vector<TransfiniteNimber>& values) {
    const auto is_out_of_order = [](const auto& a, const auto& b) { return a.label() >= b.label(); };
    return std::adjacent_find(values.begin(), values.end(), is_out_of_order) == values.end();
}

} // namespace

BOOST_AUTO_TEST_SUITE(roots_among_ordinals)

BOOST_AUTO_TEST_CASE(small_polynomials) {
    BOOST_CHECK_EQUAL(listed(transfinite_roots({Tower{2}, {2, 0, 0, 1}})), "[w] [w*2] [w*3]");
    BOOST_CHECK_EQUAL(listed(transfinite_roots({PrimeField{2}, {1, 1, 0, 1}})), "[w^2+w*3] [w^2*2+w*2] [w^2*3+w]");
    BOOST_CHECK_EQUAL(listed(transfinite_roots({test::conway(2, 47), {0, 1, 1, 1}})), "0 2 3");
    BOOST_CHECK(transfinite_roots({Tower{2}, {5}}).empty());
    BOOST_CHECK_THROW(transfinite_roots(Polynomial{Tower{2}}), DomainError);
    BOOST_CHECK_EXCEPTION(transfinite_roots({Tower{3}, {1, 1}}), DomainError, test::says("characteristic 2"));
}

BOOST_AUTO_TEST_CASE(roots_vanish_and_are_as_many_as_the_degree) {
    auto generator = test::seeded_generator();
    const std::pair<Field, std::size_t> cases[] = {{PrimeField{2}, 11},     {NimField{1}, 9},     {FanPaarField{2}, 5},
                                                   {test::conway(2, 3), 4}, {OrdinalField{6}, 3}, {OrdinalField{3}, 9}};
    for (const auto& [field, n] : cases) {
        const Polynomial g = test::random_monic(field, 2, generator);
        const Polynomial f = irreducible_polynomial(field, n) * test::random_monic(field, 3, generator) * g * g;
        BOOST_TEST_INFO_SCOPE(f << " over " << field);
        std::size_t count = 0;
        for (const auto& [root, multiplicity] : detail::roots_with_multiplicities(f)) {
            BOOST_CHECK(test::value_at(f, root).is_zero());
            BOOST_CHECK_EQUAL(test::value_at(derivative(f), root).is_zero(), multiplicity > 1);
            count += multiplicity;
        }
        BOOST_CHECK_EQUAL(count, n + 7);
        BOOST_CHECK(ascend(transfinite_roots(f)));
    }
}

BOOST_AUTO_TEST_CASE(values_at_infinite_points) {
    const TransfiniteNimber w = TransfiniteNimber::omega();
    BOOST_CHECK_EQUAL((Polynomial{Tower{2}, {5, 1, 0, 1}}(w)), nimber_at("w+7"));
    BOOST_CHECK_EQUAL((Polynomial{Tower{2}, {1, 2}}(nimber_at("w^(w^100)"))), nimber_at("w^(w^100)*2+1"));
    BOOST_CHECK(Polynomial{Tower{2}}(w).is_zero());
    BOOST_CHECK_EXCEPTION(std::ignore = Polynomial::x(Tower{3})(w), DomainError, test::says("characteristic 2"));
    auto generator = test::seeded_generator();
    for (const Field& field : std::vector<Field>{FanPaarField{3}, test::conway(2, 3), OrdinalField{6}}) {
        const Polynomial f = test::random_monic(field, 6, generator);
        BOOST_CHECK_EQUAL(f(nimber_at("w^w+w*5")), test::value_at(f, nimber_at("w^w+w*5")));
    }
}

BOOST_AUTO_TEST_CASE(infinite_coefficients) {
    const std::vector wanted{nimber_at("w+1"), nimber_at("w^w")};
    const OrdinalField field{60};
    const Polynomial x = Polynomial::x(field);
    BOOST_CHECK_EQUAL(listed(transfinite_roots((x + wanted[0]) * (x + wanted[1]))), listed(wanted));
}

BOOST_AUTO_TEST_CASE(radicals_and_quadratics) {
    BOOST_CHECK_EQUAL(listed(roots(nimber_at("w"), 3)), "[w^3] [w^3*2] [w^3*3]");
    BOOST_CHECK(roots(TransfiniteNimber{}, 6).size() == 1 && roots(TransfiniteNimber{}, -6).empty());
    BOOST_CHECK_THROW(roots(nimber_at("w"), 0), DomainError);
    for (const char* label : {"1", "4", "w+1", "w^2+w*3", "w^w*3"}) {
        const TransfiniteNimber a = nimber_at(label);
        for (const auto& [k, count] : {std::pair{8, 1U}, {-6, 3U}, {5, 5U}, {9, 9U}}) {
            const std::vector<TransfiniteNimber> all = roots(a, k);
            BOOST_CHECK(all.size() == count && ascend(all));
            for (const TransfiniteNimber& x : all) BOOST_CHECK_EQUAL(pow(x, k), a);
        }
        const std::vector<TransfiniteNimber> both = solve_quadratic(a);
        BOOST_CHECK(both.size() == 2 && ascend(both) && both[0] * both[1] == a && both[0] + both[1] == Nimber{1});
    }
}

BOOST_AUTO_TEST_CASE(roots_past_a_limit_are_refused) {
    BOOST_CHECK_THROW(transfinite_roots(irreducible_polynomial(PrimeField{2}, 359)), LimitExceeded);
    BOOST_CHECK_THROW(roots(nimber_at("w"), 719), LimitExceeded);
    BOOST_CHECK_EXCEPTION(roots(nimber_at("w"), 3'000'001), LimitExceeded, test::says("3000001 roots"));
}

BOOST_AUTO_TEST_SUITE_END()
