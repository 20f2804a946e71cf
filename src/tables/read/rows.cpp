#include "tables/read/rows.hpp"

#include "core/text.hpp"
#include "input/spreadsheet.hpp"
#include "tables/read/dialect.hpp"
#include "tables/read/faults.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

/// Whether a cell is a word such as "Table", and not a sign such as x\y or $\otimes$.
bool is_spelled_out(std::string_view cell) {
    return cell.find('\\') == std::string_view::npos && std::ranges::count_if(cell, is_letter) > 2;
}

} // namespace

RowSource::RowSource(LineReader& lines, std::string_view first_line, std::size_t blanks, bool hexadecimal)
    : lines_{&lines}, parts_{first_line}, blanks_{blanks} {
    // A mebibyte; or for very long lines, enough of them to get past a title and a header.
    constexpr std::size_t sample_bytes = std::size_t{1} << 20;
    constexpr std::size_t most_sample_bytes = std::size_t{1} << 23;
    constexpr std::size_t least_sample_lines = 8;
    constexpr std::size_t overhead_bytes = 64;

    std::vector<std::size_t> line_numbers;
    std::vector<std::string_view> texts;
    std::size_t bytes = 0;
    std::optional<std::string_view> part = next_part();
    for (; part; part = next_part()) {
        line_numbers.push_back(lines.line_number());
        texts.push_back(kept_.emplace_back(*part));
        bytes += part->size() + overhead_bytes;
        if (bytes >= sample_bytes && texts.size() >= (bytes < most_sample_bytes ? least_sample_lines : 2)) break;
    }
    sample_is_all_ = !part;
    dialect_ = guess_dialect(texts, hexadecimal);
    for (std::size_t i = 0; i < texts.size(); ++i) {
        if (const auto row = sift(line_numbers[i], texts[i])) sample_.push_back(*row);
    }
    if (sample_.empty() && !sample_is_all_)
        reject_table("there is no table in the first " + std::to_string(lines.line_number()) + " lines");
}

std::optional<std::string_view> RowSource::next_part() {
    for (;;) {
        if (const auto part = parts_.next()) return part;
        const auto line = lines_->next();
        if (!line) return std::nullopt;
        parts_ = LineParts{*line};
    }
}

std::optional<TextRow> RowSource::next() {
    while (const auto part = sample_is_all_ ? std::nullopt : next_part()) {
        if (const auto row = sift(lines_->line_number(), *part)) return row;
    }
    return std::nullopt;
}

std::optional<TextRow> RowSource::sift(std::size_t line, std::string_view text) {
    const std::string_view start = trim(text);
    if (!started_ || closing_text_ || start.empty() || !is_digit(start.front())) {
        on_line(line, [&] { split_cells(text, dialect_.separator, cells_); });
        if (filled_length(cells_) == 0) {
            ++blanks_;
            return std::nullopt;
        }
        const auto is_blank = [&](std::string_view cell) { return kind_of_cell(cell, dialect_) == CellKind::blank; };
        const bool dashes = std::ranges::none_of(start, is_letter) && std::ranges::all_of(cells_, is_blank);
        if (dashes || is_hashes(start)) {
            if (closing_text_ || (!dashes && !started_)) return std::nullopt;
            return TextRow{line, text, std::exchange(blanks_, 0), true};
        }
        reject_lost_numbers(line);
        if (is_prose(start)) {
            ++lines_of_text_;
            blanks_ = 0;
            if (started_ && !closing_text_) closing_text_ = {line, quote(start)};
            return std::nullopt;
        }
    }
    if (closing_text_) {
        reject_line(closing_text_->first, closing_text_->second + " is inside the table but is not a row of numbers\n"
                                                                  "start the line with # if it is a comment");
    }
    started_ = true;
    return TextRow{line, text, std::exchange(blanks_, 0)};
}

/// Before such a cell can pass for a title, a note or a corner sign.
void RowSource::reject_lost_numbers(std::size_t line) const {
    for (const std::string_view cell : cells_) {
        const std::string_view text = bare_cell(cell);
        const std::string_view lost = is_hashes(text) ? text : spreadsheet_error(text);
        if (lost.empty()) continue;
        reject_line(line, quote(lost) + " is not a number\n"
                                        "a spreadsheet shows this for a formula that fails or a column too narrow");
    }
}

/// A row with a slip in it is mostly numbers, and a header is all numbers after its corner.
bool RowSource::is_prose(std::string_view text) const {
    // A last row that is dropped leaves no trace, so a note below the table needs a real word.
    const auto may_be_entry = [](char c) { return is_letter(c) || is_digit(c) || c == '?' || c == '#'; };
    if (started_ && !has_prose_word(text) && std::ranges::any_of(text, may_be_entry)) return false;

    std::size_t numbers = 0;
    std::size_t leading_words = 0;
    std::size_t later_words = 0;
    bool spelled_out = false;
    for (const std::string_view cell : cells_) {
        const CellKind kind = kind_of_cell(cell, dialect_);
        const bool is_power = bare_cell(cell).starts_with("2^");
        if (kind == CellKind::word && !is_power) {
            ++(numbers == 0 ? leading_words : later_words);
            spelled_out = spelled_out || is_spelled_out(cell);
        } else if (kind != CellKind::blank) {
            ++numbers;
        }
    }
    if (leading_words == 0) return numbers < later_words;
    const std::size_t most_in_a_title = dialect_.separator == ' ' ? 2 : 1; // Table 1, or December 12 2006.
    return numbers <= 3 * later_words || (spelled_out && numbers <= most_in_a_title) || numbers < leading_words - 1;
}

} // namespace nimbers::detail
