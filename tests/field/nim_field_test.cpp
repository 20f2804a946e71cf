#include <nimbers/field.hpp>
#include <nimbers/nimber.hpp>

#include "support/laws.hpp"
#include "support/random.hpp"

#include <boost/test/unit_test.hpp>

using namespace nimbers;

BOOST_AUTO_TEST_SUITE(nim_fields)

BOOST_AUTO_TEST_CASE(every_level_to_2_16_bits_obeys_the_laws) {
    for (unsigned level = 0; level <= 16; ++level) test::check_field_laws(NimField{level}, level <= 10 ? 20 : 2);
}

BOOST_AUTO_TEST_CASE(the_whole_tower_obeys_the_laws) {
    test::check_field_laws(Tower{2}, 60);
}

BOOST_AUTO_TEST_CASE(each_step_squares_to_three_halves_of_itself) {
    for (unsigned level = 1; level <= 18; ++level) {
        const Element step = NimField{level}.step();
        BOOST_CHECK(square(step).label() == step.label() / 2 * 3);
    }
}

BOOST_AUTO_TEST_CASE(elements_of_any_two_levels_multiply_as_nimbers_do) {
    auto generator = test::seeded_generator();
    for (unsigned high = 0; high <= 14; ++high) {
        for (unsigned low = 0; low <= high; ++low) {
            const Element a = NimField{high}.random(generator);
            const Element b = NimField{low}.random(generator);
            const Integer expected = (Nimber{a.label()} * Nimber{b.label()}).value();
            BOOST_CHECK((a * b).label() == expected && (b * a).label() == expected);
            BOOST_CHECK((a + b).label() == (a.label() ^ b.label()));
        }
    }
}

BOOST_AUTO_TEST_CASE(the_trace_is_the_top_bit) {
    // x^2 + x = h has no root in the level of h, so h has trace 1; and the labels below h are the values of x^2 + x.
    auto generator = test::seeded_generator();
    for (unsigned level = 0; level <= 10; ++level) {
        for (const Element& a : test::sample_elements(NimField{level}, generator, 8)) {
            BOOST_CHECK_EQUAL(trace(a).label(), a.label() >> (a.field().degree() - 1));
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
