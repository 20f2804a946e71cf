#include "core/cache.hpp"

#include <boost/test/unit_test.hpp>

#include <stdexcept>

using nimbers::detail::Cache;

namespace {

auto boxed(int value) {
    return [value] { return std::make_shared<int>(value); };
}

} // namespace

BOOST_AUTO_TEST_SUITE(cache)

BOOST_AUTO_TEST_CASE(a_value_is_found_while_anyone_holds_it) {
    const Cache<int, int> none{0};
    auto held = none.get(1, boxed(10));
    BOOST_CHECK(none.get(1, boxed(11)) == held);
    held.reset();
    BOOST_CHECK_EQUAL(*none.get(1, boxed(12)), 12);
}

BOOST_AUTO_TEST_CASE(the_heaviest_and_then_the_oldest_make_room) {
    const Cache<int, int> some{10};
    for (const int key : {0, 1, 2}) some.get(key, boxed(key), key == 1 ? 4 : 3);
    some.get(3, boxed(3), 3);
    BOOST_CHECK(some.find(0) && !some.find(1) && some.weight() == 9);
    some.get(4, boxed(4), 3);
    BOOST_CHECK(!some.find(0) && some.find(2) && some.weight() == 9);
    some.get(5, boxed(5), 11);
    BOOST_CHECK(!some.find(5) && some.weight() == 9);
    some.release(some.find(2));
    BOOST_CHECK(!some.find(2) && some.weight() == 6);
}

BOOST_AUTO_TEST_CASE(making_a_value_may_fail_or_ask_for_another) {
    const Cache<int, int> all;
    BOOST_CHECK_THROW(all.get(1, []() -> std::shared_ptr<int> { throw std::range_error{""}; }), std::range_error);
    BOOST_CHECK_EQUAL(*all.get(1, [&] { return boxed(*all.get(2, boxed(20)) + 1)(); }), 21);
}

BOOST_AUTO_TEST_SUITE_END()
