// The methods for long operands, on each side of their thresholds. They are too slow to run under emulation, where
// check_kernel calls them on short operands instead.

#include "kernels/binary/bit_polynomial.hpp"
#include "kernels/binary/working_form.hpp"
#include "kernels/reference.hpp"
#include "support/random.hpp"

#include <nimbers/core/threads.hpp>

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <memory>
#include <thread>

namespace {

using namespace nimbers;
using std::size_t;
using test::Limbs;
namespace gf2 = detail::gf2;

Limbs dense_limbs(std::mt19937_64& generator, size_t count) {
    Limbs limbs(count);
    std::ranges::generate(limbs, std::ref(generator));
    return limbs;
}

template <class Check>
void on_each_kernel(Check check) {
    const detail::Kernel& before = detail::kernel();
    for (const auto& choice : detail::kernel_choices()) {
        if (!choice.supported) continue;
        detail::use_kernel(*choice.kernel);
        BOOST_TEST_CONTEXT(choice.name) {
            check(*choice.kernel);
        }
    }
    detail::use_kernel(before);
}

/// One factor has few terms, among them its first and last, so that shifts give the whole product quickly.
void check_against_shifts(std::mt19937_64& generator, size_t a_size, size_t b_size) {
    const Limbs a = dense_limbs(generator, a_size);
    Limbs b(b_size), expected(a_size + b_size), found = dense_limbs(generator, a_size + b_size);
    for (size_t i = 0; i < 12; ++i) {
        const size_t bit = i < 2 ? i * (64 * b_size - 1) : generator() % (64 * b_size);
        b[bit / 64] ^= std::uint64_t{1} << bit % 64;
        for (size_t j = 0; j < a_size; ++j) {
            expected[bit / 64 + j] ^= a[j] << bit % 64;
            expected[bit / 64 + j + 1] ^= a[j] >> 1 >> (63 - bit % 64);
        }
    }
    gf2::multiply(found, a, b);
    BOOST_CHECK_MESSAGE(found == expected, "sizes " << a_size << " and " << b_size);
}

} // namespace

BOOST_AUTO_TEST_CASE(long_carryless_products_match_shifts_and_karatsuba) {
    auto generator = test::seeded_generator();
    on_each_kernel([&](const detail::Kernel& kernel) {
        const size_t n = kernel.carryless.least_by_fft;
        for (const size_t size : {n - 1, n, n + 1}) check_against_shifts(generator, size, size);
        check_against_shifts(generator, 9 * n + 5, n + 3);

        const Limbs a = dense_limbs(generator, n), b = dense_limbs(generator, n);
        Limbs found(2 * n), expected(2 * n), scratch(detail::carryless_scratch(n));
        gf2::multiply(found, a, b);
        detail::portable_kernel.carryless.multiply(expected.data(), a.data(), b.data(), n, scratch.data());
        BOOST_CHECK(found == expected);
    });
    for (const size_t size : {2048, 2049, 3072, 3073, 5461, 5462, 20000}) check_against_shifts(generator, size, size);
}

BOOST_AUTO_TEST_CASE(the_half_gcd_finds_the_least_cofactors) {
    auto generator = test::seeded_generator();
    for (const size_t common_size : {1, 700, 1800}) {
        const Limbs common = dense_limbs(generator, common_size);
        const gf2::Bits a = gf2::product(dense_limbs(generator, 2900 - common_size), common);
        const gf2::Bits b = gf2::product(dense_limbs(generator, 2800 - common_size), common);
        const gf2::Bezout found = gf2::extended_gcd(a, b);
        BOOST_CHECK(gf2::sum(gf2::product(found.s, a), gf2::product(found.t, b)) == found.gcd);
        BOOST_CHECK(gf2::divide(a, found.gcd).remainder.empty() && gf2::divide(b, found.gcd).remainder.empty());
        BOOST_CHECK_LE(gf2::length(found.s), gf2::length(b) - gf2::length(found.gcd));
        BOOST_CHECK(gf2::gcd(b, a) == found.gcd);
    }
}

// The threshold is moved, so that one size meets the series and the recursion on threads, whatever the kernel.
BOOST_AUTO_TEST_CASE(products_by_series_and_on_threads_match_the_recursion) {
    constexpr size_t size = detail::working::least_threaded_product;
    auto generator = test::seeded_generator();
    const Limbs a = dense_limbs(generator, 2 * size), factor = dense_limbs(generator, size);
    Limbs expected(2 * size);
    detail::kernel().multiply_blocks(expected.data(), a.data(), factor.data(), 0, size, 2);
    set_thread_count(2);
    on_each_kernel([&](const detail::Kernel& kernel) {
        static detail::Kernel moved;
        for (const size_t threshold : {size, 2 * size}) {
            moved = kernel;
            moved.least_by_series = threshold;
            detail::use_kernel(moved);
            Limbs found = a;
            detail::working::scale(found.data(), factor.data(), found.data(), size, 2);
            BOOST_CHECK_MESSAGE(found == expected, "threshold " << threshold);
        }
    });
    set_thread_count(0);
}

BOOST_AUTO_TEST_CASE(a_thread_takes_products_after_its_spare_memory_is_freed) {
    constexpr size_t size = 256;
    auto generator = test::seeded_generator();
    const Limbs a = dense_limbs(generator, size);
    Limbs expected(size), early(size), late(size);
    detail::working::square(expected.data(), a.data(), size);
    std::thread{[&] {
        const auto multiply = [&](Limbs* out) { detail::working::multiply(out->data(), a.data(), a.data(), size); };
        thread_local const std::unique_ptr<Limbs, decltype(multiply)> at_exit{&late, multiply};
        multiply(&early);
    }}.join();
    BOOST_CHECK(early == expected && late == expected);
}
