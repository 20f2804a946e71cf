#include "games/reading.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"

#include <boost/test/unit_test.hpp>

using namespace nimbers;
using namespace nimbers::games;
using test::says;

BOOST_AUTO_TEST_SUITE(reading_positions)

BOOST_AUTO_TEST_CASE(heaps) {
    for (const char* text : {"3 4 10", "3,4,10", "3, 4; 010,", "# heaps\n3\n\n\"4\"\t0xa # last\n", "[*3 ⁎4 10]"}) {
        BOOST_CHECK((detail::read_heaps(text) == std::vector<Integer>{3, 4, 10}));
    }
    BOOST_CHECK_EXCEPTION(detail::read_heaps("3 -4"), ParseError, says("negative"));
    BOOST_CHECK_EXCEPTION(detail::read_heaps("1.5"), ParseError, says("whole number"));
    BOOST_CHECK_EXCEPTION(detail::read_heaps("12,000"), ParseError, says("one heap or two"));
    BOOST_CHECK_EXCEPTION(detail::read_heaps("1\n2 x"), ParseError, [](const auto& e) { return e.offset() == 4; });
}

BOOST_AUTO_TEST_CASE(pairs) {
    for (const char* text : {"3,5 6,7", "(3, 5), (6, 7)", "3;5\n6\t7\n", "3,5;6,7", "\"3\",\"5\"\n6,7,\n"}) {
        BOOST_CHECK((detail::read_coins(text) == std::vector<Coin>{{3, 5}, {6, 7}}));
    }
    for (const char* text : {"3", "3,", "3,5,6", "3,5,6,7", "3 5 6 7", "3,,5", "3,5 6", "3-5"}) {
        BOOST_CHECK_EXCEPTION(detail::read_pegs(text), ParseError, says("such as 2,7"));
    }
    for (const char* text : {"0-1 1-2", "0 - 1, 1–2", "0-1,1-2", "0 1\n1,2"}) {
        BOOST_CHECK((detail::read_edges(text) == std::vector<Edge>{{0, 1}, {1, 2}}));
    }
    for (const char* text : {"0-", "-", "-1-2", "0--1", "0-1-2", "0-1-2-3", "0-1 -", "0,-1"}) {
        BOOST_CHECK_EXCEPTION(detail::read_edges(text), ParseError, says("such as 0-1"));
    }
    for (const char* text : {R"("1,000","2,000")", R"("1,234";"2,345")", "1,000 2,000", "3,5\t1,024"}) {
        BOOST_CHECK_EXCEPTION(detail::read_coins(text), ParseError, says("one number or two"));
    }
    for (const char* text : {"1,234 2,345", "\"1,234\"\n\"2,345\"", "001,234 002,345"}) {
        BOOST_CHECK((detail::read_coins(text) == std::vector<Coin>{{1, 234}, {2, 345}}));
    }
    BOOST_CHECK_EXCEPTION(detail::read_coins("#N/A,5\n6,6"), ParseError, says("spreadsheet"));
    BOOST_CHECK_EXCEPTION(detail::read_edges("0-18446744073709551616"), ParseError, says("2^64 - 1"));
}

BOOST_AUTO_TEST_CASE(boards) {
    const auto all = detail::read_boards("\n#..\n . . #\n\n…\n4x5 2 × 3\n");
    BOOST_REQUIRE_EQUAL(all.size(), 4U);
    BOOST_CHECK(all[0].rows() == 2 && all[0].columns() == 3 && all[0].is_free(0, 2) && !all[0].is_free(1, 2));
    BOOST_CHECK(all[1].rows() == 1 && all[1].columns() == 3 && all[1].is_empty());
    BOOST_CHECK(all[2].rows() == 4 && all[2].columns() == 5 && all[3].columns() == 3);
    BOOST_CHECK_EXCEPTION(Board::parse("...\n.."), ParseError, says("ragged"));
    BOOST_CHECK_EXCEPTION(Board::parse(".o."), ParseError, says("not a cell"));
    BOOST_CHECK_EXCEPTION(Board::parse("4x-5"), ParseError, says("negative"));
    BOOST_CHECK_EXCEPTION(Board::parse("2x2 2x2"), ParseError, says("one board"));
    for (const char* text : {"4", "4x", "4 5", "4,5", "4x5x6"}) {
        BOOST_CHECK_EXCEPTION(Board::parse(text), ParseError, says("such as 4x5"));
    }
}

BOOST_AUTO_TEST_CASE(any_text_is_read_or_refused_at_a_place_in_it) {
    const std::string_view scraps[] = {"0", "1", "234", ",", ";", "-", "–", "x", " ", "\n", ".", "#", "(", "\xE2", "*"};
    auto generator = test::seeded_generator();
    for (int round = 0; round < 3000; ++round) {
        std::string text;
        for (auto n = generator() % 8; n > 0; --n) text += scraps[generator() % std::size(scraps)];
        const auto attempt = [&](auto read) {
            try {
                read(text);
            } catch (const ParseError& error) {
                BOOST_REQUIRE(error.offset() < text.size() && error.place()->length <= text.size() - error.offset());
            }
        };
        attempt(detail::read_heaps);
        attempt(detail::read_coins);
        attempt(detail::read_edges);
        attempt(detail::read_boards);
    }
}

BOOST_AUTO_TEST_SUITE_END()
