#include "tables/read/cells.hpp"

namespace nimbers::detail {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view hexadecimal_cell_digits = "0123456789abcdefABCDEF";

/// What spreadsheets, Markdown, LaTeX and people put around a number, which stands at the ~.
constexpr std::array<std::string_view, 18> cell_wrappers{
    "\"~\"", "=\"~\"",      "“~”",         "'~'",         "'~",     "**~**", "__~__", "`~`", "$~$",
    "{~}",   "\\textbf{~}", "\\mathbf{~}", "\\texttt{~}", "\\bf ~", "x=~",   "y=~",   "~:",  "~\x1A"};

bool consists_of(std::string_view text, std::string_view characters) {
    return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

bool is_plain_number(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_digit);
}

bool marks_undefined(std::string_view text) {
    constexpr std::array<std::string_view, 12> marks{"",    "-",   "–",    "—",    ".",     "na",
                                                     "n/a", "nan", "null", "none", "undef", "undefined"};
    return text.size() <= marks.back().size() && std::ranges::count(marks, to_lower(text)) != 0;
}

/// The digits of 1,234,567 and the like: one mark throughout, before each group of three.
std::optional<std::string> without_thousands(std::string_view text) {
    const std::size_t lead = text.find_first_not_of(decimal_digits);
    if (lead == 0 || lead > 3 || text.front() == '0') return std::nullopt;
    const std::string_view mark = text.substr(lead, text.find_first_of(decimal_digits, lead) - lead);
    constexpr std::array<std::string_view, 7> marks{",", ".", "'", "’", "_", "\\,", "{,}"};
    if (space_length(mark) != mark.size() && std::ranges::count(marks, mark) == 0) return std::nullopt;
    if (mark == "\t" || mark == "\n") return std::nullopt;

    std::string digits{text.substr(0, lead)};
    for (text.remove_prefix(lead); !text.empty(); text.remove_prefix(mark.size() + 3)) {
        if (!text.starts_with(mark) || text.size() < mark.size() + 3) return std::nullopt;
        digits += text.substr(mark.size(), 3);
    }
    return is_plain_number(digits) ? std::optional{digits} : std::nullopt;
}

/// Whether this is 12.000, which is twelve or twelve thousand.
bool may_be_decimals(std::string_view text) {
    return (text.ends_with(".000") || text.ends_with(",000")) && is_plain_number(text.substr(0, text.size() - 4));
}

struct CellReading {
    CellKind kind;
    std::string text{}; ///< For a number, what parse_label reads; for an inexact one, what is wrong with it.
};

CellReading interpret_decimal(std::string_view text, const Dialect& dialect) {
    // Between bars, spaces set the entries of a ruled table apart.
    const bool spaced_row = dialect.separator == '|' && text.find(' ') != std::string_view::npos;
    if (auto digits = spaced_row ? std::nullopt : without_thousands(text)) {
        const bool decimal_mark = text.find('.') != std::string_view::npos || dialect.separator == ';';
        if (dialect.thousands || !decimal_mark || !may_be_decimals(text)) return {CellKind::number, std::move(*digits)};
        return {CellKind::inexact, " may have three decimals or a thousands separator\nsave the table without either"};
    }
    const auto take = [&](std::string_view prefix) {
        const bool present = text.starts_with(prefix);
        if (present) text.remove_prefix(prefix.size());
        return present;
    };
    const auto take_digits = [&] {
        const std::string_view digits = text.substr(0, text.find_first_not_of(decimal_digits));
        text.remove_prefix(digits.size());
        return digits;
    };
    const bool negative = !take("+") && (take("-") || take("−"));
    const std::string_view whole = take_digits();
    const bool pointed = take(".") || take(",");
    const std::string_view fraction = take_digits();
    const bool scaled = take("e") || take("E");
    const bool divided = scaled && !take("+") && take("-");
    const std::string_view exponent = scaled ? take_digits() : "0";
    if (whole.empty() || (pointed && fraction.empty()) || exponent.empty() || !text.empty()) return {CellKind::word};
    // Scientific notation is exact only if it shows every digit down to the units.
    const std::optional<Word> shift = parse_decimal_word(exponent);
    if (divided || !shift || *shift > fraction.size()) {
        return {CellKind::inexact, " has lost digits: entries were rounded to scientific notation\n"
                                   "a spreadsheet does this; save the table again with its cells formatted as text"};
    }
    if (negative) return {CellKind::inexact, " is not a label: labels are not negative"};
    if (fraction.find_first_not_of('0', *shift) != std::string_view::npos)
        return {CellKind::inexact, " is not a label: labels are whole numbers"};
    return {CellKind::number, std::string{whole}.append(fraction.substr(0, *shift))};
}

CellReading interpret_cell(std::string_view cell, const Dialect& dialect) {
    std::string_view text = bare_cell(cell);
    if (marks_undefined(text)) return {CellKind::blank};
    if (text.starts_with("\\*")) text.remove_prefix(1);
    if (const std::size_t star = star_length(text); star != 0) {
        text.remove_prefix(star);
        if (text.empty()) return {dialect.stars ? CellKind::number : CellKind::word, "1"};
    }
    if (dialect.hexadecimal && consists_of(text, hexadecimal_cell_digits))
        return {CellKind::number, "0x" + std::string{text}};
    const std::string prefix = to_lower(text.substr(0, 2));
    if ((prefix == "0x" && consists_of(text.substr(2), hexadecimal_cell_digits)) ||
        (prefix == "0b" && consists_of(text.substr(2), "01"))) {
        return {CellKind::number, std::string{text}};
    }
    std::string narrow; // With the full-width digits of East Asian keyboards as ASCII.
    for (bool wide = false; !text.empty(); text.remove_prefix(wide ? 3 : 1)) {
        wide = text.substr(0, 3) >= "０" && text.substr(0, 3) <= "９";
        narrow += wide ? static_cast<char>('0' + (text[2] & 0x0F)) : text.front();
    }
    return interpret_decimal(narrow, dialect);
}

} // namespace

std::string_view bare_cell(std::string_view cell) {
    for (;;) {
        cell = trim(cell);
        if (cell.empty() || (is_digit(cell.front()) && is_digit(cell.back()))) return cell;
        const auto wrapper = std::ranges::find_if(cell_wrappers, [&](std::string_view form) {
            const std::size_t at = form.find('~');
            return cell.size() + 1 >= form.size() && cell.starts_with(form.substr(0, at)) &&
                   cell.ends_with(form.substr(at + 1));
        });
        if (wrapper == cell_wrappers.end()) return cell;
        cell = cell.substr(wrapper->find('~'), cell.size() + 1 - wrapper->size());
    }
}

CellKind kind_of_cell(std::string_view cell, const Dialect& dialect) {
    return is_plain_number(cell) ? CellKind::number : interpret_cell(cell, dialect).kind;
}

bool read_cell(std::string_view cell, const Dialect& dialect, Integer& number) {
    auto word = parse_decimal_word(cell);
    if (!word) word = parse_decimal_word(cell = bare_cell(cell));
    if (!dialect.hexadecimal && (word || is_plain_number(cell))) {
        word ? number = *word : number = parse_label(cell);
        return true;
    }
    const CellReading reading = interpret_cell(cell, dialect);
    if (reading.kind == CellKind::blank) return false;
    if (reading.kind == CellKind::word) {
        const bool hexadecimal = consists_of(cell, hexadecimal_cell_digits);
        reject_table(quote(cell) + " is not a number" +
                     (hexadecimal ? "\nif the file is in hexadecimal without 0x, say so with --hex" : ""));
    }
    if (reading.kind == CellKind::inexact) reject_table(quote(cell) + reading.text);
    number = parse_label(reading.text);
    return true;
}

std::optional<Word> written_exponent(std::string_view cell) {
    cell = bare_cell(cell);
    return cell.starts_with("2^") ? parse_decimal_word(bare_cell(cell.substr(2))) : std::nullopt;
}

bool is_corner_sign(std::string_view cell, const Dialect& dialect) {
    // The last two bytes start × and the mathematical operators.
    return kind_of_cell(cell, dialect) == CellKind::word && !written_exponent(cell) &&
           bare_cell(cell).find_first_of("*+^\\\xC3\xE2") != std::string_view::npos;
}

bool shows_thousands(std::string_view cell) {
    cell = bare_cell(cell);
    return cell.find_first_of(".,") != std::string_view::npos && !may_be_decimals(cell) && without_thousands(cell);
}

bool is_hashes(std::string_view text) {
    return text.size() > 1 && consists_of(text, "#");
}

bool has_prose_word(std::string_view text) {
    while (!text.empty()) {
        const auto end = std::ranges::find_if_not(text, is_letter);
        const std::string_view word{text.begin(), end};
        if (word.size() > 1 && !consists_of(word.substr(word[0] == 'x' ? 1 : 0), hexadecimal_cell_digits) &&
            !marks_undefined(word))
            return true;
        text.remove_prefix(std::max<std::size_t>(word.size(), 1));
    }
    return false;
}

std::size_t filled_length(std::span<const std::string_view> cells) {
    std::size_t length = cells.size();
    while (length > 0 && bare_cell(cells[length - 1]).empty()) --length;
    return length;
}

} // namespace nimbers::detail
