#include "core/text.hpp"
#include "tables/compute/sweep.hpp"
#include "tables/read/faults.hpp"
#include "tables/read/layout.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

bool is_power_of_two(const Integer& n) {
    return mpz_popcount(mpz(n)) == 1;
}

/// The exponent in a header written 2^k or 2^{k}.
std::optional<Word> written_exponent(std::string_view cell) {
    cell = bare_cell(cell);
    return cell.starts_with("2^") ? parse_decimal_word(bare_cell(cell.substr(2))) : std::nullopt;
}

} // namespace

std::vector<std::size_t> cell_ends(std::string_view line, std::span<const std::string_view> cells) {
    std::vector<std::size_t> ends;
    const char* counted_to = line.data();
    for (const std::string_view cell : cells) {
        const char* const end = cell.data() + cell.size();
        ends.push_back((ends.empty() ? 0 : ends.back()) + count_characters({counted_to, end}));
        counted_to = end;
    }
    return ends;
}

Integer index_of_header(const TableDefinition& table, Axis axis, const Integer& header) {
    if (table.has_power_headers() && !is_power_of_two(header)) {
        reject_table("the header " + abbreviate(header) + " is not a power of two");
    }
    Integer index = table.has_power_headers() ? Integer{bit_length(header) - 1} : header;
    table.check_index(axis, index);
    return index;
}

LayoutReader::LayoutReader(const ReadingContext& context, Layout layout, Sink sink)
    : context_{context}, layout_{std::move(layout)}, sink_{std::move(sink)}, computer_{context.table},
      x_{context.options.first_row} {}

void LayoutReader::read(const TextRow& row) {
    if (is_rule(row)) return;
    line_ = row.line;
    on_line(row.line, [&] {
        split_cells(row.text, context_.dialect.separator, cells_);
        const std::span margin{cells_.data(), std::min(layout_.margin, cells_.size())};
        if (filled_length(margin) != 0) reject_table("this row starts to the left of those above it");
        cells_.erase(cells_.begin(), cells_.begin() + static_cast<std::ptrdiff_t>(margin.size()));
        if (layout_.lines == Layout::Lines::wrapped && !gather_wrapped(row)) return;
        read_cells(row);
        ++rows_read_;
        pending_.clear();
        pending_lines_.clear();
    });
}

/// Dashes are undefined entries wherever a row needs no header, and ### is an entry wherever one can fill a line.
bool LayoutReader::is_rule(const TextRow& row) const {
    if (!row.may_be_rule || !pending_.empty() || layout_.shape == Layout::Shape::list) return false;
    return layout_.shape != Layout::Shape::bare || (layout_.width > 1 && is_hashes(trim(row.text)));
}

void LayoutReader::finish() const {
    if (pending_.empty()) return;
    reject_line(line_, "the last row stops after " + std::to_string(pending_.size()) + " of its " +
                           std::to_string(cells_expected()) + " cells");
}

std::size_t LayoutReader::cells_expected() const noexcept {
    const bool has_label = layout_.shape == Layout::Shape::labelled && (rows_read_ != 0 || layout_.has_corner);
    return layout_.width + (has_label ? 1 : 0);
}

void LayoutReader::reject_length(const std::string& message) const {
    if (!context_.dialect.commas_in_numbers) reject_table(message);
    reject_table(message + "\ncommas seem to separate both entries and thousands; save the table without the latter");
}

/// Whether this line completes a row, which is then in cells_.
bool LayoutReader::gather_wrapped(const TextRow& row) {
    cells_.resize(filled_length(cells_));
    pending_.insert(pending_.end(), cells_.begin(), cells_.end());
    pending_lines_.resize(pending_.size(), row.line);
    if (pending_.size() < cells_expected()) return false;
    if (pending_.size() > cells_expected()) {
        reject_length("a wrapped row of " + counted(cells_expected(), "cell") +
                      " should end within this line, so it or one above has gained or lost an entry");
    }
    cells_.assign(pending_.begin(), pending_.end());
    return true;
}

/// Puts each cell in the column where it ends.
void LayoutReader::align(const TextRow& row) {
    const std::size_t label = layout_.shape == Layout::Shape::labelled ? 1 : 0;
    if (cells_.size() >= cells_expected()) return;
    const std::vector<std::size_t> ends = cell_ends(row.text, cells_);
    Cells placed(cells_expected());
    std::copy_n(cells_.begin(), label, placed.begin());
    for (std::size_t i = label; i < cells_.size(); ++i) {
        const auto column = std::lower_bound(column_ends_.begin(), column_ends_.end(), ends[i]);
        if (column == column_ends_.end() || *column != ends[i]) return;
        placed[label + static_cast<std::size_t>(column - column_ends_.begin())] = cells_[i];
    }
    cells_ = std::move(placed);
}

void LayoutReader::fit_to_width() {
    const std::size_t expected = cells_expected();
    const std::size_t length = cells_.size() <= expected ? cells_.size() : std::max(expected, filled_length(cells_));
    if (length != expected) {
        reject_length("this row has " + counted(length, "cell") + " where " + std::to_string(expected) +
                      " were expected");
    }
    cells_.resize(expected);
}

void LayoutReader::read_cells(const TextRow& row) {
    if (rows_read_ == 0 && layout_.shape != Layout::Shape::labelled) {
        const std::size_t width = layout_.shape == Layout::Shape::bare ? layout_.width : 1;
        for (std::size_t i = 0; i < width; ++i) {
            ys_.push_back(context_.table.has_columns() ? context_.options.first_column + i : Integer{0});
            context_.table.check_index(Axis::column, ys_.back());
            if (layout_.pitch != 0) column_ends_.push_back((i + 1) * layout_.pitch - 1);
        }
    }
    switch (layout_.shape) {
    case Layout::Shape::labelled: return rows_read_ == 0 ? read_header(row) : read_labelled_row(row);
    case Layout::Shape::bare:
        if (layout_.lines == Layout::Lines::aligned) align(row);
        fit_to_width();
        return read_bare_row(cells_, row.blanks_above);
    case Layout::Shape::list:
        for (std::size_t i = 0, length = filled_length(cells_); i < length; ++i) {
            read_bare_row(std::span{cells_}.subspan(i, 1), i == 0 ? row.blanks_above : 0);
        }
        return;
    default: return read_pair();
    }
}

void LayoutReader::read_header(const TextRow& row) {
    cells_.resize(filled_length(cells_));
    // With spaces, a corner such as x \ y is several cells.
    if (rows_read_ == 0) corner_cells_ = cells_.size() - std::min(cells_.size(), layout_.width);
    if (corner_cells_ != 0) corner_ = bare_cell(cells_.front());
    const auto headers = std::span{cells_}.subspan(std::min(corner_cells_, cells_.size()));
    if (headers.empty()) reject_table("the header names no column");
    layout_.width = headers.size();
    if (layout_.lines == Layout::Lines::aligned) column_ends_ = cell_ends(row.text, headers);

    if (context_.table.has_power_headers()) {
        // Consecutive numbers are exponents, unless they are 1 and 2.
        Integer first;
        Integer header;
        bool consecutive = true;
        bool powers = true;
        for (std::size_t i = 0; i < headers.size() && consecutive; ++i) {
            consecutive = !written_exponent(headers[i]) && read_cell(headers[i], context_.dialect, header);
            if (i == 0) first = header;
            consecutive = consecutive && header == first + i;
            powers = powers && is_power_of_two(header);
        }
        exponent_headers_ = consecutive && !powers;
    }
    ys_.clear();
    for (const std::string_view header : headers) ys_.push_back(read_index(header, Axis::column));
}

Integer LayoutReader::read_index(std::string_view cell, Axis axis) const {
    const auto exponent = context_.table.has_power_headers() ? written_exponent(cell) : std::nullopt;
    Integer header{exponent.value_or(0)};
    if (!exponent && !read_cell(cell, context_.dialect, header)) {
        reject_table(axis == Axis::row ? "this row has no header" : "a column has no header");
    }
    if (!exponent && !exponent_headers_) return index_of_header(context_.table, axis, header);
    context_.table.check_index(axis, header);
    return header;
}

void LayoutReader::read_labelled_row(const TextRow& row) {
    // A header may come again: over each page, or over the next block of columns.
    if (layout_.has_corner && !cells_.empty() && bare_cell(cells_.front()) == corner_ &&
        kind_of_cell(corner_, context_.dialect) == CellKind::word) {
        return read_header(row);
    }
    if (layout_.lines == Layout::Lines::aligned) align(row);
    fit_to_width();
    x_ = read_index(cells_.front(), Axis::row);
    emit(std::span{cells_}.subspan(1));
}

void LayoutReader::read_bare_row(std::span<const std::string_view> cells, std::size_t blanks_above) {
    skip_undefined_rows(blanks_above);
    context_.table.check_index(Axis::row, x_);
    emit(cells);
    ++x_;
}

/// A blank line is a row only where the table has one with nothing in it.
void LayoutReader::skip_undefined_rows(std::size_t most) {
    for (; most > 0; --most, ++x_) {
        context_.table.check_index(Axis::row, x_);
        if (std::ranges::any_of(ys_, [&](const Integer& y) { return computer_.is_defined(x_, y); })) return;
        emit(Cells(ys_.size()));
    }
}

void LayoutReader::read_pair() {
    if (cells_.size() > 2 && filled_length(cells_) > 2) {
        reject_table("this line has " + std::to_string(filled_length(cells_)) +
                     " cells where an index and a value were expected");
    }
    cells_.resize(2);
    if (!read_cell(cells_[0], context_.dialect, x_)) reject_table("this line has no index");
    follow_index(x_);
    if (layout_.shape == Layout::Shape::antidiagonals) {
        x_ -= layout_.offset;
        if (x_.sign() < 0) reject_table("the index is below the offset, " + abbreviate(layout_.offset));
        if (bit_length(x_) > 62) throw LimitExceeded{"the index is more than 2^62 past the offset"};
        const auto [row, column] = antidiagonal_place(low_word(x_));
        (x_ = context_.options.first_row) += row;
        (ys_[0] = context_.options.first_column) += column;
        context_.table.check_index(Axis::column, ys_[0]);
    }
    context_.table.check_index(Axis::row, x_);
    emit(std::span{cells_}.last(1));
}

void LayoutReader::follow_index(const Integer& index) {
    if (rows_read_ != 0) {
        if (index == last_index_) reject_table("the index " + abbreviate(index) + " is repeated");
        if (index != ++last_index_ && index_breaks_++ == 0) first_index_break_ = line_;
    }
    last_index_ = index;
}

void LayoutReader::emit(std::span<const std::string_view> cells) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::size_t line = pending_lines_.empty() ? line_ : pending_lines_[pending_.size() - cells.size() + i];
        sink_({x_, ys_[i], cells[i], line, i});
    }
}

} // namespace nimbers::detail
