#include "input/line_reader.hpp"

#include <nimbers/core/errors.hpp>

#include "support/errors.hpp"

#include <boost/test/unit_test.hpp>

#include <sstream>
#include <vector>

using namespace nimbers;
using namespace std::string_literals;

namespace {

std::vector<std::string> lines_of(const std::string& bytes) {
    std::istringstream stream{bytes};
    detail::LineReader reader{stream};
    std::vector<std::string> lines;
    while (const auto line = reader.next()) lines.emplace_back(*line);
    return lines;
}

std::string utf16_bytes(std::u16string_view text, bool little) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(little ? unit & 0xFF : unit >> 8);
        bytes += static_cast<char>(little ? unit >> 8 : unit & 0xFF);
    }
    return bytes;
}

} // namespace

BOOST_AUTO_TEST_SUITE(line_reader)

BOOST_AUTO_TEST_CASE(every_encoding_and_line_end_gives_the_same_lines) {
    const std::vector<std::string> expected{"2 × 3", "", "4"};
    for (const std::string& bytes :
         {"2 × 3\n\n4"s, "\uFEFF2 × 3\r\n\r\n4\r\n"s, "2 × 3\r\r4\r"s, "2 \xD7 3\r\n\r\n4\r\n\x1A"s,
          utf16_bytes(u"\uFEFF2 × 3\r\n\r\n4\r\n", true), utf16_bytes(u"\uFEFF2 × 3\n\n4", false),
          utf16_bytes(u"2 × 3\n\n4\n", true), utf16_bytes(u"2 × 3\n\n4\n", false)}) {
        BOOST_CHECK(lines_of(bytes) == expected);
    }
    BOOST_CHECK_EQUAL(lines_of(utf16_bytes(u"\uFEFF⊗𝔽", true)).front(), "⊗𝔽");
    BOOST_CHECK_EQUAL(lines_of("\x80 \x81 × caf\xE9").front(), "€ \uFFFD × café");
    BOOST_CHECK_EQUAL(lines_of("\xFF\xFE\x00\xD8"s + utf16_bytes(u"12", true)).front(), "\uFFFD12");
    const std::u16string straddling = u"\uFEFF" + std::u16string(32766, u'1') + u"𝔽";
    BOOST_CHECK(lines_of(utf16_bytes(straddling, true)).front() == std::string(32766, '1') + "𝔽");
    BOOST_CHECK(lines_of("").empty());
}

BOOST_AUTO_TEST_CASE(a_line_end_may_straddle_two_reads) {
    for (std::size_t length = 65533; length <= 65537; ++length) {
        const std::vector<std::string> expected{std::string(length, '1'), "2"};
        BOOST_CHECK(lines_of(expected[0] + "\r\n2\r\n") == expected);
    }
}

BOOST_AUTO_TEST_CASE(statements_skip_blanks_and_comments_but_count_them) {
    std::istringstream stream{"# title\n\n \t\n 1 + 2 # sum\n"};
    detail::LineReader reader{stream};
    BOOST_CHECK_EQUAL(*reader.next_statement(), " 1 + 2 ");
    BOOST_CHECK_EQUAL(reader.line_number(), 4U);
    BOOST_CHECK(!reader.next_statement());
}

BOOST_AUTO_TEST_CASE(an_error_value_of_a_spreadsheet_is_no_comment) {
    std::istringstream stream{"#TODO\n#Why?\n#SPILL!\n#NOTE THIS!\n#ИМЯ?;5\n"};
    detail::LineReader reader{stream};
    BOOST_CHECK_EQUAL(*reader.next_statement(), "#SPILL!");
    BOOST_CHECK_EQUAL(*reader.next_statement(), "#ИМЯ?;5");
}

BOOST_AUTO_TEST_CASE(other_files_are_named_for_what_they_are) {
    BOOST_CHECK_EXCEPTION(lines_of("PK\3\4abc"), Error, test::says("workbook"));
    BOOST_CHECK_EXCEPTION(lines_of("1 + 2 + 3 + 4\n5\0"s), Error, test::says("line 2 holds a zero byte"));
    BOOST_CHECK_EXCEPTION(lines_of(utf16_bytes(u"\uFEFF12", true) + "3"), Error, test::says("middle"));
}

BOOST_AUTO_TEST_SUITE_END()
