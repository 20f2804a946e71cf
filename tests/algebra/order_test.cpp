#include "algebra/samples.hpp"

#include "algebra/group/integer_factors.hpp"
#include "algebra/group/prime_logs.hpp"

#include <algorithm>
#include <map>
#include <thread>

using namespace nimbers;
using namespace nimbers::test;

namespace {

/// Each power of `base`, with the least exponent that gives it.
std::map<Element, int> powers_by_counting(const Element& base) {
    std::map<Element, int> exponents;
    for (Element power = base.field().one(); exponents.emplace(power, exponents.size()).second;) power *= base;
    return exponents;
}

} // namespace

BOOST_AUTO_TEST_SUITE(orders_and_logarithms)

BOOST_AUTO_TEST_CASE(small_fields_agree_with_counting) {
    for (const Field& field : tiny_fields()) {
        std::optional<Element> least_primitive;
        int wrong = 0;
        for (const Element base : field) {
            const std::map<Element, int> exponents = powers_by_counting(base);
            for (const Element x : field) {
                const auto known = exponents.find(x);
                const std::optional<Integer> found = log(x, base);
                wrong += (known == exponents.end() ? !found : found == known->second) ? 0 : 1;
            }
            if (base.is_zero()) continue;
            const bool primitive = exponents.size() == field.size() - 1;
            wrong += order(base) == exponents.size() && is_primitive(base) == primitive ? 0 : 1;
            if (primitive && !least_primitive) least_primitive = base;
        }
        BOOST_TEST_INFO(field);
        BOOST_CHECK_EQUAL(wrong, 0);
        BOOST_CHECK_EQUAL(primitive_element(field), least_primitive.value());
    }
}

BOOST_AUTO_TEST_CASE(known_values) {
    BOOST_CHECK_EQUAL(order(Nimber{256}), 21845);
    BOOST_CHECK_EQUAL(primitive_element(NimField{5}).label(), 65540);
    BOOST_CHECK_EQUAL(log(Nimber{12345678901234567890U}, Nimber{~0ULL}).value(), 13715962414478998680U);
    BOOST_CHECK(!log(Nimber{4}, Nimber{2}));
    BOOST_CHECK_EQUAL(log(Nimber{1}, Nimber{1}).value(), 0);
}

BOOST_AUTO_TEST_CASE(the_fermat_factors_are_prime_and_multiply_back) {
    const std::size_t counts[] = {1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 4, 5};
    for (unsigned n = 0; n < 12; ++n) {
        const Integer fermat_number = (Integer{1} << (1U << n)) + 1;
        const detail::PartialFactors factors = detail::factor_quickly({fermat_number});
        Integer product = 1;
        for (const Integer& prime : factors.primes) {
            BOOST_CHECK(mpz_probab_prime_p(detail::mpz(prime), 30) != 0);
            product *= prime;
        }
        BOOST_CHECK_EQUAL(product, fermat_number);
        BOOST_CHECK_EQUAL(factors.primes.size(), counts[n]);
    }
}

BOOST_AUTO_TEST_CASE(the_search_splits_products_of_known_primes) {
    const Integer small = 131101;
    const Integer mersenne_31 = (Integer{1} << 31) - 1;
    const Integer large = (Integer{1} << 127) - 1;
    const std::vector<Integer> primes{small, 131111, mersenne_31, 67280421310721, large};
    detail::PartialFactors factors =
        detail::factor_thoroughly({small * small * 131111 * mersenne_31 * 67280421310721 * large}, {});
    std::ranges::sort(factors.primes);
    BOOST_CHECK(factors.primes == primes && factors.composites.empty());
}

BOOST_AUTO_TEST_CASE(orders_reach_4096_bits) {
    auto generator = seeded_generator();
    for (const unsigned level : {7, 10, 12}) {
        const NimField field{level};
        const Element a = random_unit(field, generator);
        const Integer n = order(a);
        BOOST_CHECK_EQUAL(pow(a, n), field.one());
        for (const Integer& prime : detail::factor_quickly(detail::cyclotomic_parts(2, field.degree())).primes) {
            if (n % prime == 0) BOOST_CHECK(pow(a, n / prime) != field.one());
        }
        BOOST_CHECK_EQUAL(order(pow(a, n / 274177)), 274177);
    }
}

BOOST_AUTO_TEST_CASE(logarithms_undo_powers) {
    auto generator = seeded_generator();
    for (const Field& field :
         std::vector<Field>{NimField{5}, NimField{6}, DigitField{3, 5}, PrimeField{4294967291},
                            DigitField{2147483647, 1}, FanPaarField{6}, PolynomialField::conway(2, 12)}) {
        for (int round = 0; round < 200; ++round) {
            const Element base = random_unit(field, generator);
            for (const Integer& exponent : {random_bits(generator, 128), random_bits(generator, 20)}) {
                BOOST_CHECK_EQUAL(log(pow(base, exponent), base).value(), exponent % order(base));
            }
        }
    }
    const Element base = random_unit(NimField{7}, generator);
    const Integer exponent = random_bits(generator, 128);
    BOOST_CHECK_EQUAL(log(pow(base, exponent), base).value(), exponent % order(base));
    BOOST_CHECK_GT(detail::kept_log_table_bytes(), 0);
    BOOST_CHECK_LE(detail::kept_log_table_bytes(), limits::log_table_bytes);
}

BOOST_AUTO_TEST_CASE(threads_share_the_tables) {
    const Element base = primitive_element(DigitField{1000003, 1});
    std::array<int, 3> right{};
    {
        std::vector<std::jthread> threads;
        threads.reserve(right.size());
        for (int& count : right) {
            threads.emplace_back([&] {
                for (std::uint64_t n = 0; n < 300; ++n) count += log(pow(base, n * 987654321), base) == n * 987654321;
            });
        }
    }
    BOOST_CHECK(right == (std::array{300, 300, 300}));
}

BOOST_AUTO_TEST_CASE(a_smooth_order_is_within_reach_in_a_large_field) {
    // Each step of the ternary tower is a square root of the one before, from one of order 8.
    const Element step = DigitField{3, 10}.step();
    BOOST_CHECK_EQUAL(order(step), 4096);
    BOOST_CHECK_EQUAL(log(pow(step, 1234), step).value(), 1234);
}

BOOST_AUTO_TEST_CASE(what_is_out_of_reach_says_what_is_missing) {
    const Nimber long_nimber{(Integer{1} << 256) - 1};
    BOOST_CHECK_EXCEPTION(order(Nimber{0}), DomainError, says("0 has no multiplicative order"));
    BOOST_CHECK_EXCEPTION(order(Nimber{Integer{1} << 4096}), LimitExceeded, says("factors of 2^8192 - 1"));
    BOOST_CHECK_EXCEPTION(primitive_element(NimField{13}), LimitExceeded, says("factors of 2^8192 - 1"));
    BOOST_CHECK_EXCEPTION(log(square(long_nimber), long_nimber), LimitExceeded, says("prime factor"));
    BOOST_CHECK_EQUAL(order(NimField{14}.element(256)), 21845);
    BOOST_CHECK_THROW(log(NimField{1}.one(), PrimeField{3}.one()), FieldMismatch);
    BOOST_CHECK_THROW(order(long_nimber, stopped_job()), Cancelled);
}

BOOST_AUTO_TEST_SUITE_END()
