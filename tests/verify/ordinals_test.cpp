#include <nimbers/expression.hpp>
#include <nimbers/ordinals.hpp>
#include <nimbers/verify.hpp>

#include "support/errors.hpp"

#include <boost/test/unit_test.hpp>

using namespace nimbers;

namespace {

struct OrdinalClaim {
    std::string identity;
    std::vector<std::string> assumptions{};
    std::vector<std::string> parameters{};

    Verification in(std::string_view field) const {
        return verify(identity, field, {.assumptions = assumptions, .parameters = parameters});
    }
};

} // namespace

BOOST_AUTO_TEST_SUITE(in_the_ordinals)

BOOST_AUTO_TEST_CASE(what_holds_in_the_closure_is_proved) {
    const OrdinalClaim claims[] = {
        {"[w^w]^5 == 4"},
        {"[1 + w] != [w + 1]"},
        {"degree(w) == 6"},
        {"sqrt(x*w + y) == sqrt(x)*[w^2*2] + sqrt(y)"},
        {"(x + [w^w])^5 == x^5 + x^4*[w^w] + x*[w^(w*4)] + 4"},
        {"x^9 == 1", {"x^3 == 2"}},
        {"x^64 == x", {"frob(x, 3) == x"}},
        {"x^4 == x", {"frob(x, 6) == x", "frob(x, 4) == x"}},
        {"trace(x^2, 1, 3) == trace(x, 1, 3)", {"x^8 == x"}},
        {"x^2 + x != w", {"x^2 + x == 1"}},
        {"(x + [w^(w^100)])^2 == x^2 + [w^(w^100)] * x + [w^(w^100)] * (x + [w^(w^100)])"},
        {"frob(x + w, k) == frob(x, k) + frob(w, k)", {}, {"k"}},
        {"sum(w^i * x, i, 0, 8) == 0"},
    };
    for (const OrdinalClaim& claim : claims)
        BOOST_CHECK_MESSAGE(claim.in("ordinals").verdict == Verdict::proved, claim.in("ordinals"));
}

BOOST_AUTO_TEST_CASE(what_holds_only_in_the_finite_nimbers_is_refuted) {
    const OrdinalClaim claims[] = {
        {"x == 1", {"x^7 == 1"}},          {"x == y", {"x^11 == y^11"}},    {"x^3 == 1", {"x^9 == 1"}},
        {"x^2 == x", {"frob(x, 5) == x"}}, {"x^4 == x", {"x^(2^18) == x"}}, {"x^(k+1) == x^k", {"x^13 == 1"}, {"k"}},
    };
    for (const OrdinalClaim& claim : claims) {
        BOOST_TEST_INFO_SCOPE(claim.identity);
        BOOST_CHECK_EQUAL(claim.in("nim").verdict, Verdict::proved);
        const Verification found = claim.in("ordinals");
        BOOST_REQUIRE_EQUAL(found.verdict, Verdict::refuted);
        BOOST_CHECK(std::ranges::any_of(found.counterexample->transfinite_point,
                                        [](const auto& entry) { return !entry.second.is_finite(); }));
    }
}

BOOST_AUTO_TEST_CASE(what_holds_only_in_the_field_of_its_constants_is_refuted) {
    for (const char* identity : {"x^64 * w == x * w", "x^(2^240) == x", "frob(x, 6) == x", "x^2 + x != [w^2*2] + 2",
                                 "[x + 1] == [1 + x]", "x * [w^(w^100)] == x * [w^(w^101)]"}) {
        BOOST_CHECK_MESSAGE(verify(identity, "ordinals").verdict == Verdict::refuted, identity);
    }
    const Counterexample found = verify("x * w == x", "ordinals").counterexample.value();
    BOOST_CHECK(found.point.empty() && found.transfinite_point.at("x") == Nimber{1});
    BOOST_CHECK(!found.left && found.infinite_left == Ordinal::omega() && found.right == 1 && !found.infinite_right);
}

BOOST_AUTO_TEST_CASE(a_false_statement_with_no_small_counterexample_is_undecided) {
    const Verification found = verify("x == 1", "ordinals", {.assumptions = {"x^47 == 1"}});
    BOOST_CHECK_EQUAL(found.verdict, Verdict::undecided);
    BOOST_CHECK(!found.error_exponent);
}

BOOST_AUTO_TEST_CASE(omega_takes_no_value_and_the_whole_is_no_field) {
    const TransfiniteNimber w = TransfiniteNimber::omega();
    BOOST_CHECK_EQUAL(Expression{"ω * x + [x + 1]"}.evaluate_transfinite({{"x", w}}),
                      TransfiniteNimber::parse("w^2+w+1"));
    BOOST_CHECK_EXCEPTION(static_cast<void>(Expression{"w"}.evaluate_transfinite({{"w", w}})), DomainError,
                          test::says("is omega"));
    BOOST_CHECK_EXCEPTION((OrdinalClaim{"x == x", {}, {"w"}}.in("ordinals")), DomainError, test::says("is omega"));
    BOOST_CHECK_EXCEPTION(parse_field("ordinals"), DomainError, test::says("TransfiniteNimber"));
    BOOST_CHECK(parse_field("ordinals(2^3)") == NimField{3} && parse_field(OrdinalField{5}.name()) == OrdinalField{5});
}

BOOST_AUTO_TEST_SUITE_END()
