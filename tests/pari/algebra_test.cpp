// PARI builds each level from its definition, inside a field of its own choosing, and answers the same questions.

#include "algebra/samples.hpp"
#include "pari/mirror.hpp"

using namespace nimbers;
using namespace nimbers::test;

namespace {

std::vector<TowerField> mirrored_fields() {
    return {NimField{1},      NimField{3},      NimField{5},      NimField{6},          NimField{7},
            DigitField{3, 2}, DigitField{3, 5}, DigitField{7, 3}, DigitField{65521, 2}, DigitField{4294967291, 1}};
}

} // namespace

BOOST_AUTO_TEST_SUITE(against_pari)

BOOST_AUTO_TEST_CASE(orders_logarithms_and_minimal_polynomials) {
    auto generator = seeded_generator();
    std::vector<TowerField> fields = mirrored_fields();
    fields.insert(fields.end(), {NimField{8}, DigitField{3, 6}, DigitField{11, 5}});
    for (const TowerField& field : fields) {
        BOOST_TEST_INFO_SCOPE(field);
        mirror_in_pari(field);
        gp("group = [p^one.f - 1, factor(p^one.f - 1)]");
        for (int round = 1; round <= 8; ++round) {
            const Element a = pow(random_unit(field, generator), round * round * round - round + 1 + round % 2);
            BOOST_CHECK_EQUAL(gp("fforder(" + in_gp(a) + ", group)"), format_label(order(a)));
            BOOST_CHECK_EQUAL(gp("lift(minpoly(" + in_gp(a) + "))"), to_string(minimal_polynomial(a)));
            if (field.size() >> 60 != 0 && field != NimField{6}) continue;
            const Element x = pow(a, random_bits(generator, 64));
            BOOST_CHECK_EQUAL(gp("a = " + in_gp(a) + "; fflog(" + in_gp(x) + ", a, fforder(a, group))"),
                              format_label(log(x, a).value()));
        }
    }
}

BOOST_AUTO_TEST_CASE(factors_with_repeated_and_inseparable_ones) {
    auto generator = seeded_generator();
    for (const TowerField& field : mirrored_fields()) {
        BOOST_TEST_INFO_SCOPE(field);
        mirror_in_pari(field);
        const std::size_t p = field.characteristic() < 10 ? field.characteristic() : 2;
        for (std::size_t round = 1; round <= 3; ++round) {
            const Polynomial f = random_polynomial(field, 6 * round, generator) *
                                 pow(random_polynomial(field, 3, generator), p * round) *
                                 pow(random_polynomial(field, 2, generator), round + 1);
            std::string ours;
            for (const auto& [g, multiplicity] : factor(f)) {
                ours += (ours.empty() ? "[" : ",[") + in_gp(g) + ',' + std::to_string(multiplicity) + ']';
                BOOST_CHECK(is_irreducible(g));
            }
            gp("f = " + in_gp(f) + "; m = factor(f); theirs = vector(#m~, i, [m[i, 1], m[i, 2]]); 0");
            BOOST_CHECK_EQUAL(gp("Set(theirs) == Set([" + ours + "])"), "1");
            BOOST_CHECK_EQUAL(gp("Set(polrootsmod(f)) == Set(" + in_gp(roots(f)) + ')'), "1");
        }
    }
}

BOOST_AUTO_TEST_CASE(ranks_and_determinants_with_singular_matrices) {
    auto generator = seeded_generator();
    for (const TowerField& field : mirrored_fields()) {
        BOOST_TEST_INFO_SCOPE(field);
        mirror_in_pari(field);
        for (const std::size_t inner : {1, 5, 11, 12, 20}) {
            const Matrix a = random_matrix(field, 12, inner, generator) * random_matrix(field, inner, 12, generator);
            BOOST_CHECK_EQUAL(gp("matrank(" + in_gp(a) + ')'), std::to_string(rank(a)));
            BOOST_CHECK_EQUAL(gp("matdet(" + in_gp(a) + ") == " + in_gp(determinant(a))), "1");
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
