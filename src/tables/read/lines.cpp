#include "tables/read/lines.hpp"

namespace nimbers::detail {
namespace {

constexpr std::size_t enough_to_tell = 80; // Bytes after a #, so that a line full of them is not read for each.
constexpr auto is_alphanumeric = [](char c) { return is_digit(c) || is_letter(c); };

bool holds_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

std::size_t prefix_length(std::string_view text, std::initializer_list<std::string_view> prefixes) {
    const auto found = std::ranges::find_if(prefixes, [&](std::string_view p) { return text.starts_with(p); });
    return found == prefixes.end() ? 0 : found->size();
}

/// Whether a text starts with what a spreadsheet shows in place of a number: #N/A, or ### before more cells or nothing.
bool starts_with_lost_number(std::string_view text) {
    if (!spreadsheet_error(text).empty()) return true;
    const std::string_view hashes = text.substr(0, text.find_first_not_of('#'));
    if (!is_hashes(hashes)) return false;
    const std::string_view rest = trim(text.substr(hashes.size(), enough_to_tell));
    if (rest.empty() || prefix_length(rest, {",", ";", "\"", "|", "&", "\\\\"}) != 0) return true;
    return !spreadsheet_error(rest).empty() || ((is_digit(rest[0]) || rest[0] == '#') && !has_prose_word(rest));
}

bool is_ruled(std::string_view text) {
    // The last two are how the characters for drawing boxes start.
    return std::ranges::none_of(text, is_alphanumeric) &&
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
    const std::string_view first_cell{row.begin(), std::ranges::find(row, '&')};
    const std::size_t start = first_cell.rfind("\\begin{");
    if (start == std::string_view::npos) return row;
    row.remove_prefix(row.find('{', start));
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
    return trim(text).starts_with('\\') || std::ranges::none_of(text, is_alphanumeric);
}

/// A fixed space between two digits groups thousands, if ordinary spaces set the numbers apart.
std::size_t gap_length(std::string_view line, std::size_t i, bool has_plain_spaces) {
    if (is_digit(line[i])) return 0;
    if (line[i] == ' ') return 1;
    const std::size_t length = space_length(line.substr(i));
    if (length == 0) return prefix_length(line.substr(i), {"|", "│", "┃", "║", "¦"});
    const bool in_number = i > 0 && is_digit(line[i - 1]) && i + length < line.size() && is_digit(line[i + length]);
    return length > 1 && in_number && has_plain_spaces ? 0 : length;
}

void add_cell(Cells& cells, std::string_view cell) {
    if (cells.size() == most_row_entries + 2) throw LimitExceeded{"a row is limited to 2^20 entries"};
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

/// Whether a text that may be a comment is the rest of a row instead: "#NV, 6, 4", but not "#Row 1" or "#TODO".
bool continues_row(std::string_view text) {
    const std::string_view word = text.substr(0, text.find_first_of(" ,;\t"));
    if (!has_small_letter(word) && starts_with_numbers(text.substr(word.size(), enough_to_tell))) return true;
    return holds_any(text, {"&", "|", "\\\\"});
}

/// Where a comment follows a row. In quotes, or as a cell of its own, # or % starts none.
std::size_t row_length(std::string_view line) {
    bool quoted = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '"') quoted = !quoted;
        if ((line[i] != '#' && line[i] != '%' && line[i] != '/') || quoted || i == 0) continue;
        const std::string_view rest = line.substr(i);
        const bool apart = line[i - 1] == ' ' || line[i - 1] == '\t' || (line[i] == '/' && line[i - 1] != ':');
        if (!apart || prefix_length(trim(rest.substr(1)), {",", ";", "|", "&"}) != 0) continue;
        if (is_comment(rest) || (may_be_comment(rest) && !continues_row(rest))) return i;
    }
    return line.size();
}

/// A tie goes to the later one, which is the less likely to occur inside a number.
constexpr std::string_view table_separators = " ,|&;\t";

/// The dialect with the separator that makes most lines rows of numbers, and how many it makes so.
std::pair<Dialect, std::size_t> best_dialect(std::span<const std::string_view> lines, Dialect dialect) {
    constexpr std::size_t enough_bytes = std::size_t{1} << 16;
    constexpr std::size_t enough_lines = 3;
    Dialect best;
    std::pair<std::size_t, std::size_t> best_rank;
    Cells cells;
    for (const char separator : table_separators) {
        dialect.separator = separator;
        std::size_t rows = 0;
        std::size_t all_numbers = 0;
        bool separates = separator == ' ';
        for (std::size_t i = 0, bytes = 0; i < lines.size() && (i < enough_lines || bytes < enough_bytes); ++i) {
            bytes += lines[i].size();
            split_cells(lines[i], separator, cells);
            const auto kind = [&](std::string_view cell) { return kind_of_cell(cell, dialect); };
            const auto words = static_cast<std::size_t>(std::ranges::count(cells, CellKind::word, kind));
            const std::size_t numbers = cells.size() - words - std::ranges::count(cells, CellKind::blank, kind);
            const bool header = words == 1 && numbers > 1 && kind(cells.front()) == CellKind::word;
            rows += header || (numbers != 0 && words == 0) ? 1 : 0;
            all_numbers += numbers;
            separates = separates || (numbers != 0 && cells.size() > 1);
        }
        const std::pair rank{rows, rows == 0 ? all_numbers : 0};
        if (separates && rank >= best_rank) std::tie(best, best_rank) = std::pair{dialect, rank};
    }
    return {best, best_rank.first};
}

bool has_starred_number(std::string_view line) {
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
        const std::size_t length = is_digit(line[i]) ? 0 : star_length(line.substr(i));
        if (length == 0 || i + length == line.size() || !is_digit(line[i + length])) continue;
        if (i == 0 || (line[i - 1] != '*' && !is_alphanumeric(line[i - 1]))) return true;
    }
    return false;
}

} // namespace

bool may_be_comment(std::string_view text) {
    if (text.starts_with("\"#")) text.remove_prefix(1);
    if (!text.starts_with('#') || starts_with_lost_number(text)) return false;
    const auto between = [next = text.substr(1, 2)](auto low, auto high) { return next >= low && next < high; };
    return between("A", "[") || between("¡", "ß") || between("Ā", "ƀ") || between("Α", "α") || between("Ѐ", "а") ||
           prefix_length(text.substr(1), {",", ";", "\t", "|", " |", "\""}) != 0;
}

bool is_comment(std::string_view text) {
    if (text.starts_with("\"#")) text.remove_prefix(1);
    return prefix_length(text, {"#", "%", "//"}) != 0 && !starts_with_lost_number(text) && !may_be_comment(text);
}

bool starts_with_numbers(std::string_view line) {
    const auto first = std::ranges::find_if(line, is_alphanumeric);
    return first != line.end() && is_digit(*first) && !has_prose_word(line);
}

bool ends_in_quoted_cell(std::string_view line) {
    if (std::ranges::count(line, '"') % 2 == 0 || prefix_length(trim(line), {"#", "%", "//"}) != 0) return false;
    std::size_t last = line.rfind('"');
    while (last > 1 && line[last - 1] == '"') last = line.rfind('"', last - 2); // A doubled quote is text.
    return last == 0 || (last < row_length(line) && prefix_length(line.substr(last - 1), {",", ";", "\t"}) != 0);
}

LineParts::LineParts(std::string_view line) {
    while (line.starts_with('>')) line.remove_prefix(line.starts_with("> ") ? 2 : 1); // Quoted in mail.
    const std::string_view text = trim(line);
    if (is_comment(text) || is_ruled(text) || text.starts_with("```")) return;

    if (!may_be_comment(text)) line = line.substr(0, row_length(line));
    latex_ = may_be_comment(text) ? text.ends_with("\\\\") : line.find('\\') != std::string_view::npos;
    rest_ = latex_ ? line.substr(0, line.find('%')) : line;
}

std::optional<std::string_view> LineParts::next() {
    const std::optional<std::string_view> part = latex_ ? next_latex_row() : std::exchange(rest_, std::nullopt);
    // A row of a matrix, as algebra systems print it; or one that goes on for ever, as the OEIS does.
    std::string_view row = trim(part.value_or(""));
    for (const std::string_view dots : {"...", "…"}) {
        if (row.ends_with(dots) && starts_with_numbers(row)) return part->substr(0, part->rfind(dots));
    }
    if (row.ends_with(',') || row.ends_with("]~")) row.remove_suffix(1); // PARI marks a column with ~.
    const bool braced = row.starts_with('{') && row.find('}') == row.size() - 1 && !latex_;
    const bool tuple = row.starts_with('(') && row.ends_with(')') && holds_any(row, {","}) && starts_with_numbers(row);
    return braced || tuple || (row.starts_with('[') && row.ends_with(']')) ? row.substr(1, row.size() - 2) : part;
}

std::optional<std::string_view> LineParts::next_latex_row() {
    for (std::string_view& rest = *rest_; !rest.empty();) {
        const std::size_t length = latex_row_length(rest);
        const std::string_view row = without_latex_rules(without_latex_opening(rest.substr(0, length)));
        rest.remove_prefix(length);
        if (const std::size_t mark = prefix_length(rest, {"\\\\*", "\\\\"}); mark != 0) {
            rest.remove_prefix(mark);
            take_latex_argument(rest, '[', ']');
            return trim(row).empty() && !row.empty() ? "{}" : row; // An empty cell, and no blank line.
        }
        rest.remove_prefix(prefix_length(rest, {"\\end"}));
        take_latex_argument(rest, '{', '}');
        if (!is_latex_frame(row)) return row;
    }
    return std::nullopt;
}

void split_cells(std::string_view line, char separator, Cells& cells, std::size_t margin) {
    cells.clear();
    if (separator != ';' && line.ends_with(';')) line.remove_suffix(1);
    separator == ' ' ? split_at_spaces(line, cells) : split_at(line, separator, cells);
    const auto first = cells.begin() + static_cast<std::ptrdiff_t>(std::min(margin, cells.size()));
    if (filled_length({cells.begin(), first}) != 0) reject_table("this row starts to the left of those above it");
    cells.erase(cells.begin(), first);
}

std::vector<std::size_t> cell_ends(std::string_view line, std::span<const std::string_view> cells) {
    std::vector<std::size_t> ends;
    const char* counted_to = line.data();
    for (const std::string_view cell : cells) {
        const char* const end = cell.data() + cell.size();
        ends.push_back((ends.empty() ? 0 : ends.back()) + count_characters({std::exchange(counted_to, end), end}));
    }
    return ends;
}

Dialect guess_dialect(std::span<const std::string_view> lines, bool hexadecimal) {
    Dialect start{.hexadecimal = hexadecimal, .stars = std::ranges::any_of(lines, has_starred_number)};
    auto [dialect, rows] = best_dialect(lines, start);
    if (!hexadecimal && 2 * rows < lines.size()) {
        start.hexadecimal = true;
        const auto [other, other_rows] = best_dialect(lines, start);
        if (other_rows > 2 * rows + 1) dialect = other;
    }
    const auto is_group = [](auto cell) { return cell.size() == 3 && cell[0] == '0' && parse_decimal_word(cell); };
    Cells cells;
    for (const std::string_view line : lines) {
        split_cells(line, dialect.separator, cells);
        if (std::ranges::any_of(cells, shows_thousands)) dialect.thousands = true;
        if (dialect.separator == ',' && std::ranges::any_of(cells, is_group)) dialect.commas_in_numbers = true;
    }
    return dialect;
}

std::string name_of_separator(char separator) {
    constexpr const char* names[] = {"spaces", "commas", "bars", "ampersands", "semicolons", "tabs"};
    return names[table_separators.find(separator)];
}

} // namespace nimbers::detail
