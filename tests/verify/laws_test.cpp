#include <nimbers/field.hpp>
#include <nimbers/models.hpp>
#include <nimbers/verify.hpp>

#include "field/access.hpp"
#include "support/errors.hpp"
#include "verify/definition.hpp"

#include <boost/test/unit_test.hpp>

using namespace nimbers;
using test::says;

namespace {

/// The arithmetic of a field with word labels, except that one product is one more than it should be.
class FaultyState final : public detail::FieldState {
public:
    FaultyState(const Field& field, detail::Word a, detail::Word b)
        : FieldState{field.characteristic(), field.degree(), detail::Access::parent(field).state->stride()},
          right_{detail::Access::parent(field).state}, a_{field.element(a)}, b_{field.element(b)}, one_{field.one()} {}

    std::string name() const override { return "a faulty field"; }
    void encode(Out out, const Integer& label) const override { right_->encode(out, label); }
    Integer decode(In a) const override { return right_->decode(a); }
    void add(Out out, In a, In b, std::size_t count) const override { right_->add(out, a, b, count); }
    void subtract(Out out, In a, In b, std::size_t count) const override { right_->subtract(out, a, b, count); }
    void invert_one(Out out, In a) const override { right_->invert_one(out, a); }
    void invert(Out out, In a, std::size_t count) const override { right_->invert(out, a, count); }
    void multiply(Out out, In a, In b, std::size_t count) const override {
        using detail::Access;
        for (std::size_t at = 0; at < count * stride(); at += stride()) {
            const bool is_faulty = equal(a + at, Access::data(a_)) && equal(b + at, Access::data(b_));
            right_->multiply_one(out + at, a + at, b + at);
            if (is_faulty) add(out + at, out + at, Access::data(one_), 1);
        }
    }

private:
    detail::StatePointer right_;
    Element a_;
    Element b_;
    Element one_;
};

Field with_wrong_product(const Field& field, detail::Word a, detail::Word b) {
    return detail::Access::field({std::make_shared<FaultyState>(field, a, b), false});
}

} // namespace

BOOST_AUTO_TEST_SUITE(laws)

BOOST_AUTO_TEST_CASE(the_axioms_are_proved_only_at_every_point) {
    for (const Field& field : std::vector<Field>{PrimeField{2}, NimField{2}, DigitField{3, 2}}) {
        const Verification result = verify_axioms(field);
        BOOST_CHECK_EQUAL(result.verdict, Verdict::proved);
        BOOST_CHECK_EQUAL(result.points, 4 * field.size() + 3 * pow(field.size(), 2) + 3 * pow(field.size(), 3));
    }
    const Verification large = verify_axioms(NimField{12});
    BOOST_CHECK_EQUAL(large.verdict, Verdict::undecided);
    BOOST_CHECK(large.reason.starts_with("no law failed"));
    BOOST_CHECK(!large.error_exponent);
    BOOST_CHECK_THROW(verify_axioms(NimField{5}, {.exhaustive = true}), LimitExceeded);
}

BOOST_AUTO_TEST_CASE(one_wrong_product_breaks_an_axiom) {
    BOOST_CHECK_EQUAL(verify_axioms(with_wrong_product(NimField{2}, 9, 9)).identity, "(x * y) * z == x * (y * z)");
    // Here x is one value for a whole array of y, and still the order of the operands must be kept.
    const Verification result = verify_axioms(with_wrong_product(PrimeField{401}, 7, 5));
    BOOST_CHECK_EQUAL(result.verdict, Verdict::refuted);
    BOOST_CHECK_EQUAL(result.identity, "x * y == y * x");
    BOOST_CHECK_EQUAL(result.counterexample->point.at("x").label(), 5);
}

BOOST_AUTO_TEST_CASE(the_nimbers_follow_the_mex_rules) {
    for (const int level : {0, 1, 2}) BOOST_CHECK_EQUAL(verify_definition(NimField{level}).verdict, Verdict::proved);
    BOOST_CHECK_EXCEPTION(verify_definition(NimField{4}), LimitExceeded, says("up to GF(256)"));
    BOOST_CHECK_EXCEPTION(verify_definition(DigitField{3, 1}), DomainError, says("another field"));

    const Verification result = detail::compare_with_mex_rules(with_wrong_product(NimField{2}, 8, 8), {});
    BOOST_REQUIRE_EQUAL(result.verdict, Verdict::refuted);
    BOOST_CHECK_EQUAL(*result.counterexample->left, 12);
    BOOST_CHECK_EQUAL(*result.counterexample->right, 13);
}

BOOST_AUTO_TEST_SUITE_END()
