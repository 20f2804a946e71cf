#include <nimbers/core.hpp>
#include <nimbers/expression.hpp>
#include <nimbers/field.hpp>

#include "expression/evaluate/evaluator.hpp"
#include "support/errors.hpp"

#include <boost/test/unit_test.hpp>

using namespace nimbers;
using test::says;

namespace {

Integer label_in(std::string_view text, std::string_view field = "nim") {
    return Expression{text}.evaluate_label(parse_field(field));
}

/// The text that an error points at.
std::string blamed_text(const std::string& text, std::string_view field = "nim") {
    try {
        label_in(text, field);
    } catch (const Error& error) {
        return error.place() ? text.substr(error.place()->offset, error.place()->length) : "no place";
    }
    return "no error";
}

std::string repeated(std::string_view text, std::size_t count) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
}

} // namespace

BOOST_AUTO_TEST_SUITE(expressions)

BOOST_AUTO_TEST_CASE(integer_arithmetic_has_the_usual_precedence) {
    const std::pair<const char*, int> cases[] = {
        {"[2 + 3 * 4]", 14},   {"[2^3^2]", 512},    {"[10 - 3 - 2]", 5},   {"[24 / 4 / 2]", 3},  {"[10 + -2^2]", 6},
        {"[2**3]", 8},         {"[2 × 3 · 4]", 24}, {"[7 − [2]]", 5},      {"[010 + 0X1f]", 41}, {"[0^0]", 1},
        {"[(-1)^(10^30)]", 1}, {"[0^(2^64)]", 0},   {"[order(4) + 1]", 16}};
    for (const auto& [text, value] : cases) BOOST_CHECK_EQUAL(label_in(text), value);
    BOOST_CHECK_EQUAL(label_in("[q - p]", "GF(81)"), 78);
}

BOOST_AUTO_TEST_CASE(field_operations_match_the_library) {
    const DigitField field{3, 2};
    const Element x = field.element(22);
    const Element y = field.element(19);
    const std::pair<const char*, Element> cases[] = {{"x + y * x", x + y * x},
                                                     {"x - y - x", -y},
                                                     {"-x^2", -(x * x)},
                                                     {"x / y / x", inverse(y)},
                                                     {"x^-2", inverse(x * x)},
                                                     {"x^y", pow(x, 19)},
                                                     {"⁎22 ⊗ ∗19 ⊕ *1", x * y + field.one()},
                                                     {"inv(x)", inverse(x)},
                                                     {"sqrt(x*x)", std::min(x, -x)},
                                                     {"frob(x)", x * x * x},
                                                     {"frob(x, -1)", pow(x, 27)},
                                                     {"times(5, x)", x + x},
                                                     {"trace(x)", trace(x)},
                                                     {"norm(x, 2)", pow(x, 10)},
                                                     {"mex(1, 0, x)", field.element(2)},
                                                     {"mex()", field.zero()},
                                                     {"[x + y]", field.element(41)}};
    for (const auto& [text, value] : cases) {
        BOOST_TEST_INFO(text);
        BOOST_CHECK_EQUAL(Expression{text}.evaluate(field, {{"x", x}, {"y", y}}), value);
    }
}

BOOST_AUTO_TEST_CASE(an_error_points_at_its_cause) {
    const std::pair<const char*, const char*> cases[] = {{"1 + 5/(2+2)", "2+2"},
                                                         {"3 + 0^-1", "0^-1"},
                                                         {"2 * 1.5", "1.5"},
                                                         {"1e6", "1e6"},
                                                         {"12 34", "34"},
                                                         {"1 + foo", "foo"},
                                                         {"foo(1)", "foo"},
                                                         {"(1 + 2", "("},
                                                         {"1 + 2)", ")"},
                                                         {"[1 ⊕ 2]", "⊕"},
                                                         {"2^*3", "*"},
                                                         {"2^(1/2)", "1/2"},
                                                         {"[2^-1]", "2^-1"},
                                                         {"[-1]", "[-1]"},
                                                         {"p + 1", "p"},
                                                         {"[q]", "q"},
                                                         {"order(4) + 1", "order(4)"},
                                                         {"inv(order(4))", "order(4)"},
                                                         {"[inv(2)]", "inv"},
                                                         {"sqrt(1, 2)", "sqrt(1, 2)"},
                                                         {"trace(1)", "trace(1)"},
                                                         {"2²", "²"},
                                                         {"1 == 1", "=="},
                                                         {"1 + [2^2^100]", "2^2^100"},
                                                         {"sqrt", "sqrt"}};
    for (const auto& [text, blamed] : cases) BOOST_CHECK_EQUAL(blamed_text(text), blamed);
    BOOST_CHECK_EQUAL(blamed_text("7 * 300", "GF(256)"), "300");
    BOOST_CHECK_EXCEPTION(Expression{"3 +"}, ParseError, [](const ParseError& error) { return error.offset() == 3; });
}

BOOST_AUTO_TEST_CASE(length_is_free_but_depth_is_limited) {
    BOOST_CHECK_EQUAL(label_in("5" + repeated("+3", 200'001)), 6);
    BOOST_CHECK_EQUAL(label_in(repeated("(", 1000) + "5" + repeated(")", 1000)), 5);
    for (const char* opening : {"(", "[", "-", "2^", "inv("}) {
        BOOST_CHECK_THROW(Expression{repeated(opening, 1001) + "5"}, LimitExceeded);
    }
    BOOST_CHECK_THROW(label_in("[2^2^24]"), LimitExceeded);
    BOOST_CHECK_THROW(label_in("2^(2^2^24 * 2^2^24 * 2^2^24)"), LimitExceeded);
}

BOOST_AUTO_TEST_CASE(a_digit_group_has_only_sums) {
    BOOST_CHECK_EQUAL(Expression{"times(2*2, x) - -[3^2]"}.evaluate_label(DigitGroup{10}, {{"x", 58}}), 1);
    BOOST_CHECK_EXCEPTION(static_cast<void>(Expression{"2 * 3"}.evaluate_label(DigitGroup{4})), DomainError,
                          says("4 is not prime"));
    BOOST_CHECK_EXCEPTION(static_cast<void>(Expression{"2^3"}.evaluate_label(DigitGroup{5})), DomainError, says("on5"));
}

BOOST_AUTO_TEST_CASE(check_refuses_nonsense_but_not_undefined_points) {
    detail::Evaluator evaluator{NimField{3}};
    for (const char* text : {"x + 300", "x * [2^8]", "x^(1/2)", "trace(x, 3)", "300", "x^(y + 2^-1)"}) {
        BOOST_CHECK_THROW(evaluator.check(detail::parse_expression(text)), DomainError);
    }
    for (const char* text : {"1/0 + x", "[x/2]", "order(0)", "trace(x, y)"}) {
        BOOST_CHECK_NO_THROW(evaluator.check(detail::parse_expression(text)));
    }
}

BOOST_AUTO_TEST_CASE(towers_and_levels_are_named) {
    const std::pair<const char*, Field> cases[] = {{"NIM", Tower{2}},
                                                   {"on2", Tower{2}},
                                                   {"on 3", Tower{3}},
                                                   {"ter", Tower{3}},
                                                   {"on4294967291", Tower{4294967291U}},
                                                   {" gf( 256 ) ", NimField{3}},
                                                   {"GF(2^64)", NimField{6}},
                                                   {"GF(4^2)", NimField{2}},
                                                   {"GF(2**2**10)", NimField{10}},
                                                   {"GF(81)", DigitField{3, 2}},
                                                   {"GF(7)", PrimeField{7}},
                                                   {"GF(65537^256)", DigitField{65537, 8}}};
    for (const auto& [name, field] : cases) {
        BOOST_CHECK_EQUAL(parse_field(name), field);
        BOOST_CHECK_EQUAL(parse_field(field.name()), field);
    }
    BOOST_CHECK_EQUAL(parse_field("GF(8)").name(), "conway(2,3)");
    BOOST_CHECK_EQUAL(parse_field("GF(1009^3)").size(), 1009 * 1009 * 1009);
    BOOST_CHECK_EXCEPTION(parse_field("GF(6)"), DomainError, says("power of a prime"));
    BOOST_CHECK_EXCEPTION(parse_field("on9"), DomainError, says("not prime"));
    BOOST_CHECK_THROW(parse_field("GF(2^2^100)"), LimitExceeded);
    for (const char* name : {"", "on", "GF()", "GF(x)", "GF(4", "nimm"})
        BOOST_CHECK_THROW(parse_field(name), ParseError);
}

BOOST_AUTO_TEST_SUITE_END()
