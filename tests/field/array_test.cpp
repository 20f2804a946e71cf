// What the law suite, which checks an array's arithmetic in every field, leaves out.

#include <nimbers/core/errors.hpp>
#include <nimbers/field.hpp>

#include "support/errors.hpp"
#include "support/jobs.hpp"

#include <boost/test/unit_test.hpp>

#include <iomanip>
#include <list>

using namespace nimbers;
using test::says;

namespace {

template <class T>
concept ArrayScalesByInteger = requires(T a) { 2 * a; };
template <class T>
concept AssignsByIndex = requires(T a, Element b) { a[0] = b; };

static_assert(!ArrayScalesByInteger<FieldArray> && !AssignsByIndex<FieldArray>);
static_assert(std::forward_iterator<FieldArray::Iterator>);

} // namespace

BOOST_AUTO_TEST_SUITE(arrays)

BOOST_AUTO_TEST_CASE(any_list_of_labels_or_elements_makes_one) {
    const NimField field{3};
    const FieldArray a{field, {1, 2, 200}};
    BOOST_CHECK_EQUAL(a, FieldArray(field, std::vector{1, 2, 200}));
    BOOST_CHECK_EQUAL(a, FieldArray(field, std::list<Integer>{1, 2, 200}));
    BOOST_CHECK_EQUAL(a, FieldArray(field, std::array<std::uint64_t, 3>{1, 2, 200}));
    BOOST_CHECK_EQUAL(a, FieldArray(field, std::vector{Nimber8{1}, Nimber8{2}, Nimber8{200}}));
    BOOST_CHECK_EQUAL(a, FieldArray(field, std::vector{PrimeField{2}.one(), NimField{7}.element(2), a[2]}));
    BOOST_CHECK(a.field() == field && a.size() == 3 && a[2].label() == 200 && FieldArray{field}.empty());
    BOOST_CHECK_EQUAL(FieldArray::zeros(field, 2), FieldArray(field, {0, 0}));
    const DigitField ternary{3, 4};
    BOOST_CHECK_EQUAL(FieldArray::all(ternary.subfield())[6560], ternary.element(6560));
}

BOOST_AUTO_TEST_CASE(bad_labels_and_sizes_are_refused) {
    const NimField field{3};
    BOOST_CHECK_EXCEPTION(FieldArray(field, std::vector{1, 256}), DomainError, says("256 is not in GF(256)"));
    BOOST_CHECK_EXCEPTION(FieldArray(NimField{6}, std::vector{-1}), DomainError, says("negative"));
    BOOST_CHECK_THROW(FieldArray(field, {PrimeField{3}.one()}), FieldMismatch);
    BOOST_CHECK_THROW((void)FieldArray::zeros(field, -1), DomainError);
    BOOST_CHECK_EXCEPTION((void)FieldArray::all(NimField{5}), LimitExceeded, says("1024 MiB"));
    BOOST_CHECK_THROW((void)FieldArray::all(NimField{7}), LimitExceeded);
    BOOST_CHECK_EXCEPTION((void)FieldArray::all(Tower{2}), DomainError, says("whole tower"));

    FieldArray a{field, {1, 0, 3}};
    BOOST_CHECK_EXCEPTION((void)a[3], DomainError, says("no index 3"));
    BOOST_CHECK_THROW(a.set(3, 1), DomainError);
    BOOST_CHECK_THROW(a.set(0, 256), DomainError);
    BOOST_CHECK_EXCEPTION(a += a.slice(0, 2), DomainError, says("not 3 and 2"));
    BOOST_CHECK_EXCEPTION(a /= a, DivisionByZero, says("index 1"));
    BOOST_CHECK_THROW(pow(a, -1), DivisionByZero);
    BOOST_CHECK_THROW(a *= FieldArray(PrimeField{5}, {1, 2, 3}), FieldMismatch);
    BOOST_CHECK_THROW(pow(a, 5, test::stopped_job()), Cancelled);
    BOOST_CHECK_EQUAL(a, FieldArray(field, {1, 0, 3}));
}

BOOST_AUTO_TEST_CASE(the_first_zero_is_named_at_every_width) {
    for (unsigned level = 3; level <= 8; ++level) {
        // The label 2^64 starts with a zero word.
        const Element unit = NimField{level}.element(level > 6 ? Integer{1} << 64 : Integer{1});
        FieldArray a = FieldArray::zeros(unit.field(), 700) + unit;
        BOOST_CHECK_EQUAL(inverse(a)[699], inverse(unit));
        for (const std::size_t index : {690, 200, 130}) {
            a.set(index, 0);
            BOOST_CHECK_EXCEPTION(inverse(a), DivisionByZero, says("index " + std::to_string(index)));
        }
    }
}

BOOST_AUTO_TEST_CASE(slices_are_copies_in_either_direction) {
    const NimField field{2};
    const FieldArray all = FieldArray::all(field);
    BOOST_CHECK_EQUAL(all.slice(3, 2), FieldArray(field, {3, 4}));
    BOOST_CHECK_EQUAL(all.slice(1, 3, 7), FieldArray(field, {1, 8, 15}));
    BOOST_CHECK_EQUAL(all.slice(6, 3, -3), FieldArray(field, {6, 3, 0}));
    BOOST_CHECK(all.slice(16, 0).empty());
    BOOST_CHECK_EXCEPTION((void)all.slice(6, 4, -3), DomainError, says("no index -3"));
    BOOST_CHECK_THROW((void)all.slice(1, SIZE_MAX), DomainError);
    BOOST_CHECK_THROW((void)all.slice(17, 0), DomainError);
}

BOOST_AUTO_TEST_CASE(words_go_in_and_out_lowest_first) {
    const std::vector<std::uint64_t> words{5, 0, 0, 1};
    const FieldArray wide = FieldArray::from_words(NimField{7}, words, 2);
    BOOST_CHECK(wide[0].label() == 5 && wide[1].label() == Integer{1} << 64 && wide.to_words() == words);
    BOOST_CHECK_EQUAL(FieldArray::from_words(Tower{2}, words, 2), wide);
    BOOST_CHECK_EQUAL(FieldArray::from_words(NimField{7}, words, 1), FieldArray(NimField{2}, words));
    BOOST_CHECK_THROW((void)FieldArray::from_words(NimField{6}, words, 2), DomainError);
    BOOST_CHECK_EXCEPTION((void)FieldArray::from_words(NimField{8}, words, 3), DomainError, says("no whole number"));
    std::vector<std::uint64_t> room(3);
    BOOST_CHECK_EXCEPTION(wide.to_words(room), DomainError, says("take 4 words, not 3"));
}

BOOST_AUTO_TEST_CASE(operands_meet_in_the_larger_field) {
    const Tower nim{2};
    FieldArray a{NimField{1}, {2, 3}};
    a *= FieldArray{NimField{7}, {4, 4}};
    BOOST_CHECK(a.field() == NimField{7} && a == FieldArray(nim, {8, 12}));
    a += nim.one();
    BOOST_CHECK(a.field() == nim && sum(a).field() == nim && sum(a).label() == 4);
    a.set(1, Integer{1} << 500);
    BOOST_CHECK(a[0].label() == 9 && a[1].label() == Integer{1} << 500);
    BOOST_CHECK_EQUAL(dot(a, FieldArray(PrimeField{2}, {1, 0})).label(), 9);
    BOOST_CHECK_EXCEPTION(trace(a), DomainError, says("needs a fixed field"));
    BOOST_CHECK(FieldArray(nim, {1}) != FieldArray(Tower{3}, {1}) && FieldArray(nim, {1}) != FieldArray(nim, {1, 0}));
}

BOOST_AUTO_TEST_CASE(streams_keep_their_format) {
    std::ostringstream out;
    out << std::hex << std::setw(3) << FieldArray{NimField{3}, {171, 7}};
    BOOST_CHECK_EQUAL(out.str(), " ab   7");
}

BOOST_AUTO_TEST_SUITE_END()
