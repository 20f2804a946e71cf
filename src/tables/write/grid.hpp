#pragma once

#include "tables/compute/sweep.hpp"
#include "tables/output.hpp"

#include <string>
#include <string_view>

namespace nimbers::detail {

/// What a format puts around the numbers in a row. No mark between numbers is over four bytes long.
struct Punctuation {
    std::string_view row_start;
    std::string_view after_header;
    std::string_view separator;
    std::string_view row_end;
    std::string_view between_rows{};
    std::string_view quote{};
    std::string_view undefined{};
};

/// Writes the rows of a window in any format that has rows.
struct Grid {
    const Sweep& sweep;
    const TextSink& sink;
    Punctuation marks;
    Notation notation;
    bool labels;
    /// Numbers are padded on the left to these widths.
    std::size_t header_width = 0;
    std::size_t entry_width = 0;
    /// What comes between rows after every so many.
    std::string_view page_break{};
    std::uint64_t rows_to_a_page = UINT64_MAX;

    /// Sets the widths so that everything lines up under a corner of this many characters.
    void align(std::size_t corner_width);

    /// The headers of a range, with separators between them; in a long range, now and then `line_break` instead.
    void write_headers(const TableRange& range, std::string_view line_break = {}) const;
    /// The row above the entries. The one column of a table in x alone is headed "value".
    void write_top(std::string_view corner) const;
    void write_rows() const;
    void write_repeatedly(std::string_view text, std::uint64_t count) const;
};

} // namespace nimbers::detail
