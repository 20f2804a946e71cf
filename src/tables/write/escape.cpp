#include "tables/write/escape.hpp"

#include <nimbers/core/errors.hpp>

#include "core/text.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace nimbers::detail {
namespace {

/// Joins spell(character) for each character of the text. A stray byte counts as one.
template <class Spell>
std::string respell(std::string_view text, Spell spell) {
    std::string out;
    while (!text.empty()) {
        const std::string_view character = text.substr(0, std::max<std::size_t>(character_length(text), 1));
        out += spell(character);
        text.remove_prefix(character.size());
    }
    return out;
}

bool is_one_of(std::string_view character, std::string_view ascii) {
    return ascii.find(character.front()) != std::string_view::npos;
}

constexpr std::string_view latex_specials = "\\{}$&#%^_~";

std::string latex_symbol(char special) {
    return "\\symbol{" + std::to_string(int{special}) + '}';
}

using LatexSign = std::pair<std::string_view, std::string_view>;
constexpr std::array<LatexSign, 11> latex_signs{{
    {"⊕", "$\\oplus$"},
    {"⊗", "$\\otimes$"},
    {"×", "$\\times$"},
    {"·", "$\\cdot$"},
    {"⋅", "$\\cdot$"},
    {"÷", "$\\div$"},
    {"≠", "$\\neq$"},
    {"⁎", "*"},
    {"∗", "*"},
    {"−", "-"},
    {"–", "-"},
}};

} // namespace

std::string as_heading(std::string_view expression) {
    return respell(trim(expression.substr(0, expression.find('#'))),
                   [](std::string_view character) { return space_length(character) != 0 ? " " : character; });
}

std::string json_string(std::string_view text) {
    const auto spell = [](std::string_view character) -> std::string {
        constexpr std::string_view hex = "0123456789abcdef";
        const auto byte = static_cast<unsigned char>(character.front());
        if (byte < ' ' || is_one_of(character, "\"\\")) return {'\\', 'u', '0', '0', hex[byte >> 4], hex[byte & 15]};
        return character_length(character) == 0 ? "\\ufffd" : std::string{character};
    };
    return '"' + respell(text, spell) + '"';
}

std::string csv_heading(std::string_view heading) {
    // A spreadsheet would take -x for a formula of its own. No expression holds a quote.
    std::string cell{heading};
    if (is_one_of(heading, "+-")) cell.insert(0, 1, '(') += ')';
    if (heading.find(',') != std::string_view::npos) cell.insert(0, 1, '"') += '"';
    return cell;
}

std::string markdown_heading(std::string_view heading) {
    return respell(heading, [](std::string_view character) {
        return (is_one_of(character, "\\`*_[]<>|&~$") ? "\\" : "") + std::string{character};
    });
}

std::string latex_heading(std::string_view heading) {
    const auto spell = [](std::string_view character) -> std::string {
        if (is_one_of(character, latex_specials)) return latex_symbol(character.front());
        if (character.size() == 1) return std::string{character};
        const auto sign = std::ranges::find(latex_signs, character, &LatexSign::first);
        if (sign != latex_signs.end()) return std::string{sign->second};
        throw DomainError{"LaTeX cannot set " + quote(character) + " in a heading\nwrite the expression in ASCII"};
    };
    return "\\texttt{" + respell(heading, spell) + '}';
}

bool is_heading_of(std::string_view heading, std::string_view expression) {
    const auto plain = [](std::string_view text) {
        std::string name = to_lower(text);
        if (name.find("\\symbol") != std::string::npos) {
            for (const char sign : latex_specials) boost::replace_all(name, latex_symbol(sign), std::string{sign});
        }
        std::erase_if(name, [](char c) { return c == ' ' || c == '\\'; });
        return name;
    };
    const std::string found = plain(heading);
    const std::string wanted = plain(as_heading(expression));
    return found == wanted || found == '(' + wanted + ')';
}

} // namespace nimbers::detail
