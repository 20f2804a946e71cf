#include <nimbers/algebra.hpp>
#include <nimbers/core.hpp>
#include <nimbers/expression.hpp>
#include <nimbers/field.hpp>

#include "support/errors.hpp"
#include "support/jobs.hpp"

#include <boost/test/unit_test.hpp>

using namespace nimbers;
using test::says;

namespace {

Integer value_in(const std::string& text, std::string_view field = "nim") {
    return Expression{text}.evaluate_label(parse_field(field));
}

} // namespace

BOOST_AUTO_TEST_SUITE(loops)

BOOST_AUTO_TEST_CASE(integers_have_remainders_divisors_and_binomials) {
    const std::pair<const char*, int> cases[] = {{"[-7 % 3]", 2},
                                                 {"[7 % -3]", 1},
                                                 {"[2 * 7 % 4 + 1]", 3},
                                                 {"gcd(-12, 18)", 6},
                                                 {"gcd(0, 0)", 0},
                                                 {"binomial(10, 3)", 120},
                                                 {"binomial(3, 5)", 0},
                                                 {"binomial(3, -1)", 0},
                                                 {"binomial(-3, 3)", -10},
                                                 {"binomial(-1, 0)", 1},
                                                 {"binomial(2^80, 2^80)", 1},
                                                 {"[sum(binomial(10, i), i, 0, 10)]", 1024},
                                                 {"[prod(i, i, 1, 10)]", 3628800},
                                                 {"[sum(sum(j, j, 1, i), i, 0, 4)]", 20},
                                                 {"[sum(sum(i, i, 1, i), i, 0, 4)]", 20}};
    for (const auto& [text, value] : cases) BOOST_CHECK_MESSAGE(value_in(text) == value, text);
    BOOST_CHECK_EQUAL(value_in("degree()", "GF(81)"), 4);
    BOOST_CHECK_THROW(value_in("[1 % 0]"), DivisionByZero);
    BOOST_CHECK_THROW(value_in("binomial(2^40, 2^39)"), LimitExceeded);
}

BOOST_AUTO_TEST_CASE(loops_over_a_field_match_loops_over_its_elements) {
    for (const char* name : {"GF(4)", "GF(2^16)", "GF(81)", "GF(257)", "GF(3^5)", "aes", "extension(GF(4), x^3+2)"}) {
        const Field field = parse_field(name);
        const Element a = field.element(3);
        Element total = field.zero();
        Element product = field.one();
        Integer traceless = 0;
        Integer generators = 0;
        for (const Element& t : field) {
            total += pow(t + a, field.size() - 2) * t * t;
            if (t != a) product *= pow(t - a, 3);
            if (!t.is_zero() && trace(a * t + inverse(t)).is_zero()) ++traceless;
            if (field.size() < 300 && !t.is_zero() && is_primitive(t)) ++generators;
        }
        const auto value = [&](const char* text) { return Expression{text}.evaluate_label(field, {{"a", 3}}); };
        BOOST_TEST_INFO_SCOPE(name);
        BOOST_CHECK_EQUAL(value("sum((t + a)^(q-2) * t*t, t)"), total.label());
        BOOST_CHECK_EQUAL(value("prod((t - a)^3 + 1 - (t - a)^(q-1), t)"), product.label());
        BOOST_CHECK_EQUAL(value("count(trace(a*t + 1/t) == 0, t)"), traceless);
        BOOST_CHECK_EQUAL(value("count(trace(a*t + 1/t) != 0, t) - q"), -1 - traceless);
        if (field.size() < 300) BOOST_CHECK_EQUAL(value("count(order(t) == q - 1, t)"), generators);
    }
}

BOOST_AUTO_TEST_CASE(ranges_on_arrays_match_single_terms) {
    for (const char* name : {"nim", "ter", "GF(2^16)", "GF(2^128)", "GF(3^16)", "conway(2,20)"}) {
        const Field field = parse_field(name);
        const Element g = field.element(12345);
        Element total = field.zero();
        Element product = field.one();
        for (int i = -3; i <= 5000; ++i) {
            const Element term = pow(g, 7 - 2 * i) * field.element(20000 - 3 * i) + pow(field.element(i + 3), 3);
            total += term;
            product *= pow(g, i) * field.element(i + 4);
        }
        BOOST_TEST_INFO_SCOPE(name);
        BOOST_CHECK_EQUAL(value_in("sum(12345^(7 - 2*i) * [20000 - i*3] + [i + 3]^3, i, -3, 5000)", name),
                          total.label());
        BOOST_CHECK_EQUAL(value_in("prod(12345^i * [i + 4], i, -3, 5000)", name), product.label());
    }
    BOOST_CHECK_EQUAL(value_in("sum(0^i, i, 0, 99)"), 1);
    BOOST_CHECK_EQUAL(value_in("sum([i*i], i, 0, 16)"),
                      0 ^ 1 ^ 4 ^ 9 ^ 16 ^ 25 ^ 36 ^ 49 ^ 64 ^ 81 ^ 100 ^ 121 ^ 144 ^ 169 ^ 196 ^ 225 ^ 256);
}

BOOST_AUTO_TEST_CASE(a_long_loop_reports_progress_and_depends_on_no_thread) {
    const Expression sum{"sum([i]^3, i, 0, 2^20)"};
    std::uint64_t reports = 0;
    set_thread_count(1);
    const Integer alone = sum.evaluate_label(
        NimField{5}, {}, {[&](const Progress& progress) { reports += progress.total == (1 << 20) + 1 ? 1 : 0; }});
    set_thread_count(3);
    BOOST_CHECK_EQUAL(sum.evaluate_label(NimField{5}), alone);
    set_thread_count(0);
    BOOST_CHECK_GT(reports, 1);
    BOOST_CHECK_THROW(static_cast<void>(sum.evaluate_label(NimField{5}, {}, test::stopped_job())), Cancelled);
}

BOOST_AUTO_TEST_CASE(a_trace_from_a_subfield_is_the_trace_there) {
    const NimField small{3};
    for (const Element& a : small) {
        for (const char* name : {"GF(2^64)", "nim"}) {
            BOOST_CHECK_EQUAL(value_in("trace(" + a.label().str() + ", 2, 8)", name), trace(a, 2).label());
            BOOST_CHECK_EQUAL(value_in("norm(" + a.label().str() + ", 4, 8)", name), norm(a, 4).label());
        }
    }
    BOOST_CHECK_EQUAL(value_in("count(trace(t, 1, 3) == 1, t)", "GF(2^6)"), 4);
    BOOST_CHECK_EXCEPTION(value_in("trace(16, 1, 4)", "GF(256)"), DomainError, says("does not lie in the subfield"));
    BOOST_CHECK_EXCEPTION(value_in("trace(1, 4, 2)", "GF(256)"), DomainError, says("no subfield of degree 4"));
    BOOST_CHECK_EXCEPTION(value_in("norm(1, 1, 3)"), DomainError, says("no subfield of degree 3"));
}

BOOST_AUTO_TEST_CASE(functions_take_no_names_from_users) {
    const Expression expression{"sum + prod*count + gcd - binomial + sum(sum^i, i, 1, 1)"};
    BOOST_CHECK(expression.variables() == (std::vector<std::string>{"sum", "prod", "count", "gcd", "binomial"}));
}

BOOST_AUTO_TEST_CASE(bad_loops_are_refused_with_their_cause) {
    BOOST_CHECK_EXCEPTION(value_in("sum(t, t)"), DomainError, says("whole tower"));
    BOOST_CHECK_EXCEPTION(value_in("sum(1, i, 5, 3)"), DomainError, says("runs backward"));
    BOOST_CHECK_EXCEPTION(value_in("sum(1/(t + 40000), t)", "GF(2^16)"), DomainError, says("at t = 40000"));
    BOOST_CHECK_EXCEPTION(value_in("sum([i], i, 0, 256)", "GF(256)"), DomainError, says("at i = 256"));
    BOOST_CHECK_EXCEPTION(value_in("count(t == 300, t)", "GF(256)"), DomainError, says("not in GF(256)"));
    BOOST_CHECK_EXCEPTION(value_in("sum(i, i, 1, 3)"), ParseError, says("stands for an integer"));
    for (const char* text : {"sum(t)", "sum(t, 1)", "sum(t, q)", "sum(1, i, 1)", "sum(1, i, 1, 2, 3)", "count(t, t)",
                             "count(t == 1, t, 1, 2)", "sum(t == 1, t)", "x*count(t == 1, t)", "7 % 3", "sum(t, t"}) {
        BOOST_CHECK_THROW(Expression{text}, ParseError);
    }
    for (const char* text : {"sum(t, t)", "sum(1^(i*i), i, 0, 2^40)", "sum(sum(1^(i*j*j), j, 1, 2^20), i, 1, 2^20)"}) {
        BOOST_CHECK_EXCEPTION(value_in(text, "GF(2^64)"), LimitExceeded, says("past the budget"));
    }
    std::string nested = "1";
    for (std::size_t i = 0; i <= limits::loop_nesting; ++i) nested = "sum(" + nested + ", i, 1, 1)";
    BOOST_CHECK_THROW(Expression{nested}, LimitExceeded);
}

BOOST_AUTO_TEST_SUITE_END()
