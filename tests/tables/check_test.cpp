#include <nimbers/expression.hpp>

#include "support/errors.hpp"
#include "support/random.hpp"
#include "tables/saved.hpp"

using namespace nimbers;
using namespace nimbers::test;

namespace {

constexpr TableFormat text_formats[] = {TableFormat::text,     TableFormat::csv,   TableFormat::json,
                                        TableFormat::markdown, TableFormat::latex, TableFormat::bfile};

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

} // namespace

BOOST_AUTO_TEST_SUITE(checking)

BOOST_AUTO_TEST_CASE(what_is_written_reads_back) {
    const std::pair<std::string_view, std::string_view> kinds[] = {
        {"add", "nim"},        {"mul", "nim"},         {"pow", "nim"},         {"pow2", "nim"}, {"tersum", "ter"},
        {"x/y", "nim"},        {"y/x", "nim"},         {"1/(x+y)", "nim"},     {"1/x", "nim"},  {"x*x", "on5"},
        {"sqrt(x)", "GF(81)"}, {"log(x,y)", "GF(16)"}, {"sqrt(x*y)", "GF(81)"}};
    const TableWindow windows[] = {square_window(0, 15), {{2, 5}, {1, 2}}, {{0, 6}, {3, 3}}, {{5, 5}, {0, 6}}};
    for (const auto& [kind, field] : kinds) {
        const Table table{kind, parse_field(field)};
        for (const TableWindow& window : windows) {
            for (const TableFormat format : text_formats) {
                for (const int variant : {0, 1, 2}) {
                    const TableStyle style{format, variant != 1,
                                           variant == 2 ? Notation::hexadecimal : Notation::decimal};
                    std::string text;
                    try {
                        text = written(table, window, style);
                    } catch (const DomainError&) {
                        BOOST_TEST((format == TableFormat::bfile));
                        continue;
                    }
                    const std::string entries = written(table, window, {TableFormat::csv, false});
                    if (entries.find_first_of("0123456789") == std::string::npos) continue;
                    BOOST_TEST_CONTEXT(kind << '\n' << text) {
                        Checked result;
                        const TableCheckOptions options{.first_row = window.rows.first,
                                                        .first_column = window.columns.first};
                        BOOST_CHECK_NO_THROW(result = checked(table, text, options));
                        BOOST_TEST(result.mistakes == "", result.layout << ": " << result.mistakes);
                    }
                }
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(any_changed_entry_is_found_in_every_format) {
    auto generator = seeded_generator();
    const Table products{"mul"};
    for (const TableFormat format : text_formats) {
        for (const bool labels : {true, false}) {
            const int x = static_cast<int>(generator() % 8);
            const int y = static_cast<int>(generator() % 8);
            // This power of zero is 1 at one place and otherwise 0.
            const std::string slip = "0^[(x-" + std::to_string(x) + ")^2 + (y-" + std::to_string(y) + ")^2]";
            const std::string text = written(Table{"x*y + " + slip}, square_window(0, 15), {format, labels});
            const Checked result = checked(products, text);
            const Integer right = *products.at(x, y);
            BOOST_TEST(result.compared == (format == TableFormat::bfile ? 136U : 256U));
            BOOST_TEST(result.mistakes.substr(result.mistakes.find(':') + 1) ==
                       std::to_string(x) + ',' + std::to_string(y) + '=' + format_label(right ^ 1) + '/' +
                           format_label(right) + ' ');
        }
    }
}

BOOST_AUTO_TEST_CASE(tables_as_people_keep_them) {
    const std::string plain = "*,1,2,4\n2,2,3,8\n3,3,1,12\n";
    const std::string files[] = {
        replaced(plain, ",", ";"),
        replaced(plain, ",", "\t"),
        replaced(plain, ",", "   "),
        replaced(plain, ",", "\u00A0"),
        replaced(plain, ",", " , "),
        replaced(plain, "\n", ",,\r\n"),
        replaced(plain, "\n", "\r"),
        replaced(plain, "\n", " # a note\n\n% another\n"),
        replaced(plain, "*", ""),
        replaced(plain, "*,", ""),
        replaced(plain, "*", "⊗"),
        "\uFEFFsep=,\nTable 1\nProducts of 2 and 3, by 1 to 4\n,,,\n" + plain + "\nChecked twice in 2006\n",
        ",,*,1,2,4\n,,2,2,3,8\n,,3,3,1,12\n",
        "\"\",\"1\",\"2\",\"4\"\n\"2\",\"2\",\"3\",\"8\"\n\"3\",=\"3\",'1,\"12\"",
        "   1 2  4\n2: 2 3  8\n3: 3 1 12\n",
        "x \\ y | 1 2 4\n======+======\n2 | 2 3 8\n3 | 3 1 12\n",
        "December 12 2006\n* 1 2 4\n2 2 3 8\n3 3 1 12\n",
        "> * 1 2 4\n> 2 2 3 8\n> 3 3 1 12\n",
        "┌───┬────────┐\n│ × │ 1 2  4 │\n├───┼────────┤\n│ 2 │ 2 3  8 │\n│ 3 │ 3 1 12 │\n└───┴────────┘\n",
        "| | **1** | **2** | **4** |\n|-|:-:|:-:|:-:|\n| **2** | 2 | 3 | 8 |\n| **3** | 3 | 1 | `12` |\n",
        ("\\begin{array}{c|ccc}\n\\otimes & 1 & 2 & 4 \\\\ \\hline\n\\textbf{2} & $2$ & 3 & 8 "
         "\\\\\n3&3&1&12\n\\end{array}"),
        "* * *2 *4\n*2 *2 *3 *8\n⁎3 ∗3 * *12\n",
        "*,1.0,2.0,4.0\n2,2.00,3,+8\n3,003,1,12.0\n",
        "* 1 2\n2 2 3\n3 3 1\n\n* 4\n2 8\n3 12\n",
        "*,1,2,4\n２,2,3.0e+00,8E0\n3,３,1,12\n",
        "// Products\n```json\n{\"rows\": [2, 3], \"columns\": [1, 2, 4],\n\"values\": [[2, 3, 8], [3, 1, 12]]}\n```\n",
        "* 4 1 2\n2 8 2 3\n3 12 3 1\n",
        R"({"values": [[2, 3, 8], [3, 1, 12]], "note": {"a": [1]}, "columns": [1, 2, 4], "rows": ["2", "3"]})",
    };
    for (const std::string& file : files) expect_match(Table{"mul"}, file, 6, "12", "13");

    std::string utf16 = "\xFF\xFE";
    for (const char c : plain) utf16 += {c, '\0'};
    BOOST_TEST(checked(Table{"mul"}, utf16).layout.ends_with("UTF-16"));
    expect_match(Table{"mul"}, "[[0, 0, 0],\n [0, 1, 2],\n [0, 2, 3]]", 9, "3", "4");
    expect_match(Table{"mul"}, "[0 0 0]\n[0 1 2]\n[0 2 3]\n", 9, "3", "4");
}

BOOST_AUTO_TEST_CASE(hexadecimal_needs_no_prefix_where_it_shows) {
    const std::string text = written(Table{"mul"}, square_window(0, 19), {.notation = Notation::hexadecimal});
    expect_match(Table{"mul"}, replaced(text, "0x", ""), 400, " b ", " a ");
    expect_match(Table{"add"}, "+ 10 11\n1 11 10\n", 2, "10", "12", {.hexadecimal = true});
}

BOOST_AUTO_TEST_CASE(thousands_separators) {
    const std::string text = "*;1;65_536\n1_024;1_024;67_108_864\n";
    for (const std::string_view mark : {",", ".", " ", "'", "\u202F", "\u00A0"}) {
        expect_match(Table{"pow2"}, replaced(text, "_", mark), 2, "864", "865");
    }
    expect_match(Table{"pow2"}, replaced(replaced(text, "_", ","), ";", " "), 2, "864", "865");
    expect_match(Table{"pow2"}, "*,1,\"65,536\"\n2,2,\"131,072\"\n", 2, "072", "073");
    expect_match(Table{"add"}, "+;0;1\n1.000;1.000;1.001\n", 2, "001", "002");
    BOOST_CHECK_EXCEPTION(checked(Table{"add"}, "+;0;1\n2;2.000;3.000\n"), ParseError, says("three decimals"));
    BOOST_CHECK_EXCEPTION(checked(Table{"pow2"}, "*,1,2\n2,2,3\n512,512,768\n1024,1,024,2,048\n"), ParseError,
                          says("thousands"));
}

BOOST_AUTO_TEST_CASE(wrapped_rows) {
    for (const std::string_view kind : {"mul", "pow2", "add"}) {
        for (const bool labels : {true, false}) {
            const std::string text = written(Table{kind}, square_window(0, 15), {.labels = labels});
            const std::string listed =
                replaced(written(Table{kind}, square_window(0, 15), {TableFormat::csv, labels}), ",", ", ");
            for (const std::size_t columns : {23, 30, 40}) {
                for (const std::string& file : {wrapped(text, columns), wrapped(listed, columns)}) {
                    BOOST_TEST_CONTEXT(file) {
                        const Checked result = checked(Table{kind}, file);
                        BOOST_TEST(result.compared == 256U);
                        BOOST_TEST(result.mistakes == "");
                    }
                }
            }
        }
    }
    BOOST_TEST(checked(Table{"mul"}, "0 0 0\n0\n0 1\n2 3\n0 2 3\n7\n0 3 1 2\n").mistakes == "6:2,3=7/1 ");
}

BOOST_AUTO_TEST_CASE(headers_of_powers_of_two) {
    for (const std::string header : {"1 2 4", "0 1 2", "2^0 2^1 2^{2}"}) {
        const std::string row = header.starts_with('0') ? "2" : header.starts_with('1') ? "4" : "2^2";
        expect_match(Table{"pow2"}, replaced("* H\n" + row + " 4 8 6\n", "H", header), 3, "6", "7");
    }
    BOOST_CHECK_EXCEPTION(checked(Table{"pow2"}, "* 1 2 5\n1 1 2 4\n"), ParseError, says("5 is not a power of two"));
}

BOOST_AUTO_TEST_CASE(options_say_how_a_table_is_laid_out) {
    expect_match(Table{"mul"}, "0 2 3 4\n2 3 1 8\n", 3, "8", "9", {.labels = true});
    expect_match(Table{"mul"}, "1 8 10\n2 12 15\n", 6, "15", "9", {.first_row = 2, .first_column = 3});
    BOOST_TEST(checked(Table{"add"}, ",1,2\n1,0,3\n", {.labels = false}).mistakes == "1:0,0=-/0 ");
}

BOOST_AUTO_TEST_CASE(bfiles_and_lists) {
    expect_match(Table{"pow"}, "1 1\n2 1\n3 0\n4 1\n5 1\n6 0\n7 1\n8 2\n", 8, "2", "3");
    expect_match(Table{"pow"}, "6 1\n7 2\n8 1\n9 0\n10 1\n11 3\n", 6, "3", "2");
    expect_match(Table{"mul"}, "1 1\n2 2\n3 2\n4 3\n5 3\n6 3\n", 6, "3", "2", {.first_row = 1, .first_column = 1});
    expect_match(Table{"1/x"}, "1, 3, 2, 15,\n12, 9\n", 6, "9", "8", {.first_row = 1});
    BOOST_TEST(checked(Table{"pow"}, "1 1\n2 1\n3 0\n", {.offset = 0}).wrong == 2U);
    BOOST_TEST(checked(Table{"1/x"}, "0 0\n1 1\n2\n").mistakes == "1:0,0=0/- 3:2,0=-/3 ");
}

BOOST_AUTO_TEST_CASE(a_long_file_is_compared_to_its_end) {
    std::string text = written(Table{"mul"}, {{0, 1999}, {0, 199}}, {TableFormat::csv});
    text.insert(text.size() - 1, "0");
    const Checked result = checked(Table{"mul"}, text);
    BOOST_TEST(result.compared == 400000U);
    BOOST_TEST(result.wrong == 1U);
    BOOST_TEST(result.mistakes.starts_with("2001:1999,199="));
}

BOOST_AUTO_TEST_CASE(latex_of_several_pages_reads_back) {
    for (const bool labels : {true, false}) {
        const std::string text = written(Table{"mul"}, {{0, 2999}, {0, 2}}, {TableFormat::latex, labels});
        BOOST_TEST(text.find("\\begin{tabular}") != text.rfind("\\begin{tabular}"));
        const Checked result = checked(Table{"mul"}, text);
        BOOST_TEST(result.compared == 9000U);
        BOOST_TEST(result.mistakes == "");
    }
}

BOOST_AUTO_TEST_CASE(faults_name_their_line_and_cause) {
    const std::pair<std::string, std::string_view> faults[] = {
        {"", "no entries to compare"},
        {"# nothing\nA title\n", "no entries to compare"},
        {"*,0,1,2\n", "no entries to compare"},
        {"0,0,0\n0,1\n0,2,3\n0,3,1\n", "line 2: this row has 2 cells where 3"},
        {"0,0,0\n0,1,2\n0,2,3\n0,3\n", "line 4: this row has 2 cells where 3"},
        {"0,0,0\n0,1,2,3\n0,2,3\n", "line 2: this row has 4 cells where 3"},
        {"0,O,0\n0,1,2\n", "line 1: 'O' is not a number"},
        {"0,0,0\n0,1,-2\n", "line 2: '-2' is not a label"},
        {"0,0,0\n0,1,2.5\n", "whole numbers"},
        {"0;0;0\n0;1;1,37439E+11\n", "rounded to scientific notation"},
        {"0,0,0\n0,1,1E+03\n", "rounded to scientific notation"},
        {"0,0,0\n#REF!,1,2\n", "line 2: '#REF!' is not a number"},
        {"0,0,0\nand so on\n0,2,3\n", "line 2: 'and so on' is inside the table"},
        {"0 0\n1 0\n2 0\n3 0 7\n4 1\n", "line 4: this line has 3 cells"},
        {R"({"version": 2, "values": [[0]]})", "up to version 1"},
        {"{\"values\": [[0, 0],\n[0, 1]", "line 2: the JSON needs"},
        {R"({"rows": [0, 1], "columns": [0], "values": [[0]]})", "2 \"rows\" but values for 1"},
        {R"({"values": [[0, 0], [0]]})", "1 entry where the first has 2"},
    };
    for (const auto& fault : faults) {
        BOOST_TEST_CONTEXT(fault.first) {
            BOOST_CHECK_EXCEPTION(checked(Table{"mul"}, fault.first), ParseError, says(fault.second));
        }
    }
    BOOST_CHECK_EXCEPTION(checked(Table{"mul", parse_field("GF(4)")}, "*,1,2\n3,3,1\n4,4,8\n"), DomainError,
                          says("line 3: row 4 is not in GF(4)"));
}

BOOST_AUTO_TEST_CASE(damage_gives_a_verdict_or_an_error) {
    auto generator = seeded_generator();
    constexpr std::string_view debris = "0123456789 ,;|&\"\n\t*#[]{}\\.-x";
    for (int round = 0; round < 600; ++round) {
        const Table table{round % 5 == 0 ? "1/x" : "x/y", parse_field("GF(256)")};
        std::string text = written(table, square_window(1, 4), {text_formats[round % 6], round % 7 < 4});
        for (int i = 0; i < 3; ++i) text[generator() % text.size()] = debris[generator() % debris.size()];
        try {
            BOOST_TEST(checked(table, text).compared > 0U);
        } catch (const Error& error) {
            BOOST_TEST(error.what() != std::string_view{});
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
