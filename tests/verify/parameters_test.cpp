#include <nimbers/expression.hpp>
#include <nimbers/verify.hpp>

#include "support/errors.hpp"

#include <boost/test/unit_test.hpp>

using namespace nimbers;
using test::says;

namespace {

using Lines = std::vector<std::string>;
using Integers = std::map<std::string, Integer>;

Verification verified_for(const char* field, const char* identity, Lines parameters, Lines assumptions = {}) {
    return verify(identity, field, {.assumptions = std::move(assumptions), .parameters = std::move(parameters)});
}

Integers failing_case(const Verification& result) {
    BOOST_REQUIRE_MESSAGE(result.counterexample, result);
    return result.counterexample->parameters;
}

} // namespace

BOOST_AUTO_TEST_SUITE(parameters)

BOOST_AUTO_TEST_CASE(the_first_case_that_fails_is_given) {
    const Verification binomial = verified_for("GF(3)", "(1+x)^n == 1 + times(n,x) + times(n*(n-1)/2,x^2)", {"n"});
    BOOST_CHECK(failing_case(binomial) == (Integers{{"n", 3}}));
    BOOST_CHECK_EQUAL(binomial.counterexample->point.at("x").label(), 1);
    BOOST_CHECK(failing_case(verified_for("GF(256)", "sum(t^k, t) == 0", {"k=1..255"})) == (Integers{{"k", 255}}));
    BOOST_CHECK(failing_case(verified_for("nim", "x^k != 0", {"k=-3..3"})) == (Integers{{"k", 1}}));
    BOOST_CHECK(failing_case(verified_for("nim", "[j*i] != 6", {"j=1..9", "i=1..j"})) ==
                (Integers{{"i", 2}, {"j", 3}}));
    BOOST_CHECK(failing_case(verified_for("nim", "[m*n] != 6", {"m", "n"})) == (Integers{{"m", 2}, {"n", 3}}));
    BOOST_CHECK(failing_case(verified_for("GF(2^16)", "4096^n != 1", {"n"}, {"n > 0"})).at("n") ==
                Expression{"order(4096)"}.evaluate_label(NimField{4}));
    const Verification levels = verified_for("GF(2^(2^k))", "x^16 == x", {"k"});
    BOOST_CHECK(failing_case(levels) == (Integers{{"k", 3}}));
    BOOST_CHECK_EQUAL(levels.field, "GF(256)");
}

BOOST_AUTO_TEST_CASE(a_late_exception_is_not_proved_away) {
    BOOST_CHECK(failing_case(verified_for("GF(4)", "times(n, x) == 0", {"n"}, {"n > 500", "n % 7 == 0"})) ==
                (Integers{{"n", 511}}));
    BOOST_CHECK(failing_case(verified_for("GF(4)", "x^(n-600) == x^(n-597)", {"n"}, {"x == 0"})) ==
                (Integers{{"n", 600}}));
    BOOST_CHECK(failing_case(verified_for("GF(2)", "times(binomial(n,16), x) == 0", {"n"})) == (Integers{{"n", 16}}));
    BOOST_CHECK(failing_case(verified_for("GF(4)", "frob(x, 2^n/1024) == frob(x)", {"n"})) == (Integers{{"n", 11}}));
}

BOOST_AUTO_TEST_CASE(a_range_of_any_length_can_be_proved) {
    BOOST_CHECK_EQUAL(verified_for("nim", "x^k*x^(n+1) == x^(n+k+1)", {"n=0..10^30", "k=0..n"}).verdict,
                      Verdict::proved);
    BOOST_CHECK_EQUAL(verified_for("GF(16)", "x^(n*n) == (x^n)^n", {"n=-10^30..10^30"}, {"x != 0"}).verdict,
                      Verdict::proved);
}

BOOST_AUTO_TEST_CASE(what_is_not_proved_says_how_far_it_went) {
    const Verification result = verified_for("GF(2^(2^k))", "degree() == 2^k", {"k=0..99"});
    BOOST_CHECK_EQUAL(result.verdict, Verdict::undecided);
    BOOST_CHECK_MESSAGE(result.tried.front().starts_with("the first 26 cases, up to k = 25: 25 proved"), result);
    BOOST_CHECK_EQUAL(verified_for("nim", "x/[k-k] == x", {"k=0..3"}).verdict, Verdict::undecided);
    BOOST_CHECK_EQUAL(verified_for("nim", "x^k == x", {"k"}, {"k % 2 == 2"}).verdict, Verdict::undecided);
}

BOOST_AUTO_TEST_CASE(a_verdict_states_its_scope) {
    const Verification labels = verified_for("GF(3)", "(1+x)^n == 1 + times(n,x) + times(n*(n-1)/2,x^2)", {});
    BOOST_CHECK(labels.where == Lines{"0 <= n <= 2"});
    BOOST_CHECK(labels.hint.find("--for n") != std::string::npos);
    BOOST_CHECK(verified_for("GF(16)", "x^(k/2) == sqrt(x^k)", {"k"}).where == Lines{"2 divides k"});
    BOOST_CHECK(verified_for("nim", "x^(k-1)*x == x^k", {"k=1..5"}).where.empty());
    BOOST_CHECK(verified_for("nim", "x^(k-1)*x == x^k", {"k=0..5"}).where == Lines{"x != 0 or k-1 >= 0"});
    BOOST_CHECK(verified_for("nim", "sum(x^i, i, -1, 0) == 1/x + 1", {}).where ==
                (Lines{"sum(x^i, i, -1, 0) is defined", "x != 0"}));
    BOOST_CHECK(verified_for("GF(256)", "trace(x + x^16, 1, 4) == trace(x)", {}).where.empty());
}

BOOST_AUTO_TEST_CASE(shards_with_parameters_merge_into_the_whole_search) {
    const VerifyOptions options{
        .assumptions = {"k != 1", "gcd(k, degree()) != 3"}, .exhaustive = true, .parameters = {"n=1..5", "k=0..n"}};
    for (const char* identity : {"frob(x/y, k) == frob(x, k)/frob(y, k)", "frob(x, 2*k)*y == x*y"}) {
        std::vector<Shard> shards;
        for (int index = 1; index <= 7; ++index) shards.push_back(search_shard(identity, "GF(2^n)", index, 7, options));
        const Verification merged = merge_shards(shards);
        BOOST_CHECK_EQUAL(to_string(merged), to_string(verify(identity, "GF(2^n)", options)));
        const Verification by_cases =
            verify(identity, "GF(2^n)", {.assumptions = options.assumptions, .parameters = options.parameters});
        BOOST_CHECK_EQUAL(merged.verdict, by_cases.verdict);
        if (merged.counterexample) BOOST_CHECK(failing_case(merged) == failing_case(by_cases));
        shards.back().parameters.back() = "k=0..n+0";
        BOOST_CHECK_EXCEPTION(merge_shards(shards), DomainError, says("the parameters"));
    }
}

BOOST_AUTO_TEST_CASE(bad_parameters_are_refused_with_their_cause) {
    const std::pair<Lines, const char*> cases[] = {{{"k=3..2"}, "empty"},
                                                   {{"n=0..0", "k=1..n"}, "empty"},
                                                   {{"k=1"}, "not a name with a range"},
                                                   {{""}, "not a name"},
                                                   {{"k=1.."}, "the expression is empty"},
                                                   {{"k", "k"}, "twice"},
                                                   {{"k=0..n", "n"}, "not an earlier parameter"},
                                                   {{"q"}, "reserved"},
                                                   {{"k=0..1/2"}, "not a whole number"}};
    for (const auto& bad : cases)
        BOOST_CHECK_EXCEPTION(verified_for("nim", "x^k == x^k", bad.first), DomainError, says(bad.second));
    BOOST_CHECK_EXCEPTION(verified_for("nim", "x^x == x", {"x=1..2"}), ParseError, says("variable of the field"));
    BOOST_CHECK_EXCEPTION(verified_for("nim", "x^k == x", {"k=1..2"}, {"k == x + 1"}), ParseError,
                          says("variable of the field"));
    BOOST_CHECK_EXCEPTION(verified_for("GF(r)", "x^q == x", {"r=2..9"}), DomainError, says("GF(6)"));
    BOOST_CHECK_EXCEPTION(verified_for("GF(16)", "[k] == [k]", {"k=16..20"}), DomainError, says("at k = 16"));
    BOOST_CHECK_EXCEPTION(verified_for("GF(256)", "trace(x, 1, n) == trace(x, 1, n)", {"n=4..8"}), DomainError,
                          says("at n = 4"));
    BOOST_CHECK_EXCEPTION(verify("x^k == x", "GF(4)", {.exhaustive = true, .parameters = {"k"}}), DomainError,
                          says("every natural number"));
    BOOST_CHECK_THROW(verify("x^k == x", "GF(4)", {.exhaustive = true, .parameters = {"k=0..2^40"}}), LimitExceeded);
}

BOOST_AUTO_TEST_SUITE_END()
