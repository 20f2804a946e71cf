#include "tables/read/cells.hpp"

#include <nimbers/core/label.hpp>

#include "core/text.hpp"
#include "tables/read/faults.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace nimbers::detail {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view hexadecimal_cell_digits = "0123456789abcdefABCDEF";

/// What spreadsheets, Markdown, LaTeX and people put around a number.
constexpr std::array<std::pair<std::string_view, std::string_view>, 18> cell_wrappers{{
    {"\"", "\""},
    {"=\"", "\""},
    {"“", "”"},
    {"'", "'"},
    {"'", ""},
    {"**", "**"},
    {"__", "__"},
    {"`", "`"},
    {"$", "$"},
    {"{", "}"},
    {"\\textbf{", "}"},
    {"\\mathbf{", "}"},
    {"\\texttt{", "}"},
    {"\\bf ", ""},
    {"x=", ""},
    {"y=", ""},
    {"", ":"},
    {"", "\x1A"},
}};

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
    if (mark == "\t") return std::nullopt;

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

/// A number with an optional sign, fraction and exponent, in its parts.
struct Numeral {
    bool negative = false;
    std::string_view whole;
    std::string_view fraction;
    std::string_view exponent; ///< With any minus sign.
};

std::optional<Numeral> read_numeral(std::string_view text) {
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
    Numeral numeral;
    numeral.negative = !take("+") && (take("-") || take("−"));
    numeral.whole = take_digits();
    if (take(".") || take(",")) {
        numeral.fraction = take_digits();
        if (numeral.fraction.empty()) return std::nullopt;
    }
    if (take("e") || take("E")) {
        const bool plus = take("+");
        numeral.exponent = text;
        if (!plus) take("-");
        if (take_digits().empty()) return std::nullopt;
    }
    return !numeral.whole.empty() && text.empty() ? std::optional{numeral} : std::nullopt;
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
    const auto numeral = read_numeral(text);
    if (!numeral) return {CellKind::word};
    // Scientific notation is exact only if it shows every digit down to the units.
    const std::optional<Word> shift = numeral->exponent.empty() ? 0 : parse_decimal_word(numeral->exponent);
    if (!shift || *shift > numeral->fraction.size()) {
        return {CellKind::inexact, " has lost digits: entries were rounded to scientific notation\n"
                                   "a spreadsheet does this; save the table again with its cells formatted as text"};
    }
    if (numeral->negative) return {CellKind::inexact, " is not a label: labels are not negative"};
    if (numeral->fraction.find_first_not_of('0', *shift) != std::string_view::npos) {
        return {CellKind::inexact, " is not a label: labels are whole numbers"};
    }
    return {CellKind::number, std::string{numeral->whole}.append(numeral->fraction.substr(0, *shift))};
}

/// With the full-width digits of East Asian keyboards as ASCII.
std::string with_narrow_digits(std::string_view text) {
    std::string narrow;
    while (!text.empty()) {
        const bool wide = text.substr(0, 3) >= "０" && text.substr(0, 3) <= "９";
        narrow += wide ? static_cast<char>('0' + (text[2] & 0x0F)) : text.front();
        text.remove_prefix(wide ? 3 : 1);
    }
    return narrow;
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
    return interpret_decimal(with_narrow_digits(text), dialect);
}

} // namespace

std::string_view bare_cell(std::string_view cell) {
    for (;;) {
        cell = trim(cell);
        if (cell.empty() || (is_digit(cell.front()) && is_digit(cell.back()))) return cell;
        const auto wrapper = std::ranges::find_if(cell_wrappers, [&](const auto& marks) {
            return cell.size() >= marks.first.size() + marks.second.size() && cell.starts_with(marks.first) &&
                   cell.ends_with(marks.second);
        });
        if (wrapper == cell_wrappers.end()) return cell;
        cell.remove_prefix(wrapper->first.size());
        cell.remove_suffix(wrapper->second.size());
    }
}

CellKind kind_of_cell(std::string_view cell, const Dialect& dialect) {
    return is_plain_number(cell) ? CellKind::number : interpret_cell(cell, dialect).kind;
}

bool read_cell(std::string_view cell, const Dialect& dialect, Integer& number) {
    if (!dialect.hexadecimal) {
        auto word = parse_decimal_word(cell);
        if (!word) word = parse_decimal_word(cell = bare_cell(cell));
        if (word) {
            number = *word;
            return true;
        }
        if (is_plain_number(cell)) {
            number = parse_label(cell);
            return true;
        }
    }
    const CellReading reading = interpret_cell(cell, dialect);
    if (reading.kind == CellKind::blank) return false;
    if (reading.kind == CellKind::word) {
        const bool hexadecimal = consists_of(bare_cell(cell), hexadecimal_cell_digits);
        reject_table(quote(bare_cell(cell)) + " is not a number" +
                     (hexadecimal ? "\nif the file is in hexadecimal without 0x, say so with --hex" : ""));
    }
    if (reading.kind == CellKind::inexact) reject_table(quote(bare_cell(cell)) + reading.text);
    number = parse_label(reading.text);
    return true;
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
        if (word.size() > 1 && !consists_of(word, hexadecimal_cell_digits) && !marks_undefined(word)) return true;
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
