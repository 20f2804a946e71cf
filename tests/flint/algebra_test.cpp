// Long polynomials and large matrices over prime fields against FLINT, on both sides of each change of method.

#include "algebra/samples.hpp"

#include <boost/test/unit_test.hpp>

#include <flint/nmod_mat.h>
#include <flint/nmod_poly.h>

using namespace nimbers;

namespace {

constexpr ulong algebra_primes[] = {2, 3, 251, 65537, 2147483647, 4294967291};

struct FlintPolynomial {
    explicit FlintPolynomial(const Polynomial& f) {
        nmod_poly_init(value, f.field().characteristic());
        slong place = 0;
        for (const Element& a : f.coefficients()) nmod_poly_set_coeff_ui(value, place++, static_cast<ulong>(a.label()));
    }
    FlintPolynomial(const FlintPolynomial&) = delete;
    FlintPolynomial& operator=(const FlintPolynomial&) = delete;
    ~FlintPolynomial() { nmod_poly_clear(value); }

    nmod_poly_t value;
};

/// operation(out, f, g).
template <class Operation>
Polynomial by_flint(Operation operation, const Polynomial& f, const Polynomial& g) {
    FlintPolynomial out{Polynomial{f.field()}};
    operation(out.value, FlintPolynomial{f}.value, FlintPolynomial{g}.value);
    return {f.field(), std::vector<ulong>(out.value->coeffs, out.value->coeffs + out.value->length)};
}

struct FlintMatrix {
    explicit FlintMatrix(const Matrix& a) {
        nmod_mat_init(value, static_cast<slong>(a.rows()), static_cast<slong>(a.columns()), a.field().characteristic());
        for (std::size_t i = 0; i < a.rows(); ++i) {
            for (std::size_t j = 0; j < a.columns(); ++j)
                nmod_mat_entry(value, i, j) = static_cast<ulong>(a(i, j).label());
        }
    }
    FlintMatrix(const FlintMatrix&) = delete;
    FlintMatrix& operator=(const FlintMatrix&) = delete;
    ~FlintMatrix() { nmod_mat_clear(value); }

    bool equals(const Matrix& a) const { return nmod_mat_equal(value, FlintMatrix{a}.value) != 0; }

    nmod_mat_t value;
};

} // namespace

BOOST_AUTO_TEST_CASE(products_quotients_and_gcds_agree_with_flint) {
    auto generator = test::seeded_generator();
    for (const ulong p : algebra_primes) {
        const PrimeField field{p};
        for (const std::size_t degree : {100, 381, 382, 640, 1024, 1535, 3100}) {
            BOOST_TEST_INFO_SCOPE("p = " << p << ", degree " << degree);
            const Polynomial f = test::random_polynomial(field, degree, generator);
            const Polynomial g = test::random_polynomial(field, degree - 1, generator);
            const Polynomial common = test::random_polynomial(field, degree / 10, generator);
            BOOST_CHECK(f * g == by_flint(nmod_poly_mul, f, g));
            BOOST_CHECK(f / common == by_flint(nmod_poly_div, f, common));
            BOOST_CHECK(f * f % g == by_flint(nmod_poly_rem, f * f, g));
            BOOST_CHECK(gcd(f, g) == by_flint(nmod_poly_gcd, f, g));
            BOOST_CHECK(gcd(g * common, f * common) == by_flint(nmod_poly_gcd, g * common, f * common));
        }
    }
}

BOOST_AUTO_TEST_CASE(modular_powers_agree_with_flint) {
    auto generator = test::seeded_generator();
    constexpr ulong exponent = 1000003;
    const auto power = [](auto* out, auto* f, auto* modulus) { nmod_poly_powmod_ui_binexp(out, f, exponent, modulus); };
    for (const ulong p : algebra_primes) {
        for (const std::size_t degree : {7, 8, 23, 24, 27, 28, 43, 44, 107, 108, 255, 256, 257}) {
            const Polynomial modulus = test::random_polynomial(PrimeField{p}, degree, generator);
            const Polynomial f = test::random_polynomial(PrimeField{p}, 1 + generator() % (degree - 1), generator);
            BOOST_TEST_INFO("p = " << p << ", degree " << degree);
            BOOST_CHECK(pow_mod(f, exponent, modulus) == by_flint(power, f, modulus));
        }
    }
}

BOOST_AUTO_TEST_CASE(matrices_agree_with_flint) {
    auto generator = test::seeded_generator();
    for (const ulong p : algebra_primes) {
        BOOST_TEST_INFO_SCOPE("p = " << p);
        const PrimeField field{p};
        const Matrix tall = test::random_matrix(field, p == 2 ? 520 : 200, 70, generator);
        Matrix wide = test::random_matrix(field, 70, 130, generator);
        for (std::size_t i = 0; i < wide.rows(); ++i) wide.set(i, 20, wide(i, 3));
        FlintMatrix product{Matrix{field, tall.rows(), wide.columns()}};
        nmod_mat_mul(product.value, FlintMatrix{tall}.value, FlintMatrix{wide}.value);
        BOOST_CHECK(product.equals(tall * wide));
        BOOST_CHECK_EQUAL(rank(tall * wide), nmod_mat_rref(product.value));
        BOOST_CHECK(product.equals(reduced_echelon_form(tall * wide)));
        for (const std::size_t side : {16, 17, 140}) {
            const Matrix a = test::random_matrix(field, side, side, generator);
            BOOST_CHECK_EQUAL(determinant(a).label(), nmod_mat_det(FlintMatrix{a}.value));
        }
    }
}
