// One piece of code for every kind of value, and nimbers in the place of elements.

#include "algebra/samples.hpp"

#include <sstream>

using namespace nimbers;
using namespace nimbers::test;

namespace {

template <class T>
void check_generic_interface(T a, const Field& field) {
    BOOST_CHECK_EQUAL(field_of(a), field);
    std::istringstream text{"200, *0x1f ff -3"};
    char comma = 0;
    text >> a >> comma;
    BOOST_CHECK(a.label() == 200 && comma == ',' && field_of(a) == field);
    BOOST_CHECK_EQUAL(field.element(a * a), square(field.element(200)));
    text >> a;
    BOOST_CHECK(to_string(a) == "31" && to_string(a, Notation::hexadecimal) == "0x1f");
    BOOST_CHECK(text >> std::hex >> a && a.label() == 255);
    BOOST_CHECK(!(text >> a) && a.label() == 255);
}

} // namespace

BOOST_AUTO_TEST_SUITE(generic_code)

BOOST_AUTO_TEST_CASE(every_kind_of_value_has_one_interface) {
    check_generic_interface(Nimber{}, Tower{2});
    check_generic_interface(Nimber8{}, NimField{3});
    check_generic_interface(Nimber128{}, NimField{7});
    check_generic_interface(DigitField{5, 2}.zero(), DigitField{5, 2});
    for (const char* text : {"256", "12x", ""}) {
        Nimber8 a{7};
        BOOST_CHECK(!(std::istringstream{text} >> a) && a == Nimber8{7});
    }
}

BOOST_AUTO_TEST_CASE(a_fixed_nimber_has_the_trace_and_norm_of_its_level) {
    const Nimber8 a{200};
    BOOST_CHECK(trace(a) == Nimber8{1} && trace(Nimber16{a}).is_zero() && norm(a) == Nimber8{1});
    BOOST_CHECK(trace(a, 4) == a + frobenius(a, 4) && norm(a, NimField{2}) == pow(a, 17));
}

BOOST_AUTO_TEST_CASE(a_nimber_joins_a_field_that_holds_it) {
    const NimField field{2};
    BOOST_CHECK_EQUAL(field.element(Nimber64{9}).field(), field);
    BOOST_CHECK_THROW(static_cast<void>(field.element(Nimber{16})), DomainError);
    BOOST_CHECK_THROW(static_cast<void>(PolynomialField::aes().element(Nimber{2})), FieldMismatch);
    BOOST_CHECK(ExtensionField{Polynomial(NimField{1}, {2, 0, 0, 1})}.contains(Nimber8{3}));

    const Polynomial x = Polynomial::x(field);
    const Polynomial f = (Nimber{2} * x + Nimber8{3}) * Nimber64{2} / Nimber{3} - Nimber{4};
    BOOST_CHECK(f == (Polynomial{field, {6, 1}}) && f.field() == field);
    BOOST_CHECK_EQUAL((Nimber{16} + x).field(), Tower{2});
    BOOST_CHECK_EQUAL(Nimber{1} - Polynomial::monomial(Nimber{5}, 2), (Polynomial{field, {1, 0, 5}}));

    const std::vector<Nimber8> points{Nimber8{2}, Nimber8{3}};
    BOOST_CHECK_EQUAL(Polynomial::from_roots(field, points), (Polynomial{field, {1, 1, 1}}));
    BOOST_CHECK_EQUAL(interpolate(points, f(points)), f);
    BOOST_CHECK_EQUAL(berlekamp_massey(points), x + Nimber{2});
    const Matrix a{field, {{1, 2}, {3, 4}}};
    BOOST_CHECK(solve(a, a * points) == points);
    BOOST_CHECK_EQUAL(Nimber{2} * a, field.element(2) * a);
    BOOST_CHECK_EQUAL(FieldArray(field, points) + Nimber{1}, FieldArray(field, {3, 2}));
}

BOOST_AUTO_TEST_SUITE_END()
