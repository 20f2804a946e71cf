#include <nimbers/core/errors.hpp>
#include <nimbers/field.hpp>
#include <nimbers/field/detail/packed.hpp>

#include "field/access.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"

#include <boost/test/unit_test.hpp>

#include <iomanip>
#include <set>
#include <unordered_set>

using namespace nimbers;
using test::says;

namespace {

template <class T>
concept ScalesByInteger = requires(T a) { 2 * a; };
template <class Label>
concept IsLabel = requires(Field f, Label label) { f.element(label); };

static_assert(!ScalesByInteger<Element> && !std::constructible_from<Element, int>);
static_assert(IsLabel<char> && IsLabel<detail::DoubleWord> && !IsLabel<bool> && !IsLabel<double>);
static_assert(!std::constructible_from<NimField, bool> && !std::convertible_to<int, NimField>);
static_assert(sizeof(NimField) == sizeof(Field) && std::forward_iterator<Field::Iterator>);

} // namespace

BOOST_AUTO_TEST_SUITE(hierarchy)

BOOST_AUTO_TEST_CASE(handles_built_alike_are_equal) {
    BOOST_CHECK(NimField{3} == Tower{2}.level(3) && NimField{3} == NimField{4}.subfield());
    BOOST_CHECK(PrimeField{2} == NimField{0} && PrimeField{65537} == DigitField(65537, 0));
    BOOST_CHECK(NimField{3} != NimField{4} && Tower{2} != NimField{0} && Tower{2} != Tower{3});
    BOOST_CHECK(Tower{3}.element(1000).field() == Tower{3});
}

BOOST_AUTO_TEST_CASE(a_field_gives_its_kind_back) {
    const Field field = NimField{3};
    BOOST_CHECK_EQUAL(field.as<TowerField>()->level(), 3U);
    BOOST_CHECK(field.as<NimField>() && field.as<Field>());
    BOOST_CHECK(!field.as<DigitField>() && !field.as<Tower>() && !field.as<PrimeField>());
    BOOST_CHECK(Tower{5}.as<Tower>() && !Tower{5}.as<TowerField>() && !Tower{5}.as<PrimeField>());
    BOOST_CHECK(PrimeField{5}.as<DigitField>() && NimField{0}.as<PrimeField>());
}

BOOST_AUTO_TEST_CASE(a_level_knows_its_size_and_name) {
    BOOST_CHECK(NimField{3}.size() == 256 && NimField{3}.degree() == 8 && NimField{3}.characteristic() == 2);
    BOOST_CHECK_EQUAL(NimField{3}.name(), "GF(256)");
    BOOST_CHECK_EQUAL(NimField{4}.name(), "GF(2^16)");
    BOOST_CHECK(Tower{2}.top_level() == 24 && Tower{3}.top_level() == 23 && Tower{4294967291U}.top_level() == 19);
}

BOOST_AUTO_TEST_CASE(a_whole_tower_has_no_size_trace_or_norm) {
    const Tower nim{2};
    auto generator = test::seeded_generator();
    BOOST_CHECK(!nim.is_finite());
    BOOST_CHECK_THROW(static_cast<void>(nim.size()), DomainError);
    BOOST_CHECK_THROW(static_cast<void>(nim.degree()), DomainError);
    BOOST_CHECK_THROW(static_cast<void>(nim.random(generator)), DomainError);
    BOOST_CHECK_EXCEPTION(trace(nim.element(5)), DomainError, says("needs a fixed field"));
    BOOST_CHECK_THROW(norm(nim.element(5)), DomainError);
}

BOOST_AUTO_TEST_CASE(labels_and_levels_are_checked) {
    BOOST_CHECK_EXCEPTION(static_cast<void>(NimField{3}.element(300)), DomainError, says("GF(2^16)"));
    BOOST_CHECK_EXCEPTION(static_cast<void>(NimField{6}.element(-1)), DomainError, says("negative"));
    BOOST_CHECK_THROW(static_cast<void>(Tower{2}.element(Integer{1} << (1U << 24))), LimitExceeded);
    BOOST_CHECK_THROW(NimField{25}, LimitExceeded);
    BOOST_CHECK_EXCEPTION(NimField{256}, LimitExceeded, says("GF(256) is level 3"));
    BOOST_CHECK_THROW(NimField{std::uint64_t{1} << 32}, LimitExceeded);
    BOOST_CHECK_THROW(NimField{-1}, DomainError);
    BOOST_CHECK_THROW(static_cast<void>(NimField{0}.subfield()), DomainError);
    BOOST_CHECK_EXCEPTION(Tower{9}, DomainError, says("not prime"));
    BOOST_CHECK_THROW(PrimeField{1}, DomainError);
    BOOST_CHECK_THROW(PrimeField{4294967311}, LimitExceeded);
    BOOST_CHECK_THROW(DigitField(2, 1), DomainError);
}

BOOST_AUTO_TEST_CASE(operands_meet_in_the_larger_field) {
    const Element small = NimField{2}.element(6);
    const Element large = NimField{7}.element(7);
    BOOST_CHECK((small * large).field() == NimField{7} && (small * large).label() == 3);
    BOOST_CHECK((large - Tower{2}.one()).field() == Tower{2} && (Tower{2}.element(6) * small).field() == Tower{2});
    Element sum;
    sum += large;
    BOOST_CHECK(sum.field() == NimField{7});
}

BOOST_AUTO_TEST_CASE(inclusion_goes_up_and_down) {
    const Element a = NimField{9}.element(200);
    BOOST_CHECK(NimField{3}.element(a).field() == NimField{3} && NimField{3}.element(a).label() == 200);
    BOOST_CHECK(NimField{3}.contains(a) && !NimField{2}.contains(a) && !Tower{3}.contains(a));
    BOOST_CHECK(Tower{2}.smallest_level(a) == NimField{3} && Tower{2}.element(a).field() == Tower{2});
    BOOST_CHECK_THROW(static_cast<void>(NimField{2}.element(a)), DomainError);
    BOOST_CHECK_THROW(static_cast<void>(Tower{3}.element(a)), FieldMismatch);
}

BOOST_AUTO_TEST_CASE(unrelated_fields_do_not_mix) {
    const Element a = Tower{2}.one();
    const Element b = Tower{3}.one();
    BOOST_CHECK_THROW(a + b, FieldMismatch);
    BOOST_CHECK_THROW(a * b, FieldMismatch);
    BOOST_CHECK_EXCEPTION(Element{} + b, FieldMismatch, says("start from field.zero()"));
    BOOST_CHECK_THROW(a / Tower{3}.zero(), FieldMismatch);
    BOOST_CHECK_THROW(trace(NimField{2}.one(), PrimeField{3}), FieldMismatch);
    BOOST_CHECK(a != b && (a < b) != (b < a));
}

BOOST_AUTO_TEST_CASE(containers_see_one_label_in_every_level) {
    std::set<Element> sorted;
    std::unordered_set<Element> hashed;
    for (const unsigned level : {2, 6, 7, 10}) {
        for (const int label : {9, 0, 4}) {
            sorted.insert(NimField{level}.element(label));
            hashed.insert(NimField{level}.element(label));
        }
    }
    BOOST_CHECK(sorted.size() == 3 && hashed.size() == 3 && sorted.rbegin()->label() == 9);
}

BOOST_AUTO_TEST_CASE(an_element_outlives_its_handles) {
    const Element step = DigitField{1000003, 1}.step();
    BOOST_CHECK_EQUAL((step * step).label(), 2); // 1000003 is 3 modulo 8, so 2 is not a square.
    BOOST_CHECK(step.field() == DigitField(1000003, 1));
}

BOOST_AUTO_TEST_CASE(iteration_goes_by_label) {
    const DigitField field{3, 2};
    const std::vector<Element> all(field.begin(), field.end());
    BOOST_REQUIRE_EQUAL(all.size(), 81U);
    for (std::size_t i = 0; i < all.size(); ++i) BOOST_CHECK_EQUAL(all[i].label(), i);
    BOOST_CHECK(NimField{6}.begin() != NimField{6}.end());
}

BOOST_AUTO_TEST_CASE(random_elements_reach_every_label) {
    auto generator = test::seeded_generator();
    std::set<Element> seen;
    for (int i = 0; i < 1000; ++i) seen.insert(DigitField{3, 1}.random(generator));
    BOOST_CHECK_EQUAL(seen.size(), 9U);
}

BOOST_AUTO_TEST_CASE(a_count_is_not_a_label) {
    BOOST_CHECK(NimField{3}.from_integer(200).is_zero());
    BOOST_CHECK_EQUAL(Tower{7}.from_integer(-1).label(), 6);
}

BOOST_AUTO_TEST_CASE(huge_exponents_reduce_or_are_refused) {
    auto generator = test::seeded_generator();
    const NimField field{20};
    const Element a = NimField{14}.random(generator);
    BOOST_CHECK(pow(a, a.field().size() - 2) == inverse(a));
    BOOST_CHECK(pow(a, Integer{3} << 1000) == frobenius(a * a * a, 1000));
    BOOST_CHECK(pow(a, -(Integer{3} << 1000)) == inverse(frobenius(a * a * a, 1000)));
    BOOST_CHECK_EQUAL(pow(field.element(2), field.size() / 3).label(), 3); // The exponent is 2 modulo 3.
    BOOST_CHECK_THROW(pow(field.random(generator), field.size() / 7), LimitExceeded);
    BOOST_CHECK_THROW(pow(field.zero(), -1), DivisionByZero);
    BOOST_CHECK(pow(NimField{3}.zero(), 255).is_zero());
}

BOOST_AUTO_TEST_CASE(a_long_power_reports_progress) {
    Progress last;
    const Job job{[&](const Progress& progress) { last = {"", progress.done, progress.total}; }};
    static_cast<void>(pow(NimField{14}.step(), 1000, job));
    BOOST_CHECK(last.total == 10 && last.done == 8);
}

BOOST_AUTO_TEST_CASE(mex_is_the_least_missing_label) {
    const NimField f{1};
    BOOST_CHECK_EQUAL(mex({f.element(3), f.element(0), f.element(1), f.element(1)}).label(), 2);
    BOOST_CHECK_THROW(mex(std::vector<Element>(f.begin(), f.end())), DomainError);
}

BOOST_AUTO_TEST_CASE(streams_keep_their_format) {
    std::ostringstream out;
    out << std::hex << NimField{3}.element(171) << std::dec << std::setw(4) << NimField{3}.element(7);
    BOOST_CHECK_EQUAL(out.str(), "ab   7");
}

BOOST_AUTO_TEST_CASE(a_packed_array_forgets_what_it_drops) {
    const NimField field{3};
    detail::Packed array{detail::finite_state(field, "a test"), 5};
    array.set(4, field.element(9));
    array.resize(3);
    array.resize(5);
    BOOST_CHECK(array.get(4).is_zero());
}

BOOST_AUTO_TEST_CASE(small_elements_of_wide_fields_have_all_their_conjugates_in_a_trace_or_norm) {
    for (const Field& field : {Field{Tower{2}.level(12)}, Field{Tower{3}.level(9)}}) {
        for (const std::size_t over : {std::size_t{2}, std::size_t{8}, field.degree() / 2}) {
            for (const int label : {0, 2, 5, 77, 54321}) {
                const Element a = field.element(label);
                Element sum = a, product = a;
                for (std::size_t steps = over; steps < field.degree(); steps *= 2) {
                    sum += frobenius(sum, steps);
                    product *= frobenius(product, steps);
                }
                BOOST_CHECK(trace(a, over) == sum && norm(a, over) == product && norm(a, over).field() == field);
            }
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
