#include "algebra/samples.hpp"

#include <algorithm>
#include <numeric>
#include <sstream>

using namespace nimbers;
using namespace nimbers::test;

namespace {

Element determinant_by_leibniz(const Matrix& a) {
    std::vector<std::size_t> permutation(a.rows());
    std::iota(permutation.begin(), permutation.end(), 0);
    Element sum = a.field().zero();
    do {
        Element term = a.field().one();
        for (std::size_t i = 0; i < a.rows(); ++i) {
            term *= a(i, permutation[i]);
            for (std::size_t j = 0; j < i; ++j) term = permutation[j] > permutation[i] ? -term : term;
        }
        sum += term;
    } while (std::next_permutation(permutation.begin(), permutation.end()));
    return sum;
}

Matrix random_invertible(const Field& field, std::size_t size, std::mt19937_64& generator) {
    Matrix lower = Matrix::identity(field, size);
    Matrix upper = lower;
    for (std::size_t i = 0; i < size; ++i) {
        upper.set(i, i, random_unit(field, generator));
        for (std::size_t j = 0; j < i; ++j) {
            lower.set(i, j, field.random(generator));
            upper.set(j, i, field.random(generator));
        }
    }
    return upper * lower;
}

/// In reduced echelon form, with a pivot in about two columns of three until there are `rank`.
Matrix random_echelon(const Field& field, std::size_t rows, std::size_t columns, std::size_t rank,
                      std::mt19937_64& generator) {
    Matrix a{field, rows, columns};
    for (std::size_t j = 0, pivots = 0; j < columns; ++j) {
        if (pivots < rank && (generator() % 3 != 0 || columns - j == rank - pivots)) {
            a.set(pivots++, j, 1);
        } else {
            for (std::size_t i = 0; i < pivots; ++i) a.set(i, j, field.random(generator));
        }
    }
    return a;
}

} // namespace

BOOST_AUTO_TEST_SUITE(matrices)

BOOST_AUTO_TEST_CASE(are_made_from_labels) {
    const Tower nim{2};
    Matrix a{nim, {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}};
    BOOST_CHECK_EQUAL(determinant(a), nim.element(8));
    BOOST_CHECK_EQUAL(a, (Matrix{NimField{6}, std::vector<std::vector<int>>{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}}));
    BOOST_CHECK_EQUAL(labels_of(a.row(1)), "4 5 6");
    BOOST_CHECK_EQUAL(labels_of(transpose(a).row(1)), labels_of(a.column(1)));

    a.set(0, 0, Integer{1} << 64);
    std::ostringstream text;
    text << a;
    BOOST_CHECK_EQUAL(text.str(), "18446744073709551616 2 3\n4 5 6\n7 8 9");
    BOOST_CHECK_EQUAL(inverse(a) * a, Matrix::identity(nim, 3));
    BOOST_CHECK((a + a).field() == nim && a + a == (Matrix{nim, 3, 3}));
}

BOOST_AUTO_TEST_CASE(products_follow_the_definition) {
    auto generator = seeded_generator();
    for (const Field& field : varied_fields()) {
        for (const auto& [rows, inner, columns] : {std::array{1, 1, 1},
                                                   {3, 0, 2},
                                                   {19, 9, 11},
                                                   {5, 20, 1},
                                                   {2, 3, 40},
                                                   {17, 8, 70},
                                                   {7, 67, 8},
                                                   {2, 4, 9},
                                                   {3, 4, 9}}) {
            const Matrix a = random_matrix(field, rows, inner, generator);
            const Matrix b = random_matrix(field, inner, columns, generator);
            Matrix expected{field, rows, columns};
            for (int i = 0; i < rows; ++i) {
                for (int j = 0; j < columns; ++j) {
                    for (int k = 0; k < inner; ++k) expected.set(i, j, expected(i, j) + a(i, k) * b(k, j));
                }
            }
            BOOST_CHECK_EQUAL(a * b, expected);
            BOOST_CHECK(a * b.column(0) == expected.column(0));
            BOOST_CHECK(a - a == a + -a && field.from_integer(2) * a == a + a);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_product_of_more_rows_than_one_band_is_that_of_each_row) {
    auto generator = seeded_generator();
    const PrimeField field{65537};
    const Matrix a = random_matrix(field, 515, 5, generator);
    const Matrix b = random_matrix(field, 5, 9, generator);
    const Matrix product = a * b;
    for (const std::size_t i : {0, 511, 512, 514}) BOOST_CHECK(product.row(i) == transpose(b) * a.row(i));
}

BOOST_AUTO_TEST_CASE(determinants_follow_leibniz) {
    auto generator = seeded_generator();
    for (const Field& field : varied_fields()) {
        for (std::size_t round = 0; round < 24; ++round) {
            Matrix a = random_matrix(field, round / 4, round / 4, generator);
            if (round % 2 == 1 && a.rows() > 0) a.set(0, 0, 0);
            BOOST_CHECK_EQUAL(determinant(a), determinant_by_leibniz(a));
        }
        const Matrix a = random_invertible(field, 40, generator);
        const Matrix b = random_invertible(field, 40, generator);
        BOOST_CHECK_EQUAL(determinant(a * b), determinant(a) * determinant(b));
        BOOST_CHECK(inverse(a) * a == Matrix::identity(field, 40));
    }
}

BOOST_AUTO_TEST_CASE(elimination_finds_a_planted_echelon_form) {
    auto generator = seeded_generator();
    for (const Field& field : varied_fields()) {
        for (const auto& [rows, columns, planted] : {std::array<std::size_t, 3>{0, 3, 0},
                                                     {3, 0, 0},
                                                     {4, 4, 0},
                                                     {6, 9, 6},
                                                     {9, 6, 6},
                                                     {12, 12, 7},
                                                     {30, 45, 25},
                                                     {17, 16, 16},
                                                     {70, 33, 33},
                                                     {66, 80, 65}}) {
            const Matrix echelon = random_echelon(field, rows, columns, planted, generator);
            const Matrix mix = random_invertible(field, rows, generator);
            const Matrix a = mix * echelon;
            BOOST_CHECK(reduced_echelon_form(a) == echelon);
            BOOST_CHECK_EQUAL(rank(a), planted);

            const std::vector<std::vector<Element>> basis = kernel(a);
            BOOST_CHECK_EQUAL(rank(Matrix{field, basis}), columns - planted);
            for (const std::vector<Element>& x : basis) BOOST_CHECK(a * x == std::vector(rows, field.zero()));

            const std::vector<Element> b = a * random_elements(field, columns, generator);
            BOOST_CHECK(a * solve(a, b).value() == b);
            if (planted < rows) BOOST_CHECK(!solve(a, mix.column(planted)));
        }
    }
}

BOOST_AUTO_TEST_CASE(bad_input_has_its_own_message) {
    const NimField field{3};
    const Matrix wide{field, {{1, 2, 3}, {4, 5, 6}}};
    BOOST_CHECK_EXCEPTION((Matrix{field, {{1, 2}, {3}}}), DomainError, says("row 1 has 1"));
    BOOST_CHECK_THROW((Matrix{field, {{256}}}), DomainError);
    BOOST_CHECK_EXCEPTION((Matrix{field, -1, 2}), DomainError, says("-1 rows"));
    BOOST_CHECK_EXCEPTION((Matrix{field, 1 << 20, 1 << 20}), LimitExceeded, says("1024 MiB"));
    BOOST_CHECK_EXCEPTION(wide * wide, DomainError, says("2 by 3 matrix cannot multiply a 2 by 3"));
    BOOST_CHECK_EXCEPTION(wide + transpose(wide), DomainError, says("one shape"));
    BOOST_CHECK_EXCEPTION(static_cast<void>(wide(2, 0)), DomainError, says("no row 2"));
    BOOST_CHECK_EXCEPTION(determinant(wide), DomainError, says("not square"));
    BOOST_CHECK_EXCEPTION(solve(wide, {field.one()}), DomainError, says("right side of 2 rows"));
    BOOST_CHECK_EXCEPTION(inverse(Matrix{field, {{1, 2}, {2, 3}}}), DivisionByZero, says("singular, of rank 1"));
    BOOST_CHECK_THROW((wide + Matrix{PrimeField{7}, 2, 3}), FieldMismatch);
    BOOST_CHECK_THROW(rank(wide, stopped_job()), Cancelled);
}

BOOST_AUTO_TEST_SUITE_END()
