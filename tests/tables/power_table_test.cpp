// pow2 is computed from its structure and its digits are kept, so it is compared with general products and with GMP.

#include <nimbers/core/threads.hpp>
#include <nimbers/field.hpp>
#include <nimbers/nimber.hpp>

#include "support/random.hpp"
#include "tables/saved.hpp"

#include <boost/test/unit_test.hpp>

using namespace nimbers;
using namespace nimbers::test;

namespace {

Integer general_product(std::uint64_t i, std::uint64_t j) {
    return (Nimber{Integer{1} << i} * Nimber{Integer{1} << j}).value();
}

struct PowerWindow {
    std::uint64_t row;
    std::uint64_t column;
    std::uint64_t height;
    std::uint64_t width;

    TableWindow window() const { return {{row, row + height - 1}, {column, column + width - 1}}; }

    std::string csv(Notation notation) const {
        std::string text;
        for (std::uint64_t i = row; i < row + height; ++i) {
            for (std::uint64_t j = column; j < column + width; ++j) {
                (text += format_label(general_product(i, j), notation)) += j + 1 < column + width ? ',' : '\n';
            }
        }
        return text;
    }
};

} // namespace

BOOST_AUTO_TEST_SUITE(power_tables)

BOOST_AUTO_TEST_CASE(an_entry_is_the_general_product) {
    auto random = seeded_generator();
    const Table table{"pow2"};
    for (unsigned bits = 1; bits <= 16; ++bits) {
        const std::uint64_t last = (std::uint64_t{1} << bits) - 1;
        BOOST_TEST((table.at(last, last) == general_product(last, last)));
        BOOST_TEST((table.at(last, last + 1) == general_product(last, last + 1)));
        for (int round = 0; round < 8; ++round) {
            const std::uint64_t i = random() & last;
            const std::uint64_t j = random() & last;
            BOOST_TEST((table.at(i, j) == general_product(i, j)), "at " << i << ", " << j);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_window_holds_the_general_products) {
    auto random = seeded_generator();
    std::vector<PowerWindow> windows{{0, 0, 130, 130}, {1021, 4093, 6, 6}, {0, 500, 1, 200}, {500, 3, 200, 1}};
    while (windows.size() < 20)
        windows.push_back({random() % 1100, random() % 1100, 1 + random() % 40, 1 + random() % 40});
    for (const PowerWindow& one : windows) {
        for (const Notation notation : {Notation::decimal, Notation::hexadecimal}) {
            set_thread_count(1 + random() % 3);
            const std::string text = written(Table{"pow2"}, one.window(), {TableFormat::csv, false, notation});
            BOOST_TEST((text == one.csv(notation)),
                       one.height << " by " << one.width << " at " << one.row << ", " << one.column);
        }
    }
    set_thread_count(0);
}

// Room is kept for the longest entry of the level, so here only a few dozen texts fit and the last row displaces some.
BOOST_AUTO_TEST_CASE(a_text_that_was_displaced_is_made_again) {
    // A Fermat 2-power times a smaller number is their ordinary product.
    constexpr std::uint64_t fermat = 1 << 20;
    std::string expected;
    for (std::uint64_t i = 0; i < 9; ++i) {
        for (std::uint64_t j = 0; j < 9; ++j) {
            expected += format_label(general_product(i, j), Notation::hexadecimal).append(fermat / 4, '0');
            expected += j < 8 ? ',' : '\n';
        }
    }
    const TableStyle style{TableFormat::csv, false, Notation::hexadecimal};
    BOOST_TEST((written(Table{"pow2"}, {{0, 8}, {fermat, fermat + 8}}, style) == expected));
}

BOOST_AUTO_TEST_CASE(every_format_is_that_of_the_expression) {
    const TableWindow window{{60, 70}, {120, 135}};
    for (const TableFormat format :
         {TableFormat::text, TableFormat::markdown, TableFormat::tabular, TableFormat::bfile}) {
        const TableStyle style{format, false};
        BOOST_TEST(written(Table{"pow2"}, window, style) == written(Table{"[2^x] * [2^y]"}, window, style));
    }
    BOOST_TEST((draw_table(Table{"pow2"}, window).pixels ==
                draw_table(Table{"[2^x] * [2^y]"}, window, {.logarithmic = true}).pixels));
}

BOOST_AUTO_TEST_CASE(digits_are_right_on_both_sides_of_each_length) {
    for (const int base : {10, 16}) {
        const Notation notation = base == 10 ? Notation::decimal : Notation::hexadecimal;
        for (Integer power = base; power < Integer{1} << 200; power *= base) {
            const std::string below = format_label(power - 1, notation);
            const std::string at = format_label(power, notation);
            const TableStyle style{TableFormat::text, false, notation};
            BOOST_TEST(written(Table{"x"}, {{power - 1, power - 1}}, style) == below + '\n');
            BOOST_TEST(written(Table{"x"}, {{power - 1, power}}, style) == (' ' + below + '\n').append(at) + '\n');
        }
        std::string multiples;
        for (std::uint64_t n = 0; n < 10'000; ++n) (multiples += format_label(n * 100'010'001, notation)) += '\n';
        BOOST_TEST((written(Table{"[x * 100010001]"}, {{0, 9999}}, {TableFormat::csv, false, notation}) == multiples));
    }
}

BOOST_AUTO_TEST_SUITE_END()
