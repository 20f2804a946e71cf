#pragma once

#include "tables/read/arrays.hpp"

namespace nimbers::detail {

/// The length that most rows have; of several, the first row's.
std::size_t usual_length(std::span<const std::size_t> lengths);

/// The rows of a saved table, past its title, comments, rules and notes. The first are read ahead as a sample.
class RowSource {
public:
    RowSource(LineReader& lines, bool hexadecimal);

    /// The next row after the sample, valid until the next call; null at the end.
    const TextRow* next();

    std::optional<ArrayTokens> array; ///< If the file is an array literal, or a JSON object, which has no sample.
    Dialect dialect;
    std::vector<TextRow> sample;
    bool sample_is_all = false;
    TextRow title; ///< The last line of text above the rows, which may name their columns.
    std::uint64_t lines_of_text = 0;

private:
    bool read_line();
    bool read_row();
    void sift_sample();
    /// Whether a line is a row. Throws ParseError at one that follows a line of text which follows a row.
    bool sift(TextRow& row);
    bool has_lost_number(std::size_t line) const;
    bool is_prose(std::string_view text) const;
    bool is_shaped_like_a_row(std::string_view text) const;

    LineReader* lines_;
    LineParts parts_{"#"};
    std::string joined_; ///< Lines that one quoted cell runs over.
    TextRow row_;
    bool may_open_array_ = true;
    TextRow flat_array_; ///< The table, if no row follows it.

    Cells cells_;
    std::size_t width_ = 0; ///< The cells in most rows.
    std::size_t blanks_ = 0;
    bool started_ = false;
    bool saw_bars_ = false;
    bool title_is_row_ = false;
    std::optional<TextRow> closing_text_; ///< The first line of text after a row.
};

} // namespace nimbers::detail
