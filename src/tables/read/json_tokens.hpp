#pragma once

#include "input/line_reader.hpp"

#include <string>
#include <string_view>

namespace nimbers::detail {

/// JSON a token at a time, so that a table of any size streams, in any encoding, and each entry keeps its line and
/// every digit. Throws ParseError, naming the line, at anything unexpected.
class JsonTokens {
public:
    /// `first_line` is the line that `lines` returned last.
    JsonTokens(LineReader& lines, std::string_view first_line) : lines_{&lines}, rest_{first_line} {}

    std::size_t line() const noexcept { return lines_->line_number(); }

    /// The first character of the next token, or 0 at the end of the file.
    char peek();
    bool accept(char mark);
    void expect(char mark);

    /// A string without its quotes and with its escapes as they are, or a number or other word. Valid until the next
    /// call.
    std::string_view scalar();
    void skip_value();

    /// Calls `read_item` for each item of an array, or with '{' and '}' for each member of an object.
    template <class ReadItem>
    void for_each(ReadItem read_item, char open = '[', char close = ']') {
        expect(open);
        while (!accept(close)) {
            read_item();
            if (accept(',')) continue;
            return expect(close);
        }
    }

    [[noreturn]] void fail(std::string_view expected);

private:
    LineReader* lines_;
    std::string_view rest_;
};

} // namespace nimbers::detail
