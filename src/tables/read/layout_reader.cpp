#include "tables/compute/sweep.hpp"
#include "tables/read/layout.hpp"

namespace nimbers::detail {

Integer index_of_header(const TableDefinition& table, Axis axis, const Integer& header) {
    if (table.has_power_headers() && mpz_popcount(mpz(header)) != 1)
        reject_table("the header " + abbreviate(header) + " is not a power of two");
    Integer index = table.has_power_headers() ? Integer{bit_length(header) - 1} : header;
    table.check_index(axis, index);
    return index;
}

LayoutReader::LayoutReader(const ReadingContext& context, Layout layout, EntrySink sink)
    : context_{context}, layout_{std::move(layout)}, sink_{std::move(sink)}, computer_{context.table} {}

void LayoutReader::read(const TextRow& row) {
    if (std::exchange(layout_.title_row, false)) read(context_.source.title);
    // Dashes are undefined entries wherever a row needs no header, and ### is an entry wherever one can fill a line.
    const bool hashes = row.may_be_rule && layout_.shape != list && is_hashes(trim(row.text));
    if (row.may_be_rule && held_.empty() && (layout_.row_labels || (hashes && layout_.width > 1))) return;
    on_line(row.line, [&] {
        split_cells(row.text, context_.source.dialect.separator, cells_, layout_.margin);
        if (layout_.shape != wrapped) read_cells(row);
    });
    if (layout_.shape == wrapped) gather(row);
}

void LayoutReader::gather(const TextRow& row) {
    const bool header = layout_.column_labels && ys_.empty();
    const std::size_t width = layout_.width + ((header ? layout_.has_corner : layout_.row_labels) ? 1 : 0);
    cells_.resize(filled_length(cells_));
    // A short row is reported only once this line is held, so that a trial can go on with the next.
    const std::size_t found = wraps_before(held_.size(), cells_.size(), width) ? std::exchange(held_, {}).size() : 0;
    const std::size_t first_line = held_row_.line;
    if (held_.empty()) held_row_ = {row.line, "", row.blanks_above};
    held_.insert(held_.end(), cells_.begin(), cells_.end());
    held_row_.cell_lines.resize(held_.size(), row.line);
    rows = position_ += found != 0 ? 1 : 0;
    if (found != 0) on_line(first_line, [&] { reject_length(found, width); });
    if (held_.size() >= width) finish();
}

void LayoutReader::reject_length(std::size_t found, std::size_t expected) const {
    const std::string cause =
        "this row has " + counted(found, "cell") + " where " + std::to_string(expected) + " were expected";
    if (!context_.source.dialect.commas_in_numbers) reject_table(cause);
    reject_table(cause + "\ncommas seem to separate both entries and thousands; save the table without the latter");
}

void LayoutReader::finish() {
    const std::vector<std::string> held = std::exchange(held_, {});
    cells_.assign(held.begin(), held.end());
    if (!held.empty()) on_line(held_row_.line, [&] { read_cells(held_row_); });
}

void LayoutReader::read_cells(const TextRow& row) {
    if (layout_.column_labels && read_header(row)) return;
    ++rows;
    const bool listed = layout_.shape == list || layout_.shape == antidiagonals;
    if (layout_.row_labels && (listed || layout_.shape == long_form)) return read_long_row(row);
    if (!layout_.row_labels) skip_blank_rows(row);
    if (!listed) return read_grid_row(row);
    const std::size_t least = context_.table.has_columns() ? 0 : std::min(layout_.width, cells_.size());
    cells_.resize(std::max(least, filled_length(cells_)));
    for (std::size_t i = 0; i < cells_.size(); ++i) emit_next(cells_[i], row.line_of(i));
}

/// Whether the row is a header: the first, or another over a page or over the next block of columns.
bool LayoutReader::read_header(const TextRow& row) {
    const Dialect& dialect = context_.source.dialect;
    const std::string_view corner = cells_.empty() ? "" : bare_cell(cells_.front());
    if (!ys_.empty() && (corner != corner_ || kind_of_cell(corner, dialect) != CellKind::word)) {
        if (row.blanks_above != 0 && is_corner_sign(corner, dialect)) reject_table(second_table);
        return false;
    }
    const std::size_t length = filled_length(cells_);
    // With spaces, a corner such as x \ y is several cells.
    if (ys_.empty() && layout_.has_corner) corner_cells_ = std::max(length, layout_.width + 1) - layout_.width;
    if (length <= corner_cells_) reject_table("the header names no column");
    const auto headers = std::span{cells_}.subspan(corner_cells_, length - corner_cells_);

    // For pow2, consecutive numbers are exponents, unless they are 1 and 2.
    Integer first;
    Integer number;
    exponent_headers_ = context_.table.has_power_headers() && !written_exponent(headers[0]) &&
                        read_cell(headers[0], dialect, first) &&
                        (mpz_popcount(mpz(first)) != 1 || headers.size() > (first == 1 ? 2U : 1U));
    for (std::size_t i = 0; i < headers.size() && exponent_headers_; ++i)
        exponent_headers_ =
            !written_exponent(headers[i]) && read_cell(headers[i], dialect, number) && number == first + i;
    std::vector<Integer> ys;
    ys.reserve(headers.size());
    for (const std::string_view header : headers) ys.push_back(read_index(header, Axis::column));
    // A row whose own header has turned into the corner sign is no header.
    const bool ascends = std::ranges::adjacent_find(ys, std::greater_equal{}) == ys.end();
    if (!ys_.empty() && ys != ys_ && !ascends && row.blanks_above == 0) return false;
    ys_ = std::move(ys);
    layout_.width = ys_.size();
    if (layout_.has_corner) corner_ = corner;
    if (dialect.separator == ' ' && row.cell_lines.empty()) layout_.ends = cell_ends(row.text, headers);
    return true;
}

Integer LayoutReader::read_index(std::string_view cell, Axis axis) const {
    const auto exponent = context_.table.has_power_headers() ? written_exponent(cell) : std::nullopt;
    Integer header{exponent.value_or(0)};
    if (!exponent && !read_cell(cell, context_.source.dialect, header))
        reject_table(axis == Axis::row ? "this row has no header" : "a column has no header");
    if (!exponent && !exponent_headers_) return index_of_header(context_.table, axis, header);
    context_.table.check_index(axis, header);
    return header;
}

Integer LayoutReader::column(std::size_t position) const {
    if (position < ys_.size()) return ys_[position];
    Integer y = context_.table.has_columns() ? context_.options.first_column + position : Integer{0};
    context_.table.check_index(Axis::column, y);
    return y;
}

/// If the row is short and each of its cells ends where a column does, puts them in those columns.
void LayoutReader::align(const TextRow& row) {
    const std::size_t label = layout_.row_labels ? 1 : 0;
    if (layout_.ends.empty() || cells_.empty() || cells_.size() >= label + layout_.ends.size()) return;
    const std::vector<std::size_t> ends = cell_ends(row.text, cells_);
    Cells placed(label + layout_.ends.size());
    std::copy_n(cells_.begin(), label, placed.begin());
    for (std::size_t i = label; i < cells_.size(); ++i) {
        const auto column = std::ranges::lower_bound(layout_.ends, ends[i]);
        if (column == layout_.ends.end() || *column != ends[i]) return;
        placed[label + static_cast<std::size_t>(column - layout_.ends.begin())] = cells_[i];
    }
    cells_ = std::move(placed);
}

void LayoutReader::read_grid_row(const TextRow& row) {
    const auto& [table, options, source, job] = context_;
    (x_ = options.first_row) += position_++;
    const std::size_t label = layout_.row_labels ? 1 : 0;
    const std::size_t width = layout_.shape == triangle ? position_ : layout_.width;
    if (layout_.column_labels && width > ys_.size()) reject_table("the triangle is wider than its header");
    align(row);
    const std::size_t length = std::max(std::min(cells_.size(), label + width), filled_length(cells_));
    if (length != label + width) reject_length(length, label + width);
    while (ys_.size() < width) ys_.push_back(column(ys_.size()));
    if (layout_.row_labels) x_ = read_index(cells_.front(), Axis::row);
    table.check_index(Axis::row, x_);
    for (std::size_t i = 0; i < width; ++i) {
        const std::size_t line = row.line_of(label + i);
        if (layout_.shape == sbox) table.check_index(Axis::row, last_index_ = x_ * layout_.offset + ys_[i]);
        layout_.shape == sbox ? sink_(last_index_, y_, cells_[1 + i], line)
                              : sink_(x_, ys_[i], cells_[label + i], line);
    }
}

void LayoutReader::read_long_row(const TextRow& row) {
    const auto& [x_cell, y_cell, value_cell] = layout_.cells;
    align(row);
    if (cells_.size() > layout_.width && filled_length(cells_) > layout_.width) {
        reject_table("this line has " + std::to_string(filled_length(cells_)) + " cells where " +
                     (layout_.width == 2 ? "an index and a value" : std::to_string(layout_.width)) + " were expected");
    }
    cells_.resize(layout_.width);
    if (layout_.shape == long_form && context_.table.has_columns()) {
        return sink_(read_index(cells_[x_cell], Axis::row), read_index(cells_[y_cell], Axis::column),
                     cells_[value_cell], row.line);
    }
    if (!read_cell(cells_[x_cell], context_.source.dialect, x_)) reject_table("this line has no index");
    if (rows > 1 && x_ == last_index_) reject_table("the index " + abbreviate(x_) + " is repeated");
    if (rows > 1 && x_ != ++last_index_ && index_breaks++ == 0) first_index_break = row.line;
    last_index_ = x_;
    if (layout_.shape == long_form) {
        context_.table.check_index(Axis::row, x_);
        return sink_(x_, y_, cells_[value_cell], row.line);
    }
    if ((x_ -= layout_.offset).sign() < 0) reject_table("the index is below the offset, " + abbreviate(layout_.offset));
    if (bit_length(x_) > 62) throw LimitExceeded{"the index is more than 2^62 past the offset"};
    position_ = low_word(x_);
    emit_next(cells_[value_cell], row.line);
}

/// A blank line is a row only where the table has one with nothing in it, and the file has no mark for that.
void LayoutReader::skip_blank_rows(const TextRow& row) {
    const bool columns = context_.table.has_columns();
    if (columns && layout_.shape != grid && layout_.shape != wrapped) return;
    for (std::size_t blanks = row.blanks_above; blanks > 0; --blanks, ++position_) {
        context_.table.check_index(Axis::row, x_ = context_.options.first_row + position_);
        const std::size_t width = columns ? layout_.width : 1;
        for (std::size_t i = 0; i < width && !layout_.blank_rows; ++i) {
            if (row.text == "-" || computer_.is_defined(x_, column(i))) return;
        }
        for (std::size_t i = 0; i < width; ++i) sink_(x_, column(i), "", row.line - std::min(row.line - 1, blanks));
    }
}

/// The next entry of a list: along x, along the rows, or along the antidiagonals.
void LayoutReader::emit_next(std::string_view cell, std::size_t line) {
    const Word width = context_.table.has_columns() ? layout_.width : 1;
    const Word at = position_++;
    const auto [down, across] = layout_.shape == list ? WindowPlace{at / width, at % width} : antidiagonal_place(at);
    context_.table.check_index(Axis::row, (x_ = context_.options.first_row) += down);
    if (context_.table.has_columns())
        context_.table.check_index(Axis::column, (y_ = context_.options.first_column) += across);
    sink_(x_, y_, cell, line);
}

} // namespace nimbers::detail
