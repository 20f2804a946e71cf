#include "kernels/digits/convolution.hpp"
#include "kernels/digits/digit_matrix.hpp"
#include "kernels/digits/digit_product.hpp"
#include "kernels/digits/digit_transform.hpp"
#include "kernels/digits/wide_vectors.hpp"

#include "support/random.hpp"

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <set>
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
    for (const std::size_t size : {1, 2, 7, 16, 17, 24, 25, 33, 40, 41, 64, 65, 80, 81, 128, 129, 161, 256, 257, 600}) {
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

/// Constant factors put all their weight in a few values of the spectrum, and the product only counts terms.
void check_constant_square(Word p, Word digit, std::size_t size) {
    const std::vector<std::uint32_t> constant(size, static_cast<std::uint32_t>(digit));
    std::vector<std::uint32_t> expected(2 * size - 1);
    for (std::size_t i = 0; i < expected.size(); ++i) {
        expected[i] = static_cast<std::uint32_t>(digit * digit % p * std::min(i + 1, expected.size() - i) % p);
    }
    BOOST_TEST_INFO("p = " << p << ", " << size << " digits " << digit);
    BOOST_CHECK(digit_product(p, constant, constant) == expected);
}

template <class Digit>
void check_matrix_products(Word p) {
    auto generator = test::seeded_generator();
    for (const auto& [rows, depth, columns] : {std::array<std::size_t, 3>{1, 1, 1},
                                               {6, 59, 8},
                                               {7, 60, 9},
                                               {3, 128, 17},
                                               {13, 129, 7},
                                               {8, 4, 256},
                                               {9, 5, 257}}) {
        // Digits near p/2 give the largest sums.
        for (const Word spread : {p, Word{1}}) {
            const auto random_digits = [&](std::size_t size) {
                std::vector<Digit> digits(size);
                for (Digit& digit : digits) digit = static_cast<Digit>((p / 2 + generator() % spread) % p);
                return digits;
            };
            const std::size_t pitch = columns + 3;
            const std::vector<Digit> left = random_digits(rows * depth);
            const std::vector<Digit> right = random_digits(depth * pitch);
            std::vector<Digit> sum = random_digits(rows * pitch);
            std::vector<Digit> expected = sum;
            for (std::size_t i = 0; i < rows * columns; ++i) {
                Digit& entry = expected[i / columns * pitch + i % columns];
                for (std::size_t k = 0; k < depth; ++k) {
                    entry = static_cast<Digit>(
                        (entry + Word{left[i / columns * depth + k]} * right[k * pitch + i % columns]) % p);
                }
            }
            detail::add_digit_matrix_product<Digit>(detail::DigitModulus{p}, {sum.data(), pitch}, {left.data(), depth},
                                                    {right.data(), pitch}, rows, depth, columns);
            BOOST_TEST_INFO("p = " << p << ", " << rows << " by " << depth << " by " << columns);
            BOOST_CHECK(sum == expected);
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

BOOST_AUTO_TEST_CASE(the_largest_pieces_are_exact_on_both_sides_of_each_change_in_their_number) {
    for (const Word p : {262139U, 1048573U, 2147483647U, 4294967291U}) {
        const auto pieces_for = [p](std::size_t size) {
            return detail::DigitTransform::plan(detail::DigitModulus{p}, std::bit_ceil(2 * size), size, size, 1)
                ->pieces();
        };
        std::size_t size = 64;
        while (pieces_for(size + 1) == pieces_for(size)) ++size;
        const auto radix = static_cast<Word>(std::ceil(std::sqrt(p)));
        for (const Word digit : {p / 2, (radix / 2 - 1) * (radix + 1)}) {
            check_constant_square(p, digit, size);
            check_constant_square(p, digit, size + 1);
        }
    }
}

BOOST_AUTO_TEST_CASE(products_are_exact_on_both_sides_of_the_longest_transform) {
    constexpr std::size_t longest = detail::longest_convolution / 8 * 5; // A fifth of its square wraps round.
    for (const std::size_t size : {longest, longest + 1}) check_constant_square(7, 3, size);
}

BOOST_AUTO_TEST_CASE(rounding_errors_stay_far_inside_their_bound) {
    auto generator = test::seeded_generator();
    for (std::size_t length = detail::shortest_convolution; length <= 1 << 16; length *= 2) {
        const double bound = detail::exact_convolution_bound(length, 1);
        const auto largest = static_cast<Word>(std::sqrt(bound / static_cast<double>(length)));
        std::vector<double> a(length);
        std::vector<double> b(length);
        for (auto* operand : {&a, &b}) {
            std::ranges::generate(*operand, [&] { return largest - generator() % 16; });
            detail::to_spectrum(operand->data(), length);
        }
        detail::from_spectra(a.data(), std::array{a.data()}, std::array{b.data()}, length);
        double error = 0;
        for (const double value : a) error = std::max(error, std::abs(value - std::round(value)));
        BOOST_CHECK_LT(error, 1.0 / 8);
    }
}

BOOST_AUTO_TEST_CASE(products_of_matrices_agree_with_the_definition) {
    using detail::VectorWidth;
    const VectorWidth own = detail::vector_width();
    // No kernel gives `wide` on a CPU that has AVX-512.
    for (const VectorWidth width : std::set{std::min(own, VectorWidth::wide), own}) {
        detail::active_vector_width = width;
        for (const Word p : {3, 251}) check_matrix_products<std::uint8_t>(p);
        for (const Word p : {257U, 65537U, 16777213U, 23000009U, 33554393U, 2147483647U, 4294967291U}) {
            check_matrix_products<std::uint32_t>(p);
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
