// Tables side by side, the bare tabular, and the warnings.

#include <nimbers/core/threads.hpp>
#include <nimbers/field.hpp>

#include "support/errors.hpp"
#include "tables/saved.hpp"

#include <algorithm>

using namespace nimbers;
using namespace nimbers::test;

namespace {

std::string side_by_side(const std::vector<Table>& columns, const TableRange& rows, const TableStyle& style = {}) {
    std::ostringstream text;
    write_columns(text, columns, rows, style);
    return text.str();
}

/// The warnings that a table gives, one after another.
std::string warnings_of(const Table& table, const TableWindow& window, TableStyle style) {
    const std::string quietly = written(table, window, style);
    std::string warnings;
    style.on_warning = [&](std::string_view message) { warnings.append(message) += ';'; };
    BOOST_TEST((written(table, window, style) == quietly));
    return warnings;
}

} // namespace

BOOST_AUTO_TEST_SUITE(columns_and_warnings)

BOOST_AUTO_TEST_CASE(each_column_is_its_own_table) {
    const std::vector<Table> tables{Table{"1/x"}, Table{"[x^9]"}, Table{"degree(x)"}, Table{"1/(x+300)"}, Table{"x*x"}};
    for (const Integer& first : {Integer{0}, (Integer{1} << 64) - 200}) {
        std::string expected;
        for (Integer x = first; x <= first + 400; ++x) {
            expected += format_label(x);
            for (const Table& table : tables) {
                const std::optional<Integer> entry = table.at(x);
                (expected += ',') += entry ? format_label(*entry) : "";
            }
            expected += '\n';
        }
        for (const unsigned threads : {1, 3}) {
            set_thread_count(threads);
            BOOST_TEST((side_by_side(tables, {first, first + 400}, {TableFormat::csv}) ==
                        "x,1/x,[x^9],degree(x),1/(x+300),x*x\n" + expected));
        }
    }
    set_thread_count(0);
}

BOOST_AUTO_TEST_CASE(one_column_is_an_ordinary_table) {
    BOOST_TEST(side_by_side({Table{"1/x"}}, {0, 9}) == written(Table{"1/x"}, {{0, 9}}));
}

BOOST_AUTO_TEST_CASE(columns_that_do_not_go_together_are_refused) {
    const Table x{"x"};
    BOOST_CHECK_EXCEPTION(side_by_side({}, {0, 3}), DomainError, says("at least one column"));
    BOOST_CHECK_EXCEPTION(side_by_side({Table{"mul"}}, {0, 3}), DomainError, says("uses y"));
    BOOST_CHECK_EXCEPTION(side_by_side({x, Table{"x*y"}}, {0, 3}), DomainError, says("'x*y' uses y"));
    BOOST_CHECK_EXCEPTION(side_by_side({x, Table("x", Tower{3})}, {0, 3}), DomainError, says("one field"));
    BOOST_CHECK_EXCEPTION(side_by_side({x, x}, {0, 3}, {TableFormat::bfile}), DomainError, says("one sequence"));
    BOOST_CHECK_EXCEPTION(side_by_side({x, x}, {0, Integer{1} << 31}), LimitExceeded, says("2^32 entries"));
    BOOST_CHECK_EXCEPTION(side_by_side({Table("x*x", NimField{1}), Table("x", NimField{1})}, {0, 4}), DomainError,
                          says("row 4 is not in GF(4)"));
}

BOOST_AUTO_TEST_CASE(a_tabular_is_the_environment_of_the_latex_file) {
    for (const bool labels : {true, false}) {
        const std::string tabular = written(Table{"x/y"}, square_window(0, 5), {TableFormat::tabular, labels});
        const std::string file = written(Table{"x/y"}, square_window(0, 5), {TableFormat::latex, labels});
        const std::size_t begin = file.find("\\begin{tabular}");
        BOOST_TEST(tabular == file.substr(begin, file.find('%', begin) - begin) + '\n');
    }
    BOOST_TEST(warnings_of(Table{"mul"}, square_window(0, 63), {TableFormat::tabular}) == "");
    BOOST_TEST(
        warnings_of(Table{"x"}, {{0, 2000}}, {TableFormat::tabular}).starts_with("this tabular may be too large"));
}

BOOST_AUTO_TEST_CASE(a_bfile_warns_of_the_first_line_past_1000_characters) {
    // The line of index x has four characters before its x + 1 digits.
    const Table tens{"[10^x]"};
    BOOST_TEST(warnings_of(tens, {{0, 995}}, {TableFormat::bfile}) == "");
    const std::string warnings = warnings_of(tens, {{0, 1500}}, {TableFormat::bfile});
    BOOST_TEST(warnings.find("index 996 has 1001") != std::string::npos);
    BOOST_TEST(std::ranges::count(warnings, ';') == 1);
    BOOST_TEST(warnings_of(tens, {{0, 1500}}, {TableFormat::csv, true, Notation::hexadecimal}) == "");
}

BOOST_AUTO_TEST_SUITE_END()
