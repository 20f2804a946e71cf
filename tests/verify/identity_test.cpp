#include <nimbers/core.hpp>
#include <nimbers/expression.hpp>
#include <nimbers/field.hpp>
#include <nimbers/verify.hpp>

#include "support/errors.hpp"

#include <boost/test/unit_test.hpp>

using namespace nimbers;
using test::says;

namespace {

using Texts = std::vector<std::string>;
using Method = Verification::Method;

Verification verified(const char* field, const std::string& identity, Texts assumptions = {}) {
    return verify(identity, parse_field(field), {std::move(assumptions)});
}

void expect(Verdict verdict, const char* field, const std::string& identity, Texts assumptions = {}) {
    const Verification result = verified(field, identity, std::move(assumptions));
    BOOST_CHECK_MESSAGE(result.verdict == verdict, result);
}

Integer label_at(const Verification& result, const char* variable) {
    BOOST_REQUIRE_MESSAGE(result.counterexample, result);
    return result.counterexample->point.at(variable).label();
}

} // namespace

BOOST_AUTO_TEST_SUITE(identities)

BOOST_AUTO_TEST_CASE(huas_identity_holds_where_it_is_defined) {
    for (const char* field : {"nim", "ter", "on7", "GF(2^128)"}) {
        const Verification result = verified(field, "x - 1/(1/x + 1/(1/y - x)) == x*y*x");
        BOOST_CHECK_EQUAL(result.verdict, Verdict::proved);
        BOOST_CHECK(result.where == (Texts{"x != 0", "y != 0", "1/y - x != 0", "1/x + 1/(1/y - x) != 0"}));
    }
}

BOOST_AUTO_TEST_CASE(a_cancelled_denominator_stays_a_condition) {
    BOOST_CHECK(verified("nim", "x*y/y == x").where == Texts{"y != 0"});
    BOOST_CHECK(verified("nim", "((x + 1)^-2)^0 == 1").where == Texts{"x + 1 != 0"});
    BOOST_CHECK(verified("nim", "x/3*3 == x^1").where.empty());
    BOOST_CHECK(verified("GF(9)", "sqrt(x)^2 == x").where == Texts{"x is a square"});
    expect(Verdict::proved, "GF(2^64)", "x^(q-1) == x/x");
}

BOOST_AUTO_TEST_CASE(exponents_reduce_only_as_far_as_they_may) {
    expect(Verdict::proved, "GF(2^64)", "x^q == x");
    expect(Verdict::proved, "GF(2^64)", "x^(3*(q-1)) == x^(q-1)");
    expect(Verdict::proved, "GF(2^64)", "x^0 == 1");
    expect(Verdict::proved, "GF(2^64)", "x^(q-1) == 1", {"x != 0"});
    BOOST_CHECK_EQUAL(label_at(verified("GF(2^64)", "x^(q-1) == 1"), "x"), 0);
    BOOST_CHECK_EQUAL(label_at(verified("GF(3^64)", "x^(q-2) * x == x^0"), "x"), 0);
    BOOST_CHECK_GE(label_at(verified("nim", "x^(2^64) == x"), "x"), Integer{1} << 64);
    BOOST_CHECK_GE(label_at(verified("nim", "frob(x, 4096) == x"), "x"), Integer{1} << 4096);
    expect(Verdict::refuted, "ter", "x^(3^256) == x");
    // It is false, but only above the top level.
    expect(Verdict::undecided, "nim", "frob(x, 2^24) == x");
}

BOOST_AUTO_TEST_CASE(frobenius_trace_norm_and_binary_roots_are_powers) {
    expect(Verdict::proved, "GF(2^64)", "trace(x^2*y) == trace(x*sqrt(y))");
    expect(Verdict::proved, "GF(2^256)", "trace(x + y, 4) == trace(x, 4) + trace(frob(y, 8), 4)");
    expect(Verdict::proved, "GF(3^32)", "norm(x*y) == norm(x) * norm(y)");
    expect(Verdict::proved, "GF(2^64)", "trace(1/(x + y))^2 == trace(1/(x + y))");
    expect(Verdict::proved, "nim", "sqrt(sqrt(x + 5*y))^4 == x + 5*y");
    expect(Verdict::proved, "ter", "frob(x*y + 7, -2) == frob(x, -2) * frob(y, -2) + frob(7, -2)");
    expect(Verdict::refuted, "nim", "sqrt(x) == x^(2^63)");
}

BOOST_AUTO_TEST_CASE(a_power_too_long_to_expand_is_kept_whole) {
    expect(Verdict::proved, "GF(2^64)", "(x+y+z)^(2^60-1) * (x+y+z) == x^(2^60) + y^(2^60) + z^(2^60)");
    expect(Verdict::proved, "ter", "(x^2 - y^2)^(2^60-1) == (x+y)^(2^60-1) * (x-y)^(2^60-1)");
    expect(Verdict::refuted, "GF(2^64)", "(x+y+z)^(2^60-1) == (x+y)^(2^60-1)");
}

BOOST_AUTO_TEST_CASE(what_has_no_normal_form_is_not_proved_in_a_large_field) {
    for (const char* identity : {"x^y * x == x^(y+1)", "[x] == x", "mex(x, y) == mex(y, x)"}) {
        const Verification result = verify(identity, PrimeField{4294967291});
        BOOST_CHECK_MESSAGE(result.verdict == Verdict::undecided && !result.error_exponent, result);
    }
    expect(Verdict::refuted, "ter", "sqrt(x^2) == x");
    // An assumption with no normal form is set aside for the proof, and still binds every point that is evaluated.
    expect(Verdict::proved, "GF(2^64)", "x*y == y*x", {"mex(x) == 1"});
    expect(Verdict::undecided, "GF(2^64)", "x^4 == x", {"x < 4"});
    expect(Verdict::proved, "GF(81)", "order(x) == order(1/x)");
    expect(Verdict::proved, "GF(16)", "x^5 == 1", {"order(x) == 5"});
    expect(Verdict::refuted, "GF(2^64)", "degree(x) == degree(x^3)");
}

BOOST_AUTO_TEST_CASE(rare_exceptions_are_found) {
    const NimField field{6};
    const Element x = field.element(label_at(verified("GF(2^64)", "norm(x^2 + x + [2^62]) == 1"), "x"));
    BOOST_CHECK_EQUAL((x * x + x).label(), Integer{1} << 62);
    BOOST_CHECK_EQUAL(label_at(verified("GF(2^64)", "(x + 123456789123)^(q-1) == 1"), "x"), 123456789123);
    expect(Verdict::refuted, "GF(2^64)", "norm(x*y + 987654321987) == 1");
    expect(Verdict::refuted, "GF(2^64)", "norm(sqrt(x) + x + [2^61]) == 1");
    expect(Verdict::refuted, "GF(2^64)", "norm(trace(x, 32) + 123456789) == 1");
    expect(Verdict::refuted, "GF(2^64)", "(1 - norm(77777*x + 5)) * (1 - norm(y + x^3 + 999999)) == 0");
    expect(Verdict::refuted, "GF(2^64)", "mex(x^2 + x + [2^62]) == 0");
    expect(Verdict::refuted, "GF(2^65536)", "norm(x^2 + x + 12345) == 1");
    expect(Verdict::refuted, "GF(3^32)", "(x^2 - 1234567^2)^(q-1) == 1");

    std::string product = "x0";
    for (int i = 1; i < 200; ++i) product += (i % 50 == 0 ? "*(1 + x" : "*(x") + std::to_string(i) + ")";
    expect(Verdict::refuted, "GF(2)", product + " == 0");
}

BOOST_AUTO_TEST_CASE(equations_among_the_assumptions_are_used) {
    expect(Verdict::proved, "nim", "x == 1/y", {"x*y == 1"});
    expect(Verdict::proved, "nim", "x^3 == 1", {"x^2 + x + 1 == 0"});
    expect(Verdict::proved, "ter", "x^2 + y^2 == 25^2 - 2*17", {"x + y == 25", "x*y == 17"});
    expect(Verdict::proved, "GF(2^64)", "y == 0", {"x*y == 0", "x != 0"});
    expect(Verdict::proved, "GF(2^64)", "x^(2^60) == x", {"x^16 == x"});
    expect(Verdict::proved, "GF(2^64)", "trace(x^2, 32) == 123456^2", {"trace(x, 32) == 123456"});
    expect(Verdict::proved, "GF(2^64)", "x == 1", {"x^7 == 1"});
    expect(Verdict::proved, "GF(2^64)", "(x + y)^(q-1) == 1", {"x != y"});
    expect(Verdict::refuted, "GF(2^64)", "y == 0", {"x*y == 0"});
    expect(Verdict::refuted, "GF(2^64)", "x == 1", {"x^641 == 1"});
    expect(Verdict::refuted, "nim", "x == 1", {"x^5 == 1"});
}

BOOST_AUTO_TEST_CASE(nothing_is_proved_without_a_point_where_it_holds) {
    for (const Verification& result :
         {verified("GF(16)", "1/(x^16 + x) == 0"), verified("GF(2^64)", "1/(x^q + x) == 0"),
          verified("nim", "1/0 == 1/0"), verified("nim", "x/(y + y) == 1"),
          verified("nim", "x == 7", {"x == 1", "x == 2"}), verified("GF(2^64)", "x == x", {"x^2 + x == [2^63]"})}) {
        BOOST_CHECK_EQUAL(result.verdict, Verdict::undecided);
        BOOST_CHECK_MESSAGE(result.reason.find("defined nowhere") != std::string::npos, result);
    }
    // The roots of this cubic lie in GF(8), which is in no level.
    expect(Verdict::undecided, "nim", "x^7 == 1", {"x^3 + x + 1 == 0"});
}

BOOST_AUTO_TEST_CASE(a_point_past_a_limit_is_not_left_out) {
    const Verification result = verified("GF(4)", "1^(2^(x * 2^40)) == 1");
    BOOST_CHECK_EQUAL(result.verdict, Verdict::undecided);
    BOOST_CHECK_MESSAGE(result.reason.find("past a limit at 3 points") != std::string::npos, result);
}

BOOST_AUTO_TEST_CASE(an_error_bound_comes_only_from_a_degree_bound) {
    std::string forwards = "1";
    std::string backwards = "1";
    for (int i = 0; i < 32; ++i) {
        forwards += "*(a" + std::to_string(i) + " + 1)";
        backwards += "*(a" + std::to_string(31 - i) + " + 1)";
    }
    const Verification result = verified("GF(2^64)", forwards + " == " + backwards);
    BOOST_CHECK_EQUAL(result.verdict, Verdict::undecided);
    BOOST_REQUIRE(result.error_exponent);
    // The degree is 32, so each point is worth 64 - 5 bits.
    BOOST_CHECK_EQUAL(*result.error_exponent % 59, 0);
    BOOST_CHECK_LT(*result.error_exponent / 59, result.points);
}

BOOST_AUTO_TEST_CASE(a_coefficient_is_a_label_unless_integers_are_asked_for) {
    const char* const binomial = "(x+y)^2 == x^2 + 2*x*y + y^2";
    BOOST_CHECK(verified("nim", binomial).hint.starts_with("the coefficient 2 is a label"));
    BOOST_CHECK_EQUAL(verify(binomial, Tower{2}, {.integers = true}).verdict, Verdict::proved);
    BOOST_CHECK_EQUAL(verify(binomial, PrimeField{2}, {.integers = true}).verdict, Verdict::proved);
    BOOST_CHECK_EXCEPTION(verified("GF(2)", binomial), DomainError, says("--integers"));
    for (const char* identity : {"x + 5 == x", "x^2 == x", "*2*x == x", "[2]*x == x"}) {
        BOOST_CHECK_EQUAL(verified("nim", identity).hint, "");
    }
    BOOST_CHECK_EQUAL(verified("ter", "2*x == x").hint, "");
    BOOST_CHECK_EQUAL(verify("*2 * [2] * 3 == *3 + x*2", Tower{2}, {.integers = true}).verdict, Verdict::proved);
}

BOOST_AUTO_TEST_CASE(constants_of_any_size_are_evaluated) {
    expect(Verdict::proved, "nim", "[2^64] * 6 == [6 * 2^64]");
    expect(Verdict::proved, "nim", "[2^65536] * [2^65536] = [3 * 2^65535]");
    expect(Verdict::proved, "ter", "22 * 19 == 71");
    expect(Verdict::proved, "GF(4)", "order(2) == 3");
    const Verification result = verified("nim", "6 * 7 == 42");
    BOOST_CHECK_EQUAL(result.method, Method::evaluation);
    BOOST_CHECK(result.counterexample->point.empty());
    BOOST_CHECK_EQUAL(*result.counterexample->left, 3);
    BOOST_CHECK_EQUAL(*result.counterexample->right, 42);
}

BOOST_AUTO_TEST_CASE(small_labels_are_within_reach_in_a_huge_field) {
    BOOST_CHECK_EQUAL(label_at(verified("GF(2^4096)", "order(x) == 1"), "x"), 2);
    expect(Verdict::refuted, "GF(2^(2^22))", "x^255 == x^15");
    expect(Verdict::proved, "GF(2^(2^22))", "(x + y)^4 == x^4 + y^4");
}

BOOST_AUTO_TEST_CASE(a_long_identity_needs_no_recursion) {
    std::string sum = "x";
    for (int i = 0; i < 20'000; ++i) sum += " + y";
    expect(Verdict::proved, "nim", sum + " == x");
}

BOOST_AUTO_TEST_CASE(a_function_is_proved_only_at_every_point) {
    const auto freshman = [](const auto& x, const auto& y) { return std::pair{square(x + y), square(x) + square(y)}; };
    BOOST_CHECK_EQUAL(verify(freshman, NimField{3}).verdict, Verdict::proved);
    BOOST_CHECK_EQUAL(verify(freshman, Tower{2}).verdict, Verdict::undecided);
    const Verification refuted = verify(freshman, DigitField{3, 1});
    BOOST_CHECK_EQUAL(label_at(refuted, "x"), 1);
    BOOST_CHECK_EQUAL(label_at(refuted, "y"), 1);
    BOOST_CHECK_EQUAL(*refuted.counterexample->right, 2);

    const auto fermat = [](const Element& x) { return pow(x, x.field().size() - 1) == x.field().one(); };
    BOOST_CHECK_EQUAL(label_at(verify(fermat, NimField{6}), "x"), 0);
    BOOST_CHECK_EQUAL(verify(fermat, NimField{2}, {{"x != 0"}}).verdict, Verdict::proved);
    BOOST_CHECK_EQUAL(verify([](const Element& x) { return x / x == x.field().one(); }, NimField{2}).verdict,
                      Verdict::proved);
    BOOST_CHECK_EQUAL(verify([](const Element& x) { return inverse(x + x) == x; }, NimField{2}).verdict,
                      Verdict::undecided);
    BOOST_CHECK_EXCEPTION(verify(fermat, NimField{2}, {{"t != 0"}}), DomainError, says("the function is f(x)"));
    BOOST_CHECK_THROW(verify(
                          [](const Element& x) {
                              return std::pair{x, Tower{3}.one()};
                          },
                          NimField{2}),
                      FieldMismatch);
}

BOOST_AUTO_TEST_CASE(bad_questions_are_refused_with_their_cause) {
    BOOST_CHECK_EXCEPTION(verified("nim", "x*y"), ParseError, says("no =="));
    BOOST_CHECK_EXCEPTION(verified("nim", "x < y"), ParseError, says("only an assumption"));
    BOOST_CHECK_EXCEPTION(verified("nim", "x == x", {"x"}), ParseError, says("no == or !="));
    BOOST_CHECK_EXCEPTION(verified("nim", "order(x) == 3*x"), ParseError, says("square brackets"));
    BOOST_CHECK_THROW(verified("nim", "trace(x) == trace(x)"), DomainError);
    BOOST_CHECK_THROW(verified("GF(16)", "x + 16 == x + 16"), DomainError);
    BOOST_CHECK_THROW(verified("GF(16)", "x^(1/2) == sqrt(x)"), DomainError);
    BOOST_CHECK_EXCEPTION(verify("x == x", Tower{2}, {.exhaustive = true}), DomainError, says("whole tower"));
    BOOST_CHECK_EXCEPTION(verify("x == y", NimField{5}, {.exhaustive = true}), LimitExceeded, says("2^64 points"));
    std::string sum = "x";
    for (std::size_t i = 0; i < limits::identity_variables; ++i) sum += " + x" + std::to_string(i);
    BOOST_CHECK_EXCEPTION(verified("nim", sum + " == 0"), LimitExceeded, says("1001 variables"));
}

BOOST_AUTO_TEST_CASE(the_seed_fixes_the_random_points) {
    const auto found_with = [](std::uint64_t seed) {
        return label_at(verify("trace(x, 32) == 0", NimField{6}, {{"x != [2^32]"}, false, false, seed}), "x");
    };
    BOOST_CHECK_EQUAL(found_with(1), found_with(1));
    BOOST_CHECK_NE(found_with(1), found_with(2));
}

BOOST_AUTO_TEST_SUITE_END()
