#pragma once

#include <nimbers/core/job.hpp>
#include <nimbers/tables/table.hpp>

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

namespace nimbers {

/// An entry of a saved table that differs from the one computed. An empty or undefined entry has no value.
struct WrongEntry {
    std::size_t line = 0;
    Integer x;
    Integer y; ///< 0 for a table in x alone.
    std::optional<Integer> found;
    std::optional<Integer> expected;
};

/// How the entries of a saved table are arranged.
enum class TableLayout {
    grid,          ///< A row to a line.
    wrapped,       ///< A grid whose rows run on over several lines.
    list,          ///< Values alone, any number to a line, along x or row after row.
    long_form,     ///< Lines of x, y and the value, or of x and the value.
    antidiagonals, ///< As in the OEIS, with the indices of a b-file or without.
    triangle,      ///< Rows of one entry, two, three and so on.
    sbox,          ///< A grid for a table in x alone, where x is the row's header plus the column's.
};

struct TableCheckOptions {
    /// Whether rows and columns have headers. By default they do if the corner is missing or is not a number.
    std::optional<bool> labels{};
    /// Where a table without headers, or the antidiagonals of a b-file, start.
    Integer first_row = 0;
    Integer first_column = 0;
    /// The index of the first antidiagonal in a b-file. By default the file's first index, or 0 if that fits better.
    std::optional<Integer> offset{};
    /// Whether digits are hexadecimal even without 0x. By default they are if most rows need it.
    bool hexadecimal = false;

    /// Told what the file was taken to be, before any entry is compared.
    std::function<void(std::string_view layout)> on_layout{};
    /// Told of each wrong entry, in the order of the file.
    std::function<void(const WrongEntry&)> on_wrong{};

    /// By default the file's structure shows it.
    std::optional<TableLayout> layout{};
    /// If just one is set, only the rows have headers, or only the columns. Either overrides `labels`.
    bool row_labels = false;
    bool column_labels = false;
    /// The entries in a row, if the layout is given as `wrapped`, or as `list` for a table in x and y.
    std::optional<std::size_t> width{};
    /// Whether to throw ParseError, and list nothing, if most entries differ and no header or option settles the
    /// layout.
    bool refuse_doubtful = false;
};

struct TableCheck {
    std::string layout; ///< What the file was taken to be, in words.
    std::uint64_t compared = 0;
    std::uint64_t wrong = 0;
    std::uint64_t lines_of_text = 0;   ///< Titles and notes that were passed over, other than comments.
    std::uint64_t index_breaks = 0;    ///< Lines of a b-file whose index is not one more than the index above.
    std::size_t first_index_break = 0; ///< The first such line, or 0.
};

/// Reads a saved table or b-file, in any format that write_table gives or as people keep them, and compares each entry
/// with `table`. It streams. Throws ParseError, naming the line, if the file is no table, is ambiguous or holds no
/// number, DomainError if it has a row or column that `table` does not, and LimitExceeded past limits::table_bits.
TableCheck check_table(std::istream& stream, const Table& table, const TableCheckOptions& options = {},
                       const Job& job = {});

} // namespace nimbers
