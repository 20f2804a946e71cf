#pragma once

#include "tables/compute/sweep.hpp"
#include "tables/output.hpp"

#include <string>
#include <string_view>
#include <vector>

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
    /// What heads each column in x alone, as the format spells it. Empty for a table in x and y.
    std::vector<std::string> headings{};
    /// Numbers are padded on the left to these widths. Tables side by side may have one each.
    std::size_t header_width = 0;
    std::vector<std::size_t> entry_widths{0};
    /// What comes between rows after every so many.
    std::string_view page_break{};
    std::uint64_t rows_to_a_page = UINT64_MAX;

    std::size_t entry_width(std::uint64_t column) const { return entry_widths[entry_widths.size() > 1 ? column : 0]; }
    /// Of all the columns of entries together.
    std::uint64_t total_entry_width() const;

    /// Sets the headings: "value" for one table in x alone, and for several their expressions, through `spell`.
    void set_headings(std::string (*spell)(std::string_view));
    /// Sets the widths so that everything lines up under a corner of this many characters.
    void align(std::size_t corner_width);

    /// The headers of a range, with separators between them; in a long range, now and then `line_break` instead.
    void write_headers(const TableRange& range, std::string_view line_break = {}) const;
    /// The row above the entries.
    void write_top(std::string_view corner) const;
    void write_rows() const;
    void write_repeatedly(std::string_view text, std::uint64_t count) const;
};

} // namespace nimbers::detail
