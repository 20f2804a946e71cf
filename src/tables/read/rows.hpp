#pragma once

#include "input/line_reader.hpp"
#include "tables/read/lines.hpp"

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace nimbers::detail {

/// A line of a saved table that holds numbers.
struct TextRow {
    std::size_t line = 0;
    std::string_view text;
    /// Blank lines directly above it, which may be rows whose entries are all undefined.
    std::size_t blanks_above = 0;
    /// It is only dashes, dots or ###, so the layout decides whether it is a row or a ruled line.
    bool may_be_rule = false;
};

/// The rows of a table in text, past its title, comments, rules and notes. The first are read ahead as a sample.
class RowSource {
public:
    /// `first_line` is the line that `lines` returned last, and `blanks` counts the blank lines above it.
    RowSource(LineReader& lines, std::string_view first_line, std::size_t blanks, bool hexadecimal);

    const Dialect& dialect() const noexcept { return dialect_; }
    std::span<const TextRow> sample() const noexcept { return sample_; }
    bool sample_is_all() const noexcept { return sample_is_all_; }
    std::uint64_t lines_of_text() const noexcept { return lines_of_text_; }

    /// The next row after the sample, valid until the next call.
    std::optional<TextRow> next();

private:
    std::optional<std::string_view> next_part();
    /// Throws ParseError at a row that follows a line of text which follows a row.
    std::optional<TextRow> sift(std::size_t line, std::string_view text);
    void reject_lost_numbers(std::size_t line) const;
    bool is_prose(std::string_view text) const;

    LineReader* lines_;
    LineParts parts_; ///< Of the line that `lines_` returned last.
    Dialect dialect_;
    std::deque<std::string> kept_; ///< What the sample's views are of.
    std::vector<TextRow> sample_;
    bool sample_is_all_ = false;

    Cells cells_;
    bool started_ = false;
    std::size_t blanks_;
    std::uint64_t lines_of_text_ = 0;
    std::optional<std::pair<std::size_t, std::string>> closing_text_; ///< The first line of text after a row.
};

} // namespace nimbers::detail
