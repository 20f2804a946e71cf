#pragma once

// Array literals, in one grammar for JSON, C, Python, NumPy, PARI and Mathematica.

#include "input/line_reader.hpp"
#include "tables/read/lines.hpp"

namespace nimbers::detail {

struct ArrayOpening {
    std::string_view text; ///< From its first bracket to the end of the line.
    bool certain;          ///< It has rows or runs on, unlike "S = {1, 2}", which may be the title of a table.
};

/// The array that a line opens, past any declaration or call. A lone row in brackets is left to be read as a line.
std::optional<ArrayOpening> find_array(std::string_view line);

/// A literal a token at a time, so that a table of any size streams and each entry keeps its line and every digit.
/// Cells stand between commas or spaces, and rows in brackets of any kind or between semicolons. Throws ParseError,
/// naming the line, at anything unexpected.
class ArrayTokens {
public:
    enum class Item : std::uint8_t { cell, row_end, end };

    /// `opening` is on the line numbered `number`, and `lines` gives those after it.
    ArrayTokens(LineReader& lines, std::string_view opening, std::size_t number);

    /// The first character of the next token, or 0 at the end of the file.
    char peek();
    bool accept(char mark);
    void expect(char mark) { accept(mark) ? void() : fail(quote({&mark, 1})); }
    /// A string without its quotes and with its escapes as they are, or a word. Valid until the next call.
    std::string_view scalar();
    void skip_value();

    /// The next part of the array that starts here. A cell is then in `cell`, and depth() counts the brackets round it.
    Item next_item();
    std::size_t depth() const noexcept { return closers_.size(); }
    /// The next row, with tabs between its cells. An array without rows gives its lines.
    bool next_row(TextRow& row);
    /// Throws if more numbers follow the literal.
    void finish();

    std::size_t line;
    std::string_view cell;
    bool is_object = false; ///< A JSON object, whose opening brace has been read.
    bool is_json = true;    ///< An array that has used nothing so far that JSON lacks.
    bool has_rows = false;

private:
    bool next_line();
    void separate(bool by_comma);
    [[noreturn]] void fail(std::string_view expected);

    LineReader* lines_;
    std::string_view rest_;
    std::string closers_;
    char last_mark_ = '[';       ///< 0 after a cell or a row.
    std::optional<bool> commas_; ///< Whether cells have commas between them: all do or none.
    Item item_ = Item::row_end;  ///< The one that next_row has read but not yet used.
};

} // namespace nimbers::detail
