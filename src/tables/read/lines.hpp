#pragma once

// From a line of a saved table to its cells.

#include "tables/read/cells.hpp"

#include <vector>

namespace nimbers::detail {

/// Views of the line, with whatever quotes or markup they carry.
using Cells = std::vector<std::string_view>;

/// Past this a row's cells would take more memory than its text by far.
inline constexpr std::size_t most_row_entries = std::size_t{1} << 20;

/// A line of a saved table that holds numbers, or a row of an array.
struct TextRow {
    std::size_t line = 0;
    std::string text{};
    std::size_t blanks_above = 0;          ///< They may be rows whose entries are all undefined.
    bool may_be_rule = false;              ///< Only dashes, dots or ###, so the layout decides whether it is a row.
    std::vector<std::size_t> cell_lines{}; ///< If it runs over several.

    std::size_t line_of(std::size_t cell) const { return cell < cell_lines.size() ? cell_lines[cell] : line; }
};

/// The parts of a line that may hold cells. A blank line has an empty one; a comment, a rule or LaTeX's frame has none;
/// and only LaTeX can have several.
class LineParts {
public:
    explicit LineParts(std::string_view line);

    std::optional<std::string_view> next();

private:
    std::optional<std::string_view> next_latex_row();

    std::optional<std::string_view> rest_;
    bool latex_ = false;
};

/// Leaves out the first `margin` cells, and throws ParseError unless those are empty.
void split_cells(std::string_view line, char separator, Cells& cells, std::size_t margin = 0);
/// Where each of a line's cells ends, in characters from its start.
std::vector<std::size_t> cell_ends(std::string_view line, std::span<const std::string_view> cells);

bool is_comment(std::string_view text);
/// Whether a text starts with # and a capital or a separator: a comment, unless it is shaped like a row.
bool may_be_comment(std::string_view text);
/// Whether a line has no word, and a digit before any letter.
bool starts_with_numbers(std::string_view line);
/// Whether a line of CSV stops inside a cell in quotes, which then runs on.
bool ends_in_quoted_cell(std::string_view line);

/// The dialect in which most of these lines are rows of numbers.
Dialect guess_dialect(std::span<const std::string_view> lines, bool hexadecimal);
/// "commas", "spaces" and so on.
std::string name_of_separator(char separator);

} // namespace nimbers::detail
