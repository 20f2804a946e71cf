// Over GF(2) an entry is one bit, and most operations have a path of their own. GF(4) holds the same values a byte
// each, so it gives the same answers by the algorithms for all fields.

#include "algebra/samples.hpp"

#include <sstream>

using namespace nimbers;
using namespace nimbers::test;

namespace {

const NimField gf2{0};
const NimField gf4{1};

Matrix over_field(const Field& field, const Matrix& a) {
    Matrix copy{field, a.rows(), a.columns()};
    for (std::size_t i = 0; i < a.rows(); ++i) {
        for (std::size_t j = 0; j < a.columns(); ++j) copy.set(i, j, a(i, j));
    }
    return copy;
}

/// Compares through the labels, and so relies on no comparison of arrays.
template <class T>
bool reads_alike(const T& bits, const T& bytes) {
    std::ostringstream left;
    std::ostringstream right;
    left << bits;
    right << bytes;
    return left.str() == right.str() && bits.field() == gf2 && bits == bytes && bytes == bits;
}

} // namespace

BOOST_AUTO_TEST_SUITE(bits)

BOOST_AUTO_TEST_CASE(polynomials_agree_with_those_over_a_larger_field) {
    auto generator = seeded_generator();
    std::vector<Polynomial> samples{Polynomial{gf2}};
    for (const std::size_t degree : {0, 1, 62, 63, 64, 127, 128, 700}) {
        samples.push_back(random_polynomial(gf2, degree, generator));
    }
    samples.push_back(samples[4] * Polynomial::monomial(gf2.one(), 130));
    for (const Polynomial& f : samples) {
        const Polynomial u{gf4, f.coefficients()};
        BOOST_CHECK(reads_alike(-f, u) && reads_alike(derivative(f), derivative(u)) && reads_alike(f * f, u * u));
        BOOST_CHECK(std::hash<Polynomial>{}(f) == std::hash<Polynomial>{}(u) && f(gf4.element(2)) == u(gf4.element(2)));
        for (const Polynomial& g : samples) {
            BOOST_TEST_INFO_SCOPE("degrees " << f.degree() << " and " << g.degree());
            const Polynomial v = g.over(gf4);
            BOOST_CHECK(reads_alike(f + g, u + v) && reads_alike(f - g, u - v) && reads_alike(f * g, u * v));
            BOOST_CHECK(f + v == u + g && f * v == u * g && (f * v).field() == gf4);
            BOOST_CHECK((f == g) == (u == v) && (f == v) == (u == v) && (f <=> g) == (u <=> v));
            const Bezout found = extended_gcd(f, g);
            const Bezout expected = extended_gcd(u, v);
            BOOST_CHECK(reads_alike(found.gcd, expected.gcd) && reads_alike(gcd(f, g), expected.gcd) &&
                        reads_alike(found.s, expected.s) && reads_alike(found.t, expected.t));
            BOOST_CHECK(resultant(f, g) == resultant(u, v));
            if (g.is_zero()) continue;
            BOOST_CHECK(reads_alike(f / g, u / v) && reads_alike(f % g, u % v) &&
                        reads_alike(pow_mod(f, 5, g), pow_mod(u, 5, v)));
        }
    }
}

BOOST_AUTO_TEST_CASE(matrices_agree_with_those_over_a_larger_field) {
    auto generator = seeded_generator();
    const std::array<std::size_t, 3> shapes[] = {{0, 9, 9},    {9, 0, 9},    {7, 8, 8},  {8, 7, 8},
                                                 {8, 8, 7},    {8, 8, 8},    {70, 3, 4}, {3, 70, 9},
                                                 {63, 64, 65}, {67, 130, 1}, {9, 9, 0}};
    for (const auto& [rows, columns, sides] : shapes) {
        BOOST_TEST_INFO_SCOPE(rows << " by " << columns << " by " << sides);
        const Matrix a = random_matrix(gf2, rows, columns, generator);
        const Matrix x = random_matrix(gf2, columns, sides, generator);
        const Matrix b = random_matrix(gf2, rows, sides, generator);
        const Matrix u = over_field(gf4, a);
        const Matrix image = u * over_field(gf4, x);
        BOOST_CHECK(reads_alike(a * x, image) && u * x == image && reads_alike(transpose(a), transpose(u)));
        BOOST_CHECK(reads_alike(a * x + b, image + b) && reads_alike(b - a * x, b - image));
        BOOST_CHECK(gf4.element(3) * a == gf4.element(3) * u && reads_alike(gf2.zero() * a, u - u));
        BOOST_CHECK(reads_alike(reduced_echelon_form(a), reduced_echelon_form(u)));
        BOOST_CHECK(rank(a) == rank(u) && kernel(a) == kernel(u));
        BOOST_CHECK(reads_alike(solve(a, a * x).value(), solve(u, image).value()) &&
                    solve(a, image) == solve(u, a * x));
        BOOST_CHECK(solve(a, b) == solve(u, over_field(gf4, b)));
        BOOST_CHECK(columns == 0 || a.column(columns - 1) == u.column(columns - 1));
    }
}

BOOST_AUTO_TEST_CASE(a_whole_tower_leaves_bits_for_a_larger_label) {
    const Tower nim{2};
    Matrix a{nim, {{1, 0, 1}, {1, 1, 0}}};
    a.set(0, 0, 0);
    BOOST_CHECK((a + a).field() == nim && (over_field(gf2, a) * transpose(a)).field() == nim);
    a.set(1, 2, 300);
    BOOST_CHECK_EQUAL(labels_of(a.row(0)) + ", " + labels_of(a.row(1)), "0 0 1, 1 1 300");
    BOOST_CHECK(a == (Matrix{nim, {{0, 0, 1}, {1, 1, 300}}}));
    BOOST_CHECK_EQUAL(labels_of(Matrix{nim, {{1, 300}, {0, 1}}}.row(1)), "0 1");
    BOOST_CHECK_THROW((Matrix{gf2, 1, 1}.set(0, 0, 2)), DomainError);

    const Polynomial f{nim, {1, 1}};
    const Polynomial g{gf2, {1, 0, 1}};
    for (const Polynomial& h : {g * f, g / f, g % f, g + f, gcd(g, f), derivative(f)}) BOOST_CHECK(h.field() == nim);
    BOOST_CHECK(resultant(g, f).field() == nim);
}

BOOST_AUTO_TEST_SUITE_END()
