// Invariants of matrices and polynomials, first polynomials, and subfields, as PARI finds them.

#include <nimbers/expression.hpp>

#include "algebra/samples.hpp"
#include "pari/mirror.hpp"

using namespace nimbers;
using namespace nimbers::test;

namespace {

/// Runs check(field, generator) on fields of each kind, most of them with subfields of odd index.
template <class Check>
void in_mirrored_fields(Check check) {
    auto generator = seeded_generator();
    for (const char* name : {"GF(2)", "GF(3)", "GF(4294967291)", "GF(16)", "GF(2^64)", "GF(81)", "aes", "GF(2^15)",
                             "GF(3^6)", "GF(7^3)", "extension(GF(4), x^3+2)", "extension(GF(27), x^2+1)"}) {
        BOOST_TEST_INFO_SCOPE(name);
        const Field field = parse_field(name);
        mirror_in_pari(field);
        check(field, generator);
    }
}

template <class Value>
void check_in_gp(const std::string& expression, const Value& ours) {
    BOOST_TEST_INFO(expression << " == " << in_gp(ours));
    BOOST_CHECK_EQUAL(gp("if(1, " + expression + ") == " + in_gp(ours)), "1");
}

/// Triangular with few eigenvalues and few other entries, so that Jordan blocks of many sizes repeat.
Matrix derogatory_matrix(const Field& field, std::size_t side, std::mt19937_64& generator) {
    const std::vector<Element> eigenvalues = random_elements(field, 2, generator);
    Matrix a{field, side, side};
    for (std::size_t i = 0; i < side; ++i) {
        a.set(i, i, eigenvalues[generator() % 2]);
        for (std::size_t j = 0; j < i; ++j) {
            if (generator() % side == 0) a.set(i, j, field.random(generator));
        }
    }
    return a;
}

} // namespace

BOOST_AUTO_TEST_SUITE(invariants_against_pari)

BOOST_AUTO_TEST_CASE(matrices_with_empty_singular_and_derogatory_ones) {
    in_mirrored_fields([](const Field& field, std::mt19937_64& generator) {
        for (const std::size_t side : {0, 1, 2, 5, 13}) {
            const Matrix singular =
                random_matrix(field, side, side / 2, generator) * random_matrix(field, side / 2, side, generator);
            for (const Matrix& a :
                 {random_matrix(field, side, side, generator), singular, Matrix::identity(field, side),
                  derogatory_matrix(field, side, generator), derogatory_matrix(field, side, generator)}) {
                gp("m = " + in_gp(a) + "; 0");
                check_in_gp("charpoly(m)", characteristic_polynomial(a));
                // The first dependence among the powers of m.
                check_in_gp("my(k = if(#m, matker(Mat(vector(#m + 1, i, concat(Vec(m^(i - 1) * one)))))[, 1], [1]),"
                            "   f = Polrev(k)); f / pollead(f)",
                            minimal_polynomial(a));
                check_in_gp("trace(m)", trace(a));
                if (side > 0) check_in_gp("m^11", pow(a, 11));
                if (side > 0 && rank(a) == side) check_in_gp("m^-3", pow(a, -3));
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(resultants_discriminants_and_compositions) {
    in_mirrored_fields([](const Field& field, std::mt19937_64& generator) {
        std::vector<Polynomial> all{Polynomial{field}};
        for (const std::size_t degree : {0, 1, 2, 3, 6, 7}) all.push_back(random_polynomial(field, degree, generator));
        all.push_back(all[3] * all[3] * all[2]);
        for (const Polynomial& f : all) {
            gp("f = " + in_gp(f) + "; 0");
            // In characteristic 2, PARI 2.15 fails on a polynomial that is not squarefree.
            check_in_gp("if(poldegree(f) > 0 && issquarefree(f), poldisc(f))", discriminant(f));
            for (const Polynomial& g : all) {
                gp("g = " + in_gp(g) + "; 0");
                check_in_gp("if(f && g, polresultant(f, g))", resultant(f, g));
                check_in_gp("subst(f, x, g)", compose(f, g));
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(recurrences_are_denominators_of_series) {
    in_mirrored_fields([](const Field& field, std::mt19937_64& generator) {
        for (const std::size_t degree : {1, 4, 9}) {
            const Polynomial f = monic(random_polynomial(field, degree, generator));
            const Polynomial g = random_polynomial(field, degree - 1, generator);
            // The terms of g / f in powers of 1 / x.
            const Polynomial series = g * Polynomial::monomial(field.one(), 2 * degree) / f;
            std::vector<Element> terms;
            for (std::size_t i = 2 * degree; i-- > 0;) terms.push_back(series.coefficient(i));
            check_in_gp("my(f = " + in_gp(f) + ", d = f / gcd(f, " + in_gp(g) + ")); d / pollead(d)",
                        berlekamp_massey(terms));
        }
    });
}

BOOST_AUTO_TEST_CASE(first_irreducible_and_primitive_polynomials) {
    gp("primitive = f -> my(n = p^(one.f * poldegree(f)) - 1); polisirreducible(f) && polcoef(f, 0) != 0 &&"
       "    ![r | r <- factor(n)[, 1], Mod(x * one, f)^(n / r) == 1]");
    in_mirrored_fields([](const Field& field, std::mt19937_64& generator) {
        for (const int degree : {2, 3}) {
            const Polynomial irreducible = irreducible_polynomial(field, degree);
            const Polynomial primitive = primitive_polynomial(field, degree);
            BOOST_CHECK_EQUAL(gp("polisirreducible(" + in_gp(irreducible) + ") && primitive(" + in_gp(primitive) + ')'),
                              "1");
            for (const Polynomial& f : {irreducible, primitive, monic(random_polynomial(field, degree, generator))}) {
                BOOST_CHECK_EQUAL(gp("primitive(" + in_gp(f) + ')') == "1", is_primitive(f));
            }
            if (field.size() > 1000) continue;
            gp("n = " + std::to_string(degree) + "; q = p^one.f");
            gp("first = test -> for(k = q^n + q, oo, my(f = Pol(apply(label, digits(k, q)))); if(test(f), return(f)))");
            check_in_gp("first(polisirreducible)", irreducible);
            check_in_gp("first(primitive)", primitive);
        }
    });
}

BOOST_AUTO_TEST_CASE(subfields_of_every_index) {
    in_mirrored_fields([](const Field& field, std::mt19937_64& generator) {
        for (std::size_t d = field.degree() > 16 ? 8 : 1; d <= field.degree(); ++d) {
            if (field.degree() % d != 0) continue;
            BOOST_TEST_INFO_SCOPE("over degree " << d);
            gp("q = p^" + std::to_string(d) + "; n = " + std::to_string(field.degree() / d));
            gp("conjugates = a -> vector(n, i, a^q^(i - 1))~");
            gp("moore = b -> matrix(n, n, i, j, b[j]^q^(i - 1))");
            for (int round = 0; round < 4; ++round) {
                const Element a = round == 0 ? field.one() : field.random(generator);
                gp("a = " + in_gp(a));
                check_in_gp("vecprod([x - c | c <- Set(conjugates(a))])", minimal_polynomial(a, d));
                BOOST_CHECK_EQUAL(gp("matdet(moore(conjugates(a))) != 0") == "1", is_normal(a, d));

                const std::vector<Element> basis = random_elements(field, field.degree() / d, generator);
                if (gp("m = moore(" + in_gp(basis) + "); matdet(m) == 0") == "1") {
                    BOOST_CHECK_EXCEPTION(coordinates(a, basis, d), DomainError, says("no basis"));
                    continue;
                }
                check_in_gp("matsolve(m, conjugates(a))~", coordinates(a, basis, d));
                check_in_gp("(1 / m)[, 1]~", dual_basis(basis, d));
            }
        }
    });
}

BOOST_AUTO_TEST_SUITE_END()
