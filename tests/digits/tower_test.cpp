#include <nimbers/core.hpp>
#include <nimbers/field.hpp>

#include "support/errors.hpp"
#include "support/jobs.hpp"
#include "support/laws.hpp"
#include "support/random.hpp"

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <vector>

using namespace nimbers;
using detail::Word;
using test::says;

namespace {

/// DiMuro's tower straight from its definition, on labels: each step squares to the least non-square before it.
class DefinedTower {
public:
    DefinedTower(Word p, unsigned top) : group_{p}, sizes_{Integer{p}} {
        for (unsigned level = 0; level < top; ++level) {
            // Every label of the level below is a square here: its roots generate at most a quadratic extension.
            Integer candidate = level == 0 ? Integer{1} : sizes_[level - 1];
            while (power(level, candidate, sizes_[level] / 2) == 1) ++candidate;
            step_squares_.push_back(candidate);
            sizes_.push_back(sizes_.back() * sizes_.back());
        }
    }

    const Integer& step_square(unsigned level) const { return step_squares_[level - 1]; }

    Integer multiply(unsigned level, const Integer& a, const Integer& b) const {
        if (a == 0 || b == 0) return 0;
        if (level == 0) return a * b % sizes_[0];
        const Integer& x = sizes_[level - 1];
        const auto below = [&](const Integer& u, const Integer& v) { return multiply(level - 1, u, v); };
        return group_.add(below(a % x, b % x), below(below(a / x, b / x), step_square(level))) +
               group_.add(below(a % x, b / x), below(a / x, b % x)) * x;
    }

private:
    Integer power(unsigned level, const Integer& a, const Integer& exponent) const {
        if (exponent == 0) return 1;
        const Integer root = power(level, a, exponent / 2);
        const Integer even = multiply(level, root, root);
        return exponent % 2 == 0 ? even : multiply(level, even, a);
    }

    DigitGroup group_;
    std::vector<Integer> sizes_;
    std::vector<Integer> step_squares_;
};

/// Both residues modulo 4, on both sides of each change in the width of a digit or of a sum.
constexpr Word tower_primes[] = {3,   5,   7,     13,    17,     23,      29,         127,        131,
                                 251, 257, 65521, 65537, 524287, 2097169, 2147483647, 4294967197, 4294967291};

} // namespace

BOOST_AUTO_TEST_SUITE(digit_towers)

BOOST_AUTO_TEST_CASE(ter_arithmetic_has_its_known_values) {
    const Tower ter{3};
    const auto t = [&](int label) { return ter.element(label); };
    BOOST_CHECK_EQUAL(t(22) + t(19), t(14));
    BOOST_CHECK_EQUAL(t(22) * t(19), t(71));
    BOOST_CHECK_EQUAL(inverse(t(22)), t(42));
    BOOST_CHECK_EQUAL(frobenius(t(22)), t(79));
    BOOST_CHECK_EQUAL(-t(1), t(2));
    BOOST_CHECK_EQUAL(t(6561) * t(6561), t(81));
    BOOST_CHECK_EQUAL(sqrt(t(2)), t(3));
    BOOST_CHECK_EQUAL(sqrt(t(4)), t(9));
    BOOST_CHECK_EXCEPTION(sqrt(DigitField(3, 1).element(4)), DomainError, says("GF(81)"));
    BOOST_CHECK_THROW(t(1) + Tower{5}.one(), FieldMismatch);
}

BOOST_AUTO_TEST_CASE(each_step_squares_to_the_least_non_square) {
    for (Word p = 3; p < 500; p += 2) {
        if (!detail::is_prime(p)) continue;
        const unsigned top = p < 12 ? 5 : 3;
        const DefinedTower defined{p, top};
        for (unsigned level = 1; level <= top; ++level) {
            BOOST_TEST_INFO("p = " << p << ", level " << level);
            BOOST_CHECK_EQUAL(square(DigitField(p, level).step()).label(), defined.step_square(level));
        }
    }
}

BOOST_AUTO_TEST_CASE(sums_and_products_agree_with_the_definition) {
    auto generator = test::seeded_generator();
    for (const Word p : tower_primes) {
        const unsigned top = p == 3 ? 6 : 4;
        const DefinedTower defined{p, top};
        for (unsigned level = 0; level <= top; ++level) {
            BOOST_TEST_INFO_SCOPE("p = " << p << ", level " << level);
            const DigitField field{p, level};
            for (const Element& a : {field.random(generator), field.element(field.size() - 1)}) {
                const Element b = field.random(generator);
                BOOST_CHECK_EQUAL((a + b).label(), DigitGroup{p}.add(a.label(), b.label()));
                BOOST_CHECK_EQUAL((a * b).label(), defined.multiply(level, a.label(), b.label()));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(the_largest_sums_of_a_short_product_do_not_overflow) {
    // Primes at close ratios, so that some lie just past each change in the width of a sum.
    for (Word p = 3; p < limits::base; p += p / 8 + 1) {
        while (!detail::is_prime(p)) ++p;
        const DefinedTower defined{p, 3};
        for (unsigned level = 1; level <= 3; ++level) {
            // Every packed digit of `a` is p - 1.
            const DigitField field{p, level};
            const Element y = field.element(square(DigitField(p, level + 1).step()));
            Element a = field.zero();
            for (std::size_t i = 0; i < field.degree(); ++i) a -= pow(y, i);
            BOOST_TEST_INFO(field);
            BOOST_CHECK_EQUAL((a * a).label(), defined.multiply(level, a.label(), a.label()));
        }
    }
}

BOOST_AUTO_TEST_CASE(every_level_passes_the_laws) {
    for (const Word p : tower_primes) {
        for (unsigned level = 0; level <= 4; ++level) test::check_field_laws(DigitField{p, level}, 4);
    }
    for (const Word p : {3U, 5U, 251U, 65537U, 4294967291U}) {
        test::check_field_laws(DigitField{p, p < 256 ? 8 : 6}, 2);
        test::check_field_laws(Tower{p}, 4);
    }
}

BOOST_AUTO_TEST_CASE(small_fields_have_exactly_the_least_roots_of_their_squares) {
    for (const DigitField& field : {DigitField{3, 2}, DigitField{3, 3}, DigitField{5, 2}, DigitField{7, 2},
                                    DigitField{17, 1}, DigitField{257, 0}, DigitField{7681, 0}}) {
        std::vector<std::optional<Element>> roots(static_cast<std::size_t>(field.size()));
        for (const Element& a : field) {
            auto& root = roots[static_cast<std::size_t>(square(a).label())];
            if (!root) root = a;
        }
        BOOST_TEST_INFO(field);
        BOOST_CHECK(std::ranges::equal(field, roots, {}, [](const Element& a) { return try_sqrt(a); }));
    }
}

BOOST_AUTO_TEST_CASE(a_long_square_root_can_be_stopped) {
    BOOST_CHECK_THROW(sqrt(square(DigitField(3, 12).step()), test::stopped_job()), Cancelled);
}

BOOST_AUTO_TEST_CASE(every_frobenius_power_is_a_chain_of_powers) {
    auto generator = test::seeded_generator();
    for (const Word p : {3U, 5U, 7U, 31U, 257U, 4294967291U}) {
        for (const unsigned level : {1, 2, 3, 6}) {
            const DigitField field{p, level};
            const Element a = field.random(generator);
            Element power = a;
            for (std::size_t steps = 0; steps <= field.degree(); ++steps) {
                BOOST_TEST_INFO(field << ", " << steps << " steps");
                BOOST_REQUIRE_EQUAL(frobenius(a, steps), power);
                power *= pow(power, p - 1);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(long_elements_agree_with_the_level_below) {
    auto generator = test::seeded_generator();
    for (const DigitField& field : {DigitField{3, 15}, DigitField{251, 12}, DigitField{4294967291U, 10}}) {
        BOOST_TEST_INFO_SCOPE(field);
        const Element a = field.random(generator);
        const Element b = field.random(generator);
        const auto [a0, a1] = field.split(a);
        const auto [b0, b1] = field.split(b);
        BOOST_CHECK(a.label() == a0.label() + a1.label() * field.subfield().size());
        BOOST_CHECK(a * b == field.join(a0 * b0 + a1 * b1 * field.subfield().step(), a0 * b1 + a1 * b0));
        BOOST_CHECK(a * inverse(a) == field.one());
        BOOST_CHECK(sqrt(square(a)) == std::min(a, -a));
        BOOST_CHECK(!try_sqrt(square(a) * field.step()));
        BOOST_CHECK(frobenius(frobenius(a, 333), field.degree() / 2 - 333) == field.join(a0, -a1));
    }
}

BOOST_AUTO_TEST_SUITE_END()
