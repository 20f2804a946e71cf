#include <nimbers/core/label.hpp>

#include "core/text.hpp"
#include "tables/read/dialect.hpp"
#include "tables/read/layout.hpp"

namespace nimbers::detail {

std::string describe_start(const TableDefinition& table, const TableCheckOptions& options) {
    return "x = " + abbreviate(options.first_row) +
           (table.has_columns() ? ", y = " + abbreviate(options.first_column) : "");
}

std::string describe_layout(const ReadingContext& context, const Layout& layout) {
    const auto& [table, options, dialect] = context;
    const std::string start = describe_start(table, options);
    std::string words;
    switch (layout.shape) {
    case Layout::Shape::labelled: words = "a table with labels, " + counted(layout.width, "column") + " wide"; break;
    case Layout::Shape::bare:
        words = "a table without labels, " + counted(layout.width, "column") + " wide, from " + start;
        break;
    case Layout::Shape::list: words = "a list of values from " + start; break;
    case Layout::Shape::pairs:
        words = dialect.separator == ' ' ? "a b-file of x and its value" : "lines of x and its value";
        break;
    case Layout::Shape::antidiagonals:
        words = "a b-file by antidiagonals, with index " + format_label(layout.offset) + " at " + start;
        break;
    }
    words += ", separated by " + std::string{name_of_separator(dialect.separator)};
    if (layout.lines == Layout::Lines::wrapped) words += ", with wrapped rows";
    if (dialect.hexadecimal) words += ", in hexadecimal";
    return words;
}

} // namespace nimbers::detail
