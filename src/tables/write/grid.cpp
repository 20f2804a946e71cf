#include "tables/write/grid.hpp"

#include "core/text.hpp"
#include "tables/write/cell_writer.hpp"
#include "tables/write/digits.hpp"
#include "tables/write/escape.hpp"

#include <numeric>

namespace nimbers::detail {
namespace {

constexpr std::size_t headers_to_a_line = 1024;
constexpr std::size_t piece_bytes = std::size_t{1} << 16;

} // namespace

std::uint64_t Grid::total_entry_width() const {
    if (entry_widths.size() == 1) return sweep.width() * entry_widths.front();
    return std::accumulate(entry_widths.begin(), entry_widths.end(), std::uint64_t{0});
}

void Grid::set_headings(std::string (*spell)(std::string_view)) {
    if (sweep.table().has_columns()) return;
    headings.assign(sweep.width(), "value");
    if (!sweep.has_several_tables()) return;
    for (std::size_t i = 0; i < headings.size(); ++i) headings[i] = spell(as_heading(sweep.tables()[i]->expression()));
}

void Grid::align(std::size_t corner_width) {
    const auto header_length = [&](const TableRange& range) {
        return label_length(sweep.table().header(range.last), notation);
    };
    entry_widths.resize(sweep.tables().size());
    for (std::size_t i = 0; i < entry_widths.size(); ++i) {
        entry_widths[i] =
            label_length(sweep.has_several_tables() ? sweep.part(i).ceiling() : sweep.ceiling(), notation);
        if (!labels) continue;
        const std::size_t top =
            headings.empty() ? header_length(sweep.window().columns) : count_characters(headings[i]);
        entry_widths[i] = std::max(entry_widths[i], top);
    }
    if (labels) header_width = std::max(corner_width, header_length(sweep.window().rows));
}

void Grid::write_headers(const TableRange& range, std::string_view line_break) const {
    std::string buffer;
    CellWriter out{buffer, {notation, marks.quote}};
    Numbers index;
    for (Word i = 0, last = low_word(range.last - range.first); i <= last; ++i) {
        if (i != 0) out.put(i % headers_to_a_line == 0 && !line_break.empty() ? line_break : marks.separator);
        index.clear();
        index.append_run(range.first, i, 0, 1);
        out.put_header(sweep.table(), index, 0, entry_widths.front());
        if (out.text().size() >= piece_bytes) checkpoint(sweep.job(), "headers", i, last + 1);
        if (out.text().size() < piece_bytes && i < last) continue;
        sink(out.text());
        out.clear();
    }
}

void Grid::write_top(std::string_view corner) const {
    const auto write_padded = [&](std::string_view text, std::size_t width) {
        write_repeatedly(" ", width - std::min(width, count_characters(text)));
        sink(text);
    };
    sink(marks.row_start);
    write_padded(corner, header_width);
    sink(marks.after_header);
    if (headings.empty()) write_headers(sweep.window().columns);
    for (std::size_t i = 0; i < headings.size(); ++i) {
        if (i != 0) sink(marks.separator);
        write_padded(headings[i], entry_width(i));
    }
    sink(marks.row_end);
}

void Grid::write_rows() const {
    const auto format = [&](const Sweep::Block& block, CellWriter& out) {
        std::uint64_t row = block.first / sweep.width();
        std::uint64_t column = block.first % sweep.width();
        for (std::size_t i = 0; i < block.xs.size();) {
            std::string_view before = marks.separator;
            if (column == 0) {
                if (row != 0)
                    out.put(!page_break.empty() && row % rows_to_a_page == 0 ? page_break : marks.between_rows);
                out.put(marks.row_start);
                if (labels) out.put_header(sweep.table(), block.xs, i, header_width);
                before = labels ? marks.after_header : "";
            }
            const bool alone = column == 0 || entry_widths.size() > 1;
            const std::size_t most = alone ? 1 : std::min<std::size_t>(sweep.width() - column, block.xs.size() - i);
            const std::size_t count = out.put_entries(block, i, most, entry_width(column), before);
            i += count;
            column += count;
            if (column == sweep.width()) {
                out.put(marks.row_end);
                column = 0;
                ++row;
            }
        }
    };
    write_blocks(sweep, {notation, marks.quote, marks.undefined}, format,
                 [&](const Sweep::Block& block) { sink(block.text); });
}

void Grid::write_repeatedly(std::string_view text, std::uint64_t count) const {
    const std::uint64_t at_once = std::min<std::uint64_t>(count, piece_bytes / text.size());
    std::string piece;
    for (std::uint64_t i = 0; i < at_once; ++i) piece += text;
    for (; count > at_once; count -= at_once) sink(piece);
    if (count != 0) sink(std::string_view{piece}.substr(0, count * text.size()));
}

} // namespace nimbers::detail
