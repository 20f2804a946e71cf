#pragma once

#include <nimbers/tables/check.hpp>

#include "tables/compute/computer.hpp"
#include "tables/read/rows.hpp"

namespace nimbers::detail {

inline constexpr std::array table_layout_names{"grid", "wrapped", "list", "long", "antidiagonals", "triangle", "sbox"};

/// One way to take the rows of a file: which cell is which entry.
struct Layout {
    TableLayout shape;
    std::size_t width = 0;   ///< Entries in a row; in the long form, cells in a line; in a list, 0 for any number.
    bool row_labels = false; ///< For antidiagonals, the indices of a b-file.
    bool column_labels = false;
    bool has_corner = false;         ///< Whether the header has a cell above those of the rows.
    Integer offset = 0;              ///< The index of the first antidiagonal; in an S-box, the unit of the row headers.
    std::size_t margin = 0;          ///< Empty cells at the start of every line.
    std::vector<std::size_t> ends{}; ///< Where each column ends, if only the alignment shows an empty entry.
    std::array<std::size_t, 3> cells{0, 1, 1}; ///< Which cells of a line in the long form hold x, y and the value.
    bool blank_rows = false;                   ///< Whether a blank line is a row even where the table has entries.
    bool title_row = false;                    ///< Whether the word above a single column stands for its first entry.
    bool unmarked = false;                     ///< Nothing in the file sets it apart from a plainer layout.
};

/// What every layout of one file is read with.
struct ReadingContext {
    const TableDefinition& table;
    const TableCheckOptions& options;
    const RowSource& source;
    const Job& job;
};

using EntrySink = std::function<void(const Integer& x, const Integer& y, std::string_view cell, std::size_t line)>;

/// The row or column that a header stands for. Throws ParseError or DomainError.
Integer index_of_header(const TableDefinition& table, Axis axis, const Integer& header);

/// Whether a wrapped row that has `held` of its `width` cells is nearer to that without a line of `more`.
constexpr bool wraps_before(std::size_t held, std::size_t more, std::size_t width) {
    return held != 0 && held < width && 2 * held + more > 2 * width;
}

/// Turns rows into entries. Throws, naming the line, at a row that does not fit the layout, and can go on after it.
class LayoutReader {
public:
    LayoutReader(const ReadingContext& context, Layout layout, EntrySink sink);

    void read(const TextRow& row);
    /// Ends a wrapped row, and throws if that is short.
    void finish();

    std::uint64_t rows = 0;         ///< Other than headers.
    std::uint64_t index_breaks = 0; ///< Lines of a b-file whose index does not follow the one above.
    std::size_t first_index_break = 0;

private:
    using enum TableLayout;

    Integer column(std::size_t position) const;
    void gather(const TextRow& row);
    [[noreturn]] void reject_length(std::size_t found, std::size_t expected) const;
    void read_cells(const TextRow& row);
    bool read_header(const TextRow& row);
    Integer read_index(std::string_view cell, Axis axis) const;
    void align(const TextRow& row);
    void read_grid_row(const TextRow& row);
    void read_long_row(const TextRow& row);
    void skip_blank_rows(const TextRow& row);
    void emit_next(std::string_view cell, std::size_t line);

    ReadingContext context_;
    Layout layout_;
    EntrySink sink_;
    EntryComputer computer_;

    Cells cells_;
    Word position_ = 0; ///< The next row of a grid, or the next entry of a list.
    Integer x_;
    Integer y_;
    Integer last_index_;
    std::vector<Integer> ys_;
    std::string corner_;
    std::size_t corner_cells_ = 0;
    bool exponent_headers_ = false;
    std::vector<std::string> held_; ///< The cells so far of a wrapped row.
    TextRow held_row_;
};

/// The plainest layout that the sample fits. Values decide only among those that its structure allows.
Layout choose_layout(const ReadingContext& context);

/// In words, for the user.
std::string describe_start(const ReadingContext& context);
std::string describe_layout(const ReadingContext& context, const Layout& layout);

/// Reads the rest of the object that write_table gives, and tells `announce` what it is before the first entry.
void read_json_table(ArrayTokens& tokens, const ReadingContext& context,
                     const std::function<void(const std::string&)>& announce, const EntrySink& sink);

} // namespace nimbers::detail
