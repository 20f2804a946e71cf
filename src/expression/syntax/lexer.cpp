#include "expression/syntax/lexer.hpp"

#include <nimbers/core/errors.hpp>

#include "core/text.hpp"
#include "input/spreadsheet.hpp"

#include <algorithm>
#include <utility>

namespace nimbers::detail {
namespace {

/// A longer spelling comes before any that it starts with.
constexpr std::pair<std::string_view, Symbol> symbol_spellings[] = {
    {"**", Symbol::caret},
    {"*", Symbol::star},
    {"+", Symbol::plus},
    {"-", Symbol::minus},
    {"/", Symbol::slash},
    {"%", Symbol::percent},
    {"^", Symbol::caret},
    {"(", Symbol::open_parenthesis},
    {")", Symbol::close_parenthesis},
    {"[", Symbol::open_bracket},
    {"]", Symbol::close_bracket},
    {",", Symbol::comma},
    {"==", Symbol::equal},
    {"=", Symbol::assign},
    {"!=", Symbol::not_equal},
    {":=", Symbol::define},
    {"<=", Symbol::at_most},
    {"<", Symbol::less},
    {">=", Symbol::at_least},
    {">", Symbol::greater},
    {"≠", Symbol::not_equal},
    {"≤", Symbol::at_most},
    {"≥", Symbol::at_least},
    {"⊕", Symbol::circled_plus},
    {"⊗", Symbol::circled_times},
    {"⁎", Symbol::star},
    {"∗", Symbol::star},
    {"×", Symbol::cross},
    {"·", Symbol::cross},
    {"⋅", Symbol::cross},
    {"÷", Symbol::slash},
    {"−", Symbol::minus},
    {"–", Symbol::minus},
};

/// The bytes of the Latin or Greek letter or underscore that `text` starts with; otherwise 0.
std::size_t letter_length(std::string_view text) {
    if (text.empty()) return 0;
    if (is_letter(text.front()) || text.front() == '_') return 1;
    const std::string_view first = text.substr(0, 2);
    return first >= "Α" && first <= "ω" ? character_length(text) : 0;
}

std::size_t number_length(std::string_view text) {
    return static_cast<std::size_t>(
        std::ranges::find_if_not(text, [](char c) { return is_digit(c) || is_letter(c) || c == '.' || c == '_'; }) -
        text.begin());
}

[[noreturn]] void throw_stray_character(std::string_view rest, std::size_t offset) {
    const std::string_view character = rest.substr(0, std::max<std::size_t>(character_length(rest), 1));
    const bool superscript =
        character.size() > 1 && std::string_view{"⁰¹²³⁴⁵⁶⁷⁸⁹⁻"}.find(character) != std::string_view::npos;
    const char* const way_out = superscript              ? "\nwrite a power as x^2"
                                : rest.starts_with("<<") ? "\nwrite 1 << 64 as [2^64]"
                                : character == "{"       ? "\nwrite parentheses in place of braces"
                                : character == ";"       ? "\ngive each statement a line or an argument of its own"
                                                         : "";
    throw ParseError{quote(character) + " has no meaning in an expression" + way_out, offset, character.size()};
}

} // namespace

std::size_t name_length(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size()) {
        const std::size_t step = length != 0 && is_digit(text[length]) ? 1 : letter_length(text.substr(length));
        if (step == 0) break;
        length += step;
    }
    return length;
}

Token next_token(std::string_view text, std::uint32_t offset) {
    while (offset < text.size() && text[offset] == ' ') ++offset;
    std::string_view rest = text.substr(offset);
    while (const std::size_t length = space_length(rest)) rest.remove_prefix(length);
    const auto begin = static_cast<std::uint32_t>(text.size() - rest.size());
    const auto token = [&](Symbol symbol, std::size_t length) {
        return Token{symbol, begin, begin + static_cast<std::uint32_t>(length)};
    };

    if (rest.empty() || rest.front() == '#') {
        const std::string_view lost = spreadsheet_error(rest);
        if (lost.empty()) return token(Symbol::end, 0);
        throw ParseError{quote(lost) + " is a spreadsheet's error, not a number", begin, lost.size()};
    }
    if (is_digit(rest.front()) || rest.front() == '.') return token(Symbol::number, number_length(rest));
    if (rest.starts_with("<<")) throw_stray_character(rest, begin);
    for (const auto& [spelling, symbol] : symbol_spellings) {
        if (rest.front() == spelling.front() && rest.starts_with(spelling)) return token(symbol, spelling.size());
    }
    if (const std::size_t length = name_length(rest)) return token(Symbol::name, length);
    throw_stray_character(rest, begin);
}

} // namespace nimbers::detail
