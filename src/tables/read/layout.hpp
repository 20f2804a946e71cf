#pragma once

#include <nimbers/tables/check.hpp>

#include "tables/compute/computer.hpp"
#include "tables/read/rows.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace nimbers::detail {

/// One way to take the rows of a file: which cell is which entry.
struct Layout {
    enum class Shape : std::uint8_t {
        labelled,      ///< A header, then rows that each start with their own.
        bare,          ///< Entries alone.
        antidiagonals, ///< The b-file of a table with columns.
        pairs,         ///< x and its value.
        list,          ///< Values in x alone, any number to a line.
    };
    enum class Lines : std::uint8_t {
        plain,   ///< One line is one row.
        aligned, ///< The same, but with empty entries that only the alignment shows.
        wrapped, ///< A row runs on over several lines.
    };

    Shape shape;
    Lines lines = Lines::plain;
    std::size_t width = 0;  ///< Entries in a row.
    bool has_corner = true; ///< Whether the header has a cell above those of the rows.
    std::size_t margin = 0; ///< Empty cells at the start of every line.
    std::size_t pitch = 0;  ///< Characters to a column, where a bare table is aligned.
    Integer offset = 0;     ///< The index of the first antidiagonal.
};

/// What every layout of one file is read with.
struct ReadingContext {
    const TableDefinition& table;
    const TableCheckOptions& options;
    const Dialect& dialect;
};

/// A cell of a file, and the entry that it stands for.
struct FoundEntry {
    const Integer& x;
    const Integer& y;
    std::string_view cell;
    std::size_t line;
    std::size_t position; ///< In its row.
};

/// Where each of a line's cells ends, in characters from its start.
std::vector<std::size_t> cell_ends(std::string_view line, std::span<const std::string_view> cells);

/// The row or column that a header stands for. Throws ParseError or DomainError.
Integer index_of_header(const TableDefinition& table, Axis axis, const Integer& header);

/// Turns rows into entries. Throws, naming the line, at a row that does not fit the layout.
class LayoutReader {
public:
    using Sink = std::function<void(const FoundEntry&)>;

    LayoutReader(const ReadingContext& context, Layout layout, Sink sink);

    void read(const TextRow& row);
    /// Throws if the file stops within a row.
    void finish() const;

    std::uint64_t rows_read() const noexcept { return rows_read_; }
    /// The lines of a b-file whose index does not follow the one above: how many, and the first.
    std::uint64_t index_breaks() const noexcept { return index_breaks_; }
    std::size_t first_index_break() const noexcept { return first_index_break_; }

private:
    bool is_rule(const TextRow& row) const;
    bool gather_wrapped(const TextRow& row);
    void align(const TextRow& row);
    std::size_t cells_expected() const noexcept;
    void fit_to_width();
    [[noreturn]] void reject_length(const std::string& message) const;

    void read_cells(const TextRow& row);
    void read_header(const TextRow& row);
    Integer read_index(std::string_view cell, Axis axis) const;
    void read_labelled_row(const TextRow& row);
    void read_bare_row(std::span<const std::string_view> cells, std::size_t blanks_above);
    void read_pair();
    void follow_index(const Integer& index);
    void skip_undefined_rows(std::size_t most);
    void emit(std::span<const std::string_view> cells);

    ReadingContext context_;
    Layout layout_;
    Sink sink_;
    EntryComputer computer_;

    Cells cells_;
    std::size_t line_ = 0;
    std::uint64_t rows_read_ = 0;
    Integer x_;
    std::vector<Integer> ys_;

    Integer last_index_;
    std::uint64_t index_breaks_ = 0;
    std::size_t first_index_break_ = 0;

    std::string corner_;
    std::size_t corner_cells_ = 0;
    bool exponent_headers_ = false;
    std::vector<std::size_t> column_ends_; ///< In characters, in the header of an aligned table.

    std::vector<std::string> pending_; ///< The cells so far of a wrapped row.
    std::vector<std::size_t> pending_lines_;
};

/// The layout that the sample has; where it could have several, the one in which its first entries agree with the
/// table. If none fits, the one that gets furthest, so that reading it names the fault.
Layout choose_layout(const ReadingContext& context, const RowSource& source);

/// In words, for the user.
std::string describe_start(const TableDefinition& table, const TableCheckOptions& options);
std::string describe_layout(const ReadingContext& context, const Layout& layout);

} // namespace nimbers::detail
