#include "ordinals/transfinite.hpp"

#include "support/jobs.hpp"

using namespace nimbers;
using test::nimber_at;

BOOST_AUTO_TEST_SUITE(ordinal_fields)

BOOST_AUTO_TEST_CASE(laws) {
    for (const int n : {3, 6, 10, 60, 70}) test::check_field_laws(OrdinalField{n}, 4);
}

BOOST_AUTO_TEST_CASE(handles) {
    const Field field = OrdinalField{10};
    BOOST_CHECK(field == OrdinalField{10} && field.name() == "ordinals(10)" && field.as<OrdinalField>());
    BOOST_CHECK(OrdinalField{8} == NimField{3} && NimField{3}.as<OrdinalField>() && PrimeField{2}.as<OrdinalField>());
    BOOST_CHECK(!Tower{2}.as<OrdinalField>() && !FanPaarField{3}.as<OrdinalField>() &&
                !PrimeField{3}.as<OrdinalField>());
    BOOST_CHECK_EQUAL(field.element(2) * NimField{1}.element(3), field.one());
    BOOST_CHECK_EXCEPTION(static_cast<void>(OrdinalField{10}.element(nimber_at("w"))), DomainError,
                          test::says("[w] is not in ordinals(10)"));
    BOOST_CHECK(!OrdinalField{8}.contains(nimber_at("w")) && !OrdinalField{3}.contains(nimber_at("w^(w^999)")));
    BOOST_CHECK_THROW(OrdinalField{0}, DomainError);
    BOOST_CHECK_THROW(OrdinalField{719}, LimitExceeded);
    BOOST_CHECK_EXCEPTION(OrdinalField{59'049}, LimitExceeded, test::says("118098 bits"));
    BOOST_CHECK_THROW((OrdinalField{45, test::stopped_job()}), Cancelled);
}

BOOST_AUTO_TEST_CASE(labels_are_ranks) {
    const OrdinalField whole{6};
    for (const int n : {3, 5, 6, 7, 9}) {
        const OrdinalField field{n};
        std::vector<Ordinal> labels;
        for (const Element& a : field) {
            const TransfiniteNimber x = field.ordinal(a);
            BOOST_REQUIRE(frobenius(x, n) == x && field.element(x) == a &&
                          (labels.empty() || labels.back() < x.label()));
            labels.push_back(x.label());
        }
    }
    for (const Element& a : whole) BOOST_CHECK_EQUAL(OrdinalField{3}.contains(whole.ordinal(a)), frobenius(a, 3) == a);
    BOOST_CHECK_EQUAL(OrdinalField{3}.ordinal(OrdinalField{3}.element(2)), nimber_at("w^2+w*3"));
}

BOOST_AUTO_TEST_CASE(a_nimber_joins_a_polynomial_or_a_matrix) {
    const TransfiniteNimber w = TransfiniteNimber::omega();
    const OrdinalField field{12};
    const Polynomial f = (Polynomial::x(NimField{2}) + w) * w;
    BOOST_CHECK_EQUAL(f, (Polynomial{field, {field.element(w * w), field.element(w)}}));
    BOOST_CHECK_EQUAL(determinant(w * Matrix::identity(field, 3)), field.element(2));
}

BOOST_AUTO_TEST_CASE(an_embedding_of_ordinals_is_their_inclusion) {
    auto generator = test::seeded_generator();
    for (const auto& [m, n] : {std::pair{3, 6}, {3, 9}, {6, 18}, {4, 12}, {5, 15}, {15, 60}, {14, 420}}) {
        const OrdinalField small{m}, large{n};
        const Element a = small.random(generator);
        BOOST_CHECK_EQUAL(large.ordinal(embed(small, large)(a)), small.ordinal(a));
    }
}

BOOST_AUTO_TEST_CASE(triangles_commute) {
    std::vector<Field> fields = test::fields_named({"GF(4)", "fanpaar(4)", "conway(2,3)", "poly(2,x^3+x^2+1)",
                                                    "conway(2,6)", "extension(GF(4),x^3+2)", "conway(2,9)", "GF(2^15)",
                                                    "conway(2,27)", "conway(2,36)", "conway(2,60)", "nim"});
    for (const int n : {3, 5, 6, 9, 12, 18, 27, 30, 180}) fields.push_back(OrdinalField{n});
    fields.push_back(ExtensionField{irreducible_polynomial(OrdinalField{3}, 3)});
    test::check_all_triangles(fields);
}

BOOST_AUTO_TEST_CASE(a_reference_field_goes_to_the_least_root_that_agrees) {
    const auto image_of = [](const Element& a) {
        const OrdinalField field{a.field().degree()};
        return field.ordinal(embed(a.field(), field)(a));
    };
    for (const char* name : {"GF(2^3)", "GF(2^5)", "GF(2^7)"}) {
        const PolynomialField field = parse_field(name).as<PolynomialField>().value();
        BOOST_CHECK_EQUAL(image_of(field.generator()), transfinite_roots(field.modulus()).front());
    }
    const PolynomialField nine = parse_field("GF(2^9)").as<PolynomialField>().value();
    const Element three = parse_field("GF(2^3)").element(2);
    const Integer inside = embed(three.field(), nine)(three).label();
    std::vector<int> bits;
    for (unsigned i = 0; i < 9; ++i) bits.push_back(bit_test(inside, i) ? 1 : 0);
    std::vector<TransfiniteNimber> agreeing = transfinite_roots(nine.modulus());
    std::erase_if(agreeing, [&](const auto& x) { return test::value_at({PrimeField{2}, bits}, x) != image_of(three); });
    BOOST_REQUIRE_EQUAL(agreeing.size(), 3U);
    BOOST_CHECK_EQUAL(image_of(nine.generator()), agreeing.front());
}

BOOST_AUTO_TEST_SUITE_END()
