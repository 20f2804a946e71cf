#include "kernels/digits/convolution.hpp"
#include "kernels/digits/digit_product.hpp"

#include "support/random.hpp"

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

using namespace nimbers;
using detail::DoubleWord;
using detail::Word;

namespace {

template <class Digit>
std::vector<Digit> digit_product(Word p, const std::vector<Digit>& a, const std::vector<Digit>& b) {
    std::vector<Digit> product(a.size() + b.size() - 1);
    detail::multiply_digits(detail::DigitModulus{p}, product.data(), a, b);
    return product;
}

template <class Digit>
std::vector<Digit> term_by_term(Word p, const std::vector<Digit>& a, const std::vector<Digit>& b) {
    std::vector<DoubleWord> sums(a.size() + b.size() - 1);
    for (std::size_t i = 0; i < a.size(); ++i) {
        for (std::size_t j = 0; j < b.size(); ++j) sums[i + j] += Word{a[i]} * b[j];
    }
    std::vector<Digit> product(sums.size());
    std::ranges::transform(sums, product.begin(), [p](DoubleWord sum) { return static_cast<Digit>(sum % p); });
    return product;
}

template <class Digit>
void check_digit_products(Word p) {
    auto generator = test::seeded_generator();
    const auto random_digits = [&](std::size_t size) {
        std::vector<Digit> digits(size);
        for (Digit& digit : digits) digit = static_cast<Digit>(generator() % p);
        return digits;
    };
    for (const std::size_t size : {1, 2, 7, 16, 17, 24, 25, 33, 48, 49, 64, 65, 128, 129, 161, 256, 257, 600}) {
        BOOST_TEST_INFO_SCOPE("p = " << p << ", " << size << " digits");
        const std::vector<Digit> a = random_digits(size);
        const std::vector<Digit> highest(size, static_cast<Digit>(p - 1));
        BOOST_CHECK(digit_product(p, a, a) == term_by_term(p, a, a));
        BOOST_CHECK(digit_product(p, highest, highest) == term_by_term(p, highest, highest));
        for (const auto& b : {random_digits(size), random_digits(1 + generator() % 700), std::vector<Digit>(size)}) {
            BOOST_CHECK(digit_product(p, a, b) == term_by_term(p, a, b));
        }
    }
}

} // namespace

BOOST_AUTO_TEST_SUITE(digit_products)

BOOST_AUTO_TEST_CASE(every_method_agrees_with_the_definition) {
    for (const Word p : {3, 23, 67, 251}) check_digit_products<std::uint8_t>(p);
    for (const Word p : {3U, 257U, 8191U, 65521U, 65537U, 1048573U, 2097143U, 4194301U, 1073741827U, 4294967291U}) {
        check_digit_products<std::uint32_t>(p);
    }
}

BOOST_AUTO_TEST_CASE(the_largest_sums_are_exact_on_both_sides_of_the_longest_transform) {
    // Every digit is -1, so each coefficient counts its terms.
    constexpr Word p = 2039;
    constexpr std::size_t longest = detail::longest_convolution / 2;
    for (const std::size_t size : {longest, longest + 1}) {
        const std::vector<std::uint32_t> highest(size, p - 1);
        std::vector<std::uint32_t> counts(2 * size - 1);
        for (std::size_t i = 0; i < counts.size(); ++i) counts[i] = std::min(i + 1, counts.size() - i) % p;
        BOOST_CHECK(digit_product(p, highest, highest) == counts);
    }
}

BOOST_AUTO_TEST_CASE(rounding_errors_stay_far_inside_their_bound) {
    auto generator = test::seeded_generator();
    for (std::size_t length = detail::shortest_convolution; length <= 1 << 16; length *= 2) {
        const auto largest = static_cast<Word>(std::sqrt(detail::exact_convolution_bound / (length / 2)));
        std::vector<double> a(length);
        std::vector<double> b(length);
        for (auto* operand : {&a, &b}) {
            std::generate_n(operand->begin(), length / 2, [&] { return largest - generator() % 16; });
        }
        detail::convolve(a.data(), b.data(), length);
        double error = 0;
        for (const double value : a) error = std::max(error, std::abs(value - std::round(value)));
        BOOST_CHECK_LT(error, 1.0 / 256);
    }
}

BOOST_AUTO_TEST_SUITE_END()
