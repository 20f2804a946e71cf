#include "tables/read/lines.hpp"

#include "core/text.hpp"
#include "input/spreadsheet.hpp"

#include <nimbers/core/errors.hpp>

#include <algorithm>
#include <initializer_list>
#include <utility>

namespace nimbers::detail {
namespace {

/// Past this a row's cells would take more memory than its text by far.
constexpr std::size_t most_cells = (std::size_t{1} << 20) + 2;

bool holds_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

std::size_t prefix_length(std::string_view text, std::initializer_list<std::string_view> prefixes) {
    const auto found = std::ranges::find_if(prefixes, [&](std::string_view p) { return text.starts_with(p); });
    return found == prefixes.end() ? 0 : found->size();
}

std::size_t bar_length(std::string_view text) {
    return prefix_length(text, {"|", "│", "┃", "║", "¦"});
}

/// Whether a text starts with what a spreadsheet shows in place of a number: #N/A, or ### before more cells or nothing.
bool starts_with_lost_number(std::string_view text) {
    constexpr std::size_t enough_to_tell = 80;
    if (!spreadsheet_error(text).empty()) return true;
    const std::string_view hashes = text.substr(0, text.find_first_not_of('#'));
    if (!is_hashes(hashes)) return false;
    const std::string_view rest = trim(text.substr(hashes.size(), enough_to_tell));
    if (rest.empty() || prefix_length(rest, {",", ";", "\"", "|", "&"}) != 0) return true;
    return !spreadsheet_error(rest).empty() || ((is_digit(rest[0]) || rest[0] == '#') && !has_prose_word(rest));
}

bool is_comment(std::string_view text) {
    if (text.starts_with("\"#")) text.remove_prefix(1);
    return prefix_length(text, {"#", "%", "//"}) != 0 && !starts_with_lost_number(text);
}

bool is_ruled(std::string_view text) {
    // The last two are how the characters for drawing boxes start.
    return std::ranges::none_of(text, [](char c) { return is_digit(c) || is_letter(c); }) &&
           holds_any(text,
                     {"--", "==", "__", "**", "~~", "``", "-:", "|-|", "$$", "——", "{", "}", "\xE2\x94", "\xE2\x95"});
}

/// Takes an argument of a LaTeX command from the start of `text`, if one is there in these brackets.
std::string_view take_latex_argument(std::string_view& text, char open, char close) {
    const std::string_view rest = trim(text);
    if (!rest.starts_with(open)) return {};
    std::size_t length = 0;
    for (std::size_t depth = 0; length < rest.size();) {
        const char c = rest[length++];
        if (c == open) ++depth;
        if (c == close && --depth == 0) break;
    }
    text = rest.substr(length);
    return rest.substr(0, length);
}

/// Without the start of the environment that a row is in, and whatever leads up to it.
std::string_view without_latex_opening(std::string_view row) {
    constexpr std::string_view command = "\\begin";
    const std::string_view first_cell{row.begin(), std::ranges::find(row, '&')};
    const std::size_t start = first_cell.rfind("\\begin{");
    if (start == std::string_view::npos) return row;
    row.remove_prefix(start + command.size());
    const std::string_view name = take_latex_argument(row, '{', '}');
    if (holds_any(name, {"tabular*", "tabularx", "tabulary"})) take_latex_argument(row, '{', '}'); // The width.
    take_latex_argument(row, '[', ']');
    if (!holds_any(name, {"matrix"})) take_latex_argument(row, '{', '}'); // The columns.
    return row;
}

std::string_view without_latex_rules(std::string_view row) {
    for (;;) {
        const std::string_view text = trim(row);
        const std::size_t whole = prefix_length(text, {"\\hline", "\\toprule", "\\midrule", "\\bottomrule"});
        const std::size_t partial = prefix_length(text, {"\\cline", "\\cmidrule", "\\hhline"});
        if (whole + partial == 0) return row;
        row = text.substr(whole + partial);
        take_latex_argument(row, '[', ']');
        if (partial == 0) continue;
        take_latex_argument(row, '(', ')');
        take_latex_argument(row, '{', '}');
    }
}

/// Where a row ends: at two backslashes, at the end of its environment, or with the text.
std::size_t latex_row_length(std::string_view text) {
    std::size_t at = 0;
    while (at < text.size() && (text[at] != '\\' || prefix_length(text.substr(at), {"\\\\", "\\end{"}) == 0)) ++at;
    return at;
}

/// Whether a text that no command marks as a row is only commands or punctuation.
bool is_latex_frame(std::string_view text) {
    if (holds_any(text, {"&"}) || kind_of_cell(text, {}) == CellKind::number) return false;
    return trim(text).starts_with('\\') ||
           std::ranges::none_of(text, [](char c) { return is_digit(c) || is_letter(c); });
}

/// A fixed space between two digits groups thousands, if ordinary spaces set the numbers apart.
std::size_t gap_length(std::string_view line, std::size_t i, bool has_plain_spaces) {
    const char c = line[i];
    if (is_digit(c)) return 0;
    if (c == ' ') return 1;
    const std::size_t length = space_length(line.substr(i));
    if (length == 0) return bar_length(line.substr(i));
    const bool in_number = i > 0 && is_digit(line[i - 1]) && i + length < line.size() && is_digit(line[i + length]);
    return length > 1 && in_number && has_plain_spaces ? 0 : length;
}

void add_cell(Cells& cells, std::string_view cell) {
    if (cells.size() == most_cells) throw LimitExceeded{"a row is limited to 2^20 entries"};
    cells.push_back(cell);
}

void split_at_spaces(std::string_view line, Cells& cells) {
    const bool has_plain_spaces = line.find(' ') != std::string_view::npos;
    std::size_t start = 0;
    for (std::size_t i = 0; i < line.size();) {
        const std::size_t gap = gap_length(line, i, has_plain_spaces);
        if (gap != 0 && i > start) add_cell(cells, line.substr(start, i - start));
        i += std::max<std::size_t>(gap, 1);
        if (gap != 0) start = i;
    }
    if (start < line.size()) add_cell(cells, line.substr(start));
}

void split_at(std::string_view line, char separator, Cells& cells) {
    if (separator == '|' && trim(line).starts_with('|')) {
        line = trim(line).substr(1);
        if (line.ends_with('|')) line.remove_suffix(1);
    }
    std::size_t start = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '"') quoted = !quoted;
        if (line[i] != separator || quoted) continue;
        add_cell(cells, line.substr(start, i - start));
        start = i + 1;
    }
    add_cell(cells, line.substr(start));
}

} // namespace

LineParts::LineParts(std::string_view line) {
    while (line.starts_with('>')) line.remove_prefix(line.starts_with("> ") ? 2 : 1); // Quoted in mail.
    const std::string_view text = trim(line);
    if (is_comment(text) || is_ruled(text) || text.starts_with("```")) return;

    for (std::size_t hash = line.find('#', 1); hash != std::string_view::npos; hash = line.find('#', hash + 1)) {
        if ((line[hash - 1] == ' ' || line[hash - 1] == '\t') && is_comment(line.substr(hash)))
            line = line.substr(0, hash);
    }
    latex_ = line.find('\\') != std::string_view::npos;
    rest_ = latex_ ? line.substr(0, line.find('%')) : line;
}

std::optional<std::string_view> LineParts::next() {
    const std::optional<std::string_view> part = latex_ ? next_latex_row() : std::exchange(rest_, std::nullopt);
    // A row of a matrix, as algebra systems print it.
    const std::string_view row = trim(part.value_or(""));
    if (row.starts_with('[') && row.ends_with(']')) return row.substr(1, row.size() - 2);
    return part;
}

std::optional<std::string_view> LineParts::next_latex_row() {
    for (std::string_view& rest = *rest_; !rest.empty();) {
        const std::size_t length = latex_row_length(rest);
        const std::string_view row = without_latex_rules(without_latex_opening(rest.substr(0, length)));
        rest.remove_prefix(length);
        if (const std::size_t mark = prefix_length(rest, {"\\\\*", "\\\\"}); mark != 0) {
            rest.remove_prefix(mark);
            take_latex_argument(rest, '[', ']');
            return row;
        }
        rest.remove_prefix(prefix_length(rest, {"\\end"}));
        take_latex_argument(rest, '{', '}');
        if (!is_latex_frame(row)) return row;
    }
    return std::nullopt;
}

void split_cells(std::string_view line, char separator, Cells& cells) {
    cells.clear();
    separator == ' ' ? split_at_spaces(line, cells) : split_at(line, separator, cells);
}

} // namespace nimbers::detail
