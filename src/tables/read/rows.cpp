#include "tables/read/rows.hpp"

#include <map>

namespace nimbers::detail {

constexpr std::size_t sample_bytes = std::size_t{1} << 20;

std::size_t usual_length(std::span<const std::size_t> lengths) {
    std::map<std::size_t, std::size_t> counts;
    for (const std::size_t length : lengths) ++counts[length];
    return lengths.empty() ? 0 : std::ranges::max(lengths, {}, [&](std::size_t length) { return counts[length]; });
}

RowSource::RowSource(LineReader& lines, bool hexadecimal) : dialect{.hexadecimal = hexadecimal}, lines_{&lines} {
    // A mebibyte; or for very long lines, enough of them to get past a title and a header.
    for (std::size_t bytes = 0; bytes < sample_bytes || sample.size() < (bytes < 8 * sample_bytes ? 8U : 2U);) {
        if ((sample_is_all = !read_row())) break;
        bytes += sample.emplace_back(row_).text.size() + 64;
    }
    if (!array && may_open_array_ && flat_array_.line != 0) {
        sample.clear();
        array.emplace(lines, flat_array_.text, flat_array_.line);
        while (read_row()) sample.push_back(row_);
    }
    if (!array && sample.empty()) reject_table("there are no entries to compare: the file is empty, or all comments");
    array ? void(dialect = {.separator = '\t'}) : sift_sample();
}

/// Gives the next line to parts_, or to `array` if it opens one.
bool RowSource::read_line() {
    auto line = lines_->next();
    if (!line) return false;
    row_.line = lines_->line_number();
    if (const auto opening = may_open_array_ ? find_array(*line) : std::nullopt) {
        if (opening->certain) {
            sample.clear();
            array.emplace(*lines_, opening->text, row_.line);
            return true;
        }
        if (flat_array_.line != 0) may_open_array_ = false;
        flat_array_ = {row_.line, std::string{opening->text}};
    } else if (may_open_array_ && !is_comment(trim(*line))) {
        may_open_array_ = !starts_with_numbers(*line) && line->find('\\') == std::string_view::npos;
    }
    if (ends_in_quoted_cell(*line)) {
        joined_ = *line;
        do {
            line = lines_->next();
            if (!line || joined_.size() > sample_bytes) reject_line(row_.line, "a cell has no closing quote");
            joined_.append("\n").append(*line);
        } while (std::ranges::count(*line, '"') % 2 == 0);
        line = joined_;
    }
    parts_ = LineParts{*line};
    return true;
}

bool RowSource::read_row() {
    while (!array) {
        const auto part = parts_.next();
        if (part) row_.text = *part;
        if (part || !read_line()) return part.has_value();
    }
    return !array->is_object && array->next_row(row_);
}

const TextRow* RowSource::next() {
    while (!sample_is_all && read_row()) {
        if (array || sift(row_)) return &row_;
    }
    return nullptr;
}

void RowSource::sift_sample() {
    constexpr std::size_t enough_rows = 64;
    std::vector<TextRow> lines = std::exchange(sample, {});
    std::vector<std::string_view> texts(lines.size());
    std::ranges::transform(lines, texts.begin(), &TextRow::text);
    std::erase_if(texts, [](std::string_view text) { return may_be_comment(trim(text)); });
    dialect = guess_dialect(texts, dialect.hexadecimal);
    std::vector<std::size_t> lengths;
    for (const TextRow& line : lines) {
        if (lengths.size() == enough_rows || !starts_with_numbers(line.text)) continue;
        on_line(line.line, [&] { split_cells(line.text, dialect.separator, cells_); });
        lengths.push_back(filled_length(cells_));
    }
    width_ = usual_length(lengths);
    for (TextRow& line : lines) {
        if (!sift(line)) continue;
        if (std::exchange(title_is_row_, false) && line.blanks_above == 0) sample.push_back(std::exchange(title, {}));
        sample.push_back(std::move(line));
    }
    if (sample.empty() && !sample_is_all)
        reject_table("there is no table in the first " + std::to_string(lines_->line_number()) + " lines");
}

bool RowSource::sift(TextRow& row) {
    const std::string_view text = trim(row.text);
    row.may_be_rule = false;
    if (!started_ || closing_text_ || text.empty() || !is_digit(text.front())) {
        on_line(row.line, [&] { split_cells(row.text, dialect.separator, cells_); });
        const bool markdown_header = text.starts_with('|') && !std::exchange(saw_bars_, true) && !started_;
        const auto is_blank = [&](std::string_view cell) { return kind_of_cell(cell, dialect) == CellKind::blank; };
        const bool dashes = std::ranges::none_of(text, is_letter) && std::ranges::all_of(cells_, is_blank);
        if (filled_length(cells_) == 0) {
            // In a single column, quotes or bars with nothing in them are a row.
            const bool is_cell = width_ == 1 && !text.empty() && cells_.size() <= 1 && !closing_text_;
            blanks_ += is_cell ? 0 : 1;
            if (!is_cell || markdown_header) return false;
            row.text = "-";
        } else if (dashes || is_hashes(text)) {
            if (!dashes && !started_ && title.line == 0) title = row;
            if (closing_text_ || (!dashes && !started_)) return false;
            row.may_be_rule = true;
        } else if (!has_lost_number(row.line) && may_be_comment(text)) {
            return false;
        } else if (is_prose(text) &&
                   (!started_ || closing_text_ || row.text == title.text || !is_shaped_like_a_row(text))) {
            ++lines_of_text;
            row.blanks_above = std::exchange(blanks_, 0);
            title_is_row_ = !started_ && is_shaped_like_a_row(text);
            if (!started_) title = row;
            if (!closing_text_ && row.text != title.text) closing_text_ = row; // Each page may repeat the title.
            return false;
        }
    }
    if (closing_text_) {
        reject_line(closing_text_->line, quote(trim(closing_text_->text)) +
                                             " is inside the table but is not a row of numbers\n"
                                             "start the line with # if it is a comment; give two tables a file each");
    }
    started_ = started_ || !row.may_be_rule;
    row.blanks_above = std::exchange(blanks_, 0);
    return true;
}

/// Throws at a cell that a spreadsheet shows in place of a number, before it can pass for a comment, a title or a
/// corner sign. True for a header whose corner is # alone.
bool RowSource::has_lost_number(std::size_t line) const {
    const std::span cells{cells_.data(), filled_length(cells_)};
    const std::string_view first = bare_cell(cells.front());
    bool row = false;
    if (may_be_comment(trim(cells.front())) || first == "#") {
        const auto is_entry = [&](auto cell) {
            return bare_cell(cell).starts_with('#') || kind_of_cell(cell, dialect) != CellKind::word;
        };
        // "#Table 1" and "#A051917" are comments even where a row has as many cells, but "#Num! 1" is not.
        const bool few = cells.size() <= (dialect.separator == ' ' ? 2U : 1U);
        const bool phrase = first.find(' ') != std::string_view::npos && (few || has_small_letter(first));
        const bool name = few && !first.ends_with('!') && !first.ends_with('?') &&
                          (has_small_letter(first) || std::ranges::any_of(first, is_digit));
        const bool full = cells.size() == width_ || (!few && cells_.size() == width_);
        row = full && !phrase && !name && std::ranges::all_of(cells.subspan(1), is_entry);
        if (!row || (first == "#" && !started_)) return row;
    }
    for (const std::string_view cell : cells) {
        const std::string_view text = bare_cell(cell);
        const auto lost = row || is_hashes(text) || text.starts_with("Err:5") ? text : spreadsheet_error(text);
        constexpr const char* cause = "a spreadsheet shows this for a formula that fails or a column too narrow";
        if (!lost.empty()) reject_line(line, quote(lost) + " is not a number\n" + cause);
    }
    return false;
}

/// A row with a slip in it is mostly numbers, and a header is all numbers after its corner.
bool RowSource::is_prose(std::string_view text) const {
    // A last row that is dropped leaves no trace, so a note below the table needs a real word.
    const auto may_be_entry = [](char c) { return is_letter(c) || is_digit(c) || c == '?' || c == '#'; };
    if (started_ && !has_prose_word(text) && std::ranges::any_of(text, may_be_entry)) return false;

    std::size_t numbers = 0;
    std::size_t leading_words = 0;
    std::size_t later_words = 0;
    bool spelled_out = false; // A word such as "Table", and not a sign such as x\y or $\otimes$.
    for (const std::string_view cell : cells_) {
        const CellKind kind = kind_of_cell(cell, dialect);
        if (kind == CellKind::word && !written_exponent(cell)) {
            ++(numbers == 0 ? leading_words : later_words);
            spelled_out |= cell.find('\\') == std::string_view::npos && std::ranges::count_if(cell, is_letter) > 2;
        } else if (kind != CellKind::blank) {
            ++numbers;
        }
    }
    if (leading_words == 0) return numbers < later_words;
    const std::size_t most_in_a_title = dialect.separator == ' ' ? 2 : 1; // Table 1, or December 12 2006.
    return numbers <= 3 * later_words || (spelled_out && numbers <= most_in_a_title) || numbers < leading_words - 1;
}

/// Whether a line of words has as many cells as a row, and is neither a heading, a sentence nor an ellipsis.
bool RowSource::is_shaped_like_a_row(std::string_view text) const {
    const std::span cells{cells_.data(), filled_length(cells_)};
    if (cells.size() != width_ || text.find("dots") != std::string_view::npos) return false;
    const std::string_view first = bare_cell(cells.front());
    const auto is_number = [&](auto cell) { return kind_of_cell(cell, dialect) == CellKind::number; };
    const auto is_phrase = [](auto cell) { return bare_cell(cell).find(' ') != std::string_view::npos; };
    const bool repeats = width_ > 1 && std::ranges::all_of(cells, [&](auto cell) { return bare_cell(cell) == first; });
    if (is_number(first) || (repeats && has_prose_word(first))) return true;

    const auto numbers = std::ranges::count_if(cells, is_number);
    const bool spaced = dialect.separator == ' ';
    const bool capitalised = first.size() > 1 && first[0] >= 'A' && first[0] <= 'Z' && has_small_letter(first);
    if (capitalised && (started_ ? blanks_ != 0 : spaced)) return false;
    if (numbers == 0 && (!started_ || !has_prose_word(text))) return false;
    return spaced ? std::ranges::count_if(cells, has_prose_word) <= 1
                  : numbers > (capitalised ? 1 : 0) || std::ranges::none_of(cells, is_phrase);
}

} // namespace nimbers::detail
