#include <nimbers/core.hpp>
#include <nimbers/nimber.hpp>

#include "kernels/reference.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"

#include <boost/multiprecision/cpp_int.hpp>
#include <boost/test/unit_test.hpp>

#include <bit>
#include <iomanip>
#include <set>
#include <sstream>

using namespace nimbers;
using test::says;

namespace {

const Nimber product_before_main = Nimber{21508} * Nimber{42689};

Nimber by_reference(const Nimber& a, const Nimber& b) {
    const Integer x = a.value(), y = b.value();
    test::Limbs left(detail::limbs(x).begin(), detail::limbs(x).end());
    test::Limbs right(detail::limbs(y).begin(), detail::limbs(y).end());
    left.resize(std::bit_ceil(std::max(left.size(), right.size())));
    right.resize(left.size());
    return Nimber{detail::from_limbs(test::reference_product(left, right))};
}

/// A random nimber of exactly this many bits.
Nimber random_nimber(std::mt19937_64& generator, std::size_t bits) {
    return Nimber{test::random_bits(generator, bits) | Integer{1} << (bits - 1)};
}

template <class A, class B>
concept CanMultiply = requires(A a, B b) { a* b; };
template <class A>
concept CanXor = requires(A a) { a ^ a; };

} // namespace

BOOST_AUTO_TEST_SUITE(any_size)

static_assert(!CanMultiply<int, Nimber> && !CanMultiply<Nimber, int> && !CanXor<Nimber>);
static_assert(!CanMultiply<int, Nimber64> && !CanXor<Nimber64> && CanMultiply<Nimber8, Nimber>);
static_assert(!std::is_constructible_v<Nimber, bool> && !std::is_constructible_v<Nimber, double>);
static_assert(!std::is_convertible_v<int, Nimber> && !std::is_convertible_v<Integer, Nimber>);
static_assert(std::is_nothrow_move_constructible_v<Nimber> && std::is_convertible_v<Nimber128, Nimber>);

// The values for 21508 and 42689 are those of Rosetta Code's task "Nimber arithmetic".
BOOST_AUTO_TEST_CASE(known_values) {
    const Nimber a{21508}, b = Nimber::parse("42689"), step{Integer{1} << 64};
    BOOST_CHECK_EQUAL(a + b, Nimber{62149});
    BOOST_CHECK_EQUAL(product_before_main, Nimber{35202});
    BOOST_CHECK_EQUAL(inverse(a), Nimber{6052});
    BOOST_CHECK_EQUAL(sqrt(a), Nimber{26088});
    BOOST_CHECK_EQUAL(step * step, Nimber::parse("27670116110564327424"));
    BOOST_CHECK_EQUAL(pow(Nimber{4}, -1), Nimber{15});
    BOOST_CHECK_EQUAL(pow(Nimber{4}, Integer{1} << 64), Nimber{4});
}

BOOST_AUTO_TEST_CASE(sum_and_product_follow_the_mex_definitions) {
    constexpr unsigned size = 64;
    std::vector<std::vector<unsigned>> sums(size, std::vector<unsigned>(size)), products = sums;
    const auto least_missing = [](const std::vector<bool>& seen) {
        return static_cast<unsigned>(std::find(seen.begin(), seen.end(), false) - seen.begin());
    };
    for (unsigned a = 0; a < size; ++a) {
        for (unsigned b = 0; b < size; ++b) {
            std::vector<bool> sum_options(257), product_options(257);
            for (unsigned j = 0; j < b; ++j) sum_options[sums[a][j]] = true;
            for (unsigned i = 0; i < a; ++i) {
                sum_options[sums[i][b]] = true;
                for (unsigned j = 0; j < b; ++j)
                    product_options[products[i][b] ^ products[a][j] ^ products[i][j]] = true;
            }
            sums[a][b] = least_missing(sum_options);
            products[a][b] = least_missing(product_options);
            BOOST_REQUIRE_EQUAL(Nimber{a} + Nimber{b}, Nimber{sums[a][b]});
            BOOST_REQUIRE_EQUAL(Nimber{a} * Nimber{b}, Nimber{products[a][b]});
        }
    }
}

BOOST_AUTO_TEST_CASE(products_of_unequal_lengths_match_the_reference) {
    auto generator = test::seeded_generator();
    std::vector<Nimber> values{Nimber{}, Nimber{1}};
    for (const std::size_t bits : {63, 64, 65, 128, 129, 256, 257, 512, 513, 1024, 1025, 3000}) {
        values.push_back(random_nimber(generator, bits));
        if (std::has_single_bit(bits)) values.emplace_back((Integer{1} << bits) - 1);
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
        for (std::size_t j = 0; j <= i; ++j) {
            const Nimber &a = values[i], &b = values[j];
            BOOST_REQUIRE_EQUAL(a * b, by_reference(a, b));
            BOOST_REQUIRE_EQUAL(b * a, a * b);
            BOOST_REQUIRE_EQUAL((a + b).value(), a.value() ^ b.value());
            BOOST_REQUIRE_EQUAL(b - a, a + b);
        }
    }
    const Nimber a = random_nimber(generator, 1 << 14), b = random_nimber(generator, 9000);
    BOOST_CHECK(a * b == by_reference(a, b));
}

BOOST_AUTO_TEST_CASE(laws_hold_at_every_size) {
    auto generator = test::seeded_generator();
    for (std::size_t level_bits = 2; level_bits <= 1 << 16; level_bits *= 2) {
        for (const std::size_t bits : {level_bits / 2 + 1, level_bits}) {
            BOOST_TEST_CONTEXT(bits << " bits") {
                const Nimber a = random_nimber(generator, bits), b = random_nimber(generator, bits);
                const Nimber c = random_nimber(generator, bits / 3 + 1);
                BOOST_CHECK((a * b) * c == a * (b * c));
                BOOST_CHECK(a * (b + c) == a * b + a * c);
                BOOST_CHECK(a * inverse(a) == Nimber{1});
                BOOST_CHECK(a * b / b == a);
                BOOST_CHECK(square(a) == a * a);
                BOOST_CHECK(sqrt(a) * *try_sqrt(a) == a);
                BOOST_CHECK(pow(a, -3) * a * a * a == Nimber{1});
                BOOST_CHECK(pow(a, (Integer{1} << level_bits) - 1) == Nimber{1});
                BOOST_CHECK(pow(a, Integer{5} << 200) == frobenius(square(square(a)) * a, 200));
            }
        }
        const Integer step = Integer{1} << level_bits;
        BOOST_CHECK(Nimber{step} * Nimber{step} == Nimber{step + step / 2});
    }
}

BOOST_AUTO_TEST_CASE(frobenius_is_repeated_squaring) {
    auto generator = test::seeded_generator();
    for (const int bits : {8, 64, 128, 256, 1024}) {
        const Nimber a = random_nimber(generator, bits);
        Nimber power = a;
        for (int k = 0; k <= bits; ++k, power *= power) {
            BOOST_REQUIRE_EQUAL(frobenius(a, k), power);
            if (k % 7 == 0) BOOST_REQUIRE_EQUAL(frobenius(power, -k), a);
        }
        BOOST_CHECK_EQUAL(frobenius(a, (Integer{1} << 100) + 1), frobenius(a));
    }
    for (const int bits : {1 << 16, 1 << 17}) {
        const Nimber a = random_nimber(generator, bits), b = random_nimber(generator, bits);
        BOOST_CHECK(frobenius(a * b, 54321) == frobenius(a, 54321) * frobenius(b, 54321));
        BOOST_CHECK(frobenius(frobenius(a, 54321), bits - 54320) == a * a);
    }
}

BOOST_AUTO_TEST_CASE(threads_change_no_bit_of_a_huge_product) {
    auto generator = test::seeded_generator();
    const Nimber a = random_nimber(generator, 1 << 20), b = random_nimber(generator, 1 << 20);
    set_thread_count(1);
    const Nimber product = a * b, root = sqrt(a);
    set_thread_count(3);
    BOOST_CHECK(a * b == product);
    BOOST_CHECK(square(root) == a);
    set_thread_count(0);
}

BOOST_AUTO_TEST_CASE(an_operand_may_be_the_result) {
    auto generator = test::seeded_generator();
    for (const std::size_t bits : {60, 700}) {
        const Nimber a = random_nimber(generator, bits);
        Nimber b = a;
        const Nimber& same = b;
        BOOST_CHECK_EQUAL(b *= same, square(a));
        BOOST_CHECK_EQUAL(b /= same, Nimber{1});
        b = a;
        BOOST_CHECK((b += same).is_zero());
        BOOST_CHECK_EQUAL(a + (a + Nimber{5}), Nimber{5});
    }
}

BOOST_AUTO_TEST_CASE(up_to_256_bits_lie_within_the_nimber) {
    const auto is_within = [](const Nimber& a) {
        const void* const limbs = detail::NimberAccess::limbs(a).data();
        return std::less<const void*>{}(&a, limbs) && std::less<const void*>{}(limbs, &a + 1);
    };
    auto generator = test::seeded_generator();
    const Nimber longer = random_nimber(generator, 257);
    BOOST_CHECK(!is_within(longer));
    for (const std::size_t bits : {1, 64, 65, 128, 129, 256}) {
        const Nimber a = random_nimber(generator, bits), b = random_nimber(generator, 256);
        Nimber sum = longer + a;
        sum += longer;
        BOOST_CHECK(is_within(sum) && is_within(a * b) && is_within(inverse(a)) && is_within(a * longer / longer));
        BOOST_CHECK_EQUAL(sum * b, by_reference(a, b));
        BOOST_CHECK(sum == a && sum < longer);
    }
}

BOOST_AUTO_TEST_CASE(zero_and_bad_labels) {
    BOOST_CHECK_EQUAL(pow(Nimber{}, 0), Nimber{1});
    BOOST_CHECK_EQUAL(pow(Nimber{}, (Integer{1} << 128) - 1), Nimber{});
    BOOST_CHECK_THROW(pow(Nimber{}, -1), DivisionByZero);
    BOOST_CHECK_THROW(Nimber{1} / Nimber{}, DivisionByZero);
    BOOST_CHECK_EXCEPTION(Nimber{-1}, DomainError, says("negative"));
    BOOST_CHECK_THROW(Nimber{-(Integer{1} << 70)}, DomainError);
    BOOST_CHECK_THROW(Nimber{Integer{1} << limits::label_bits}, LimitExceeded);
    BOOST_CHECK_THROW(Nimber::parse("1.5"), ParseError);
    const Nimber longest{(Integer{1} << limits::label_bits) - 1};
    BOOST_CHECK(longest * Nimber{2} * Nimber{3} == longest);
    BOOST_CHECK_THROW(pow(longest, detail::integer_power(3, 1000)), LimitExceeded);
}

BOOST_AUTO_TEST_CASE(labels_come_from_any_integer_type) {
    const Nimber expected{Integer{1} << 100};
    BOOST_CHECK_EQUAL(Nimber{detail::DoubleWord{1} << 100}, expected);
    BOOST_CHECK_EQUAL(Nimber{boost::multiprecision::cpp_int{boost::multiprecision::cpp_int{1} << 100}}, expected);
    BOOST_CHECK_EQUAL(Nimber{Nimber128{Integer{1} << 100}}, expected);
    BOOST_CHECK_EQUAL(Nimber{std::uint8_t{200}}.value(), 200);
}

BOOST_AUTO_TEST_CASE(order_hash_output_times_and_mex) {
    const Nimber big{Integer{1} << 64}, bigger{Integer{1} << 65}, small{~std::uint64_t{0}};
    const std::set<Nimber> sorted{bigger, small, big, Nimber{}, big};
    BOOST_CHECK((std::vector(sorted.begin(), sorted.end()) == std::vector{Nimber{}, small, big, bigger}));
    BOOST_CHECK_EQUAL(std::hash<Nimber>{}(big), std::hash<Nimber128>{}(narrow<Nimber128>(big)));
    BOOST_CHECK_EQUAL(std::hash<Nimber>{}(big + big + Nimber{7}), std::hash<Nimber8>{}(Nimber8{7}));
    std::ostringstream text;
    text << std::setw(4) << Nimber8{65} << ' ' << std::hex << big;
    BOOST_CHECK_EQUAL(text.str(), "  65 10000000000000000");
    BOOST_CHECK_EQUAL(times(-3, big), -big);
    BOOST_CHECK_EQUAL(times(2, big), Nimber{});
    BOOST_CHECK_EQUAL(mex({Nimber{1}, big, Nimber{0}, Nimber{1}, Nimber{3}}), Nimber{2});
    BOOST_CHECK_EQUAL(mex(std::vector<Nimber>{}), Nimber{});
}

BOOST_AUTO_TEST_SUITE_END()
