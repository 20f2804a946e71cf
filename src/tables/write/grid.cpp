#include "tables/write/grid.hpp"

#include "core/text.hpp"

#include <array>
#include <charconv>
#include <cstring>

namespace nimbers::detail {
namespace {

constexpr std::string_view value_heading = "value";
constexpr std::size_t headers_to_a_line = 1024;
constexpr std::size_t words_at_once = 256;
constexpr std::size_t piece_bytes = std::size_t{1} << 16;

/// A few characters that are copied as one word.
class ShortMark {
public:
    static constexpr std::size_t room = 8;

    explicit ShortMark(std::string_view text) : length_{text.copy(text_.data(), room)} {}

    /// Needs `room` bytes at `out`. Returns the end of the mark.
    char* copy_to(char* out) const noexcept {
        return static_cast<char*>(std::memcpy(out, text_.data(), room)) + length_;
    }

private:
    std::array<char, room> text_{};
    std::size_t length_;
};

/// Appends the cells of a grid to a string. It writes through a pointer, since a large table is mostly this.
class CellWriter {
public:
    CellWriter(std::string& text, const Grid& grid) : text_{&text}, grid_{&grid}, used_{text.size()} {}
    CellWriter(const CellWriter&) = delete;
    CellWriter& operator=(const CellWriter&) = delete;
    ~CellWriter() { text_->resize(used_); }

    std::size_t size() const noexcept { return used_; }

    void put(std::string_view mark) {
        char* out = claim(mark.size());
        for (const char c : mark) *out++ = c;
    }

    void put_padded(std::string_view text, std::size_t width) {
        const std::size_t padding = width - std::min(width, text.size());
        char* const out = claim(padding + text.size());
        std::fill_n(out, padding, ' ');
        std::copy(text.begin(), text.end(), out + padding);
    }

    void put_number(const Integer& n, std::size_t width) {
        digits_.clear();
        append_label(digits_, n, grid_->notation);
        put(grid_->marks.quote);
        put_padded(digits_, width);
        put(grid_->marks.quote);
    }

    /// Each number comes after `before`.
    void put_words(std::span<const Word> words, std::size_t width, std::string_view before = {}) {
        constexpr std::size_t room = 20;
        const bool decimal = grid_->notation == Notation::decimal;
        const ShortMark opening{std::string{before} += grid_->marks.quote};
        const ShortMark closing{grid_->marks.quote};
        char* out = claim(words.size() * (2 * ShortMark::room + room + width));
        for (const Word n : words) {
            char* const start = opening.copy_to(out);
            out = decimal ? std::to_chars(start, start + room, n).ptr
                          : std::to_chars(std::copy_n("0x", 2, start), start + room, n, 16).ptr;
            if (const auto length = static_cast<std::size_t>(out - start); length < width) {
                std::memmove(start + width - length, start, length);
                std::memset(start, ' ', width - length);
                out = start + width;
            }
            out = closing.copy_to(out);
        }
        used_ = static_cast<std::size_t>(out - text_->data());
    }

    /// Puts entry `i` after `before`, and as many more words as follow it, up to `most` in all. Returns how many.
    std::size_t put_entries(const Numbers& entries, std::size_t i, std::size_t most, std::string_view before) {
        std::size_t count = 0;
        while (count < most && entries.is_word(i + count)) ++count;
        if (count != 0) {
            put_words({entries.words() + i, count}, grid_->entry_width, before);
            return count;
        }
        put(before);
        entries.is_missing(i) ? put_padded(grid_->marks.undefined, grid_->entry_width)
                              : put_number(entries.long_number(i), grid_->entry_width);
        return 1;
    }

    void put_header(const Numbers& indices, std::size_t i, std::size_t width) {
        const TableDefinition& table = grid_->sweep.table();
        if (indices.is_word(i) && !table.has_power_headers()) return put_words({indices.words() + i, 1}, width);
        put_number(table.header(*indices[i]), width);
    }

    void drain(const TextSink& sink) {
        sink(std::string_view{*text_}.substr(0, used_));
        used_ = 0;
    }

private:
    char* claim(std::size_t count) {
        if (used_ + count > text_->size()) text_->resize(used_ + count + 4096);
        used_ += count;
        return text_->data() + used_ - count;
    }

    std::string* text_;
    const Grid* grid_;
    std::size_t used_;
    std::string digits_;
};

} // namespace

void Grid::align(std::size_t corner_width) {
    const TableDefinition& table = sweep.table();
    const auto width_of = [&](const Integer& n) { return format_label(n, notation).size(); };
    entry_width = width_of(sweep.ceiling());
    if (!labels) return;
    header_width = std::max(corner_width, width_of(table.header(sweep.window().rows.last)));
    entry_width = std::max(entry_width, table.has_columns() ? width_of(table.header(sweep.window().columns.last))
                                                            : value_heading.size());
}

void Grid::write_headers(const TableRange& range, std::string_view line_break) const {
    std::string text;
    CellWriter out{text, *this};
    Numbers index;
    for (Word i = 0, last = low_word(range.last - range.first); i <= last; ++i) {
        if (i != 0) out.put(i % headers_to_a_line == 0 && !line_break.empty() ? line_break : marks.separator);
        index.clear();
        index.append_run(range.first, i, 0, 1);
        out.put_header(index, 0, entry_width);
        if (out.size() >= piece_bytes) checkpoint(sweep.job(), "headers", i, last + 1);
        if (out.size() >= piece_bytes || i == last) out.drain(sink);
    }
}

void Grid::write_top(std::string_view corner) const {
    sink(marks.row_start);
    write_repeatedly(" ", header_width - std::min(header_width, count_characters(corner)));
    sink(corner);
    sink(marks.after_header);
    if (sweep.table().has_columns()) {
        write_headers(sweep.window().columns);
    } else {
        write_repeatedly(" ", entry_width - std::min(entry_width, value_heading.size()));
        sink(value_heading);
    }
    sink(marks.row_end);
}

void Grid::write_rows() const {
    const auto format = [&](Sweep::Block& block) {
        CellWriter out{block.text, *this};
        std::uint64_t column = block.first % sweep.width();
        for (std::size_t i = 0; i < block.entries.size();) {
            std::size_t count = 1;
            if (column != 0) {
                const auto most =
                    std::min<std::size_t>({sweep.width() - column, block.entries.size() - i, words_at_once});
                count = out.put_entries(block.entries, i, most, marks.separator);
            } else {
                const std::uint64_t row = (block.first + i) / sweep.width();
                if (row != 0) out.put(row % rows_to_a_page == 0 ? page_break : marks.between_rows);
                out.put(marks.row_start);
                if (labels) out.put_header(block.xs, i, header_width);
                out.put_entries(block.entries, i, 1, labels ? marks.after_header : "");
            }
            i += count;
            column += count;
            if (column == sweep.width()) {
                out.put(marks.row_end);
                column = 0;
            }
        }
    };
    sweep.run("table", format, [&](const Sweep::Block& block) { sink(block.text); });
}

void Grid::write_repeatedly(std::string_view text, std::uint64_t count) const {
    std::string piece;
    for (std::uint64_t i = 1; i <= count; ++i) {
        piece += text;
        if (piece.size() < piece_bytes && i < count) continue;
        sink(piece);
        piece.clear();
    }
}

} // namespace nimbers::detail
