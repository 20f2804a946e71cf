#include "expression/syntax/product_signs.hpp"

#include <nimbers/core/limits.hpp>

#include "core/text.hpp"
#include "expression/syntax/lexer.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

/// Where the label ends in a number token, which takes any letters that follow. Forms like 1.5 and 1e6 stay whole.
std::size_t coefficient_length(std::string_view token) {
    const std::string lower = to_lower(token);
    const auto end_of = [&](std::string_view digits, std::size_t from) {
        return std::min(lower.find_first_not_of(digits, from), lower.size());
    };
    std::size_t end = end_of("0123456789", 0);
    if (lower.starts_with("0x") && end_of("0123456789abcdef", 2) > 2) end = end_of("0123456789abcdef", 2);
    if (lower.starts_with("0b") && end_of("0123456789", 2) > 2) end = end_of("0123456789", 2);
    const bool is_exponent = lower[end] == 'e' && is_digit(lower[end + 1]);
    return is_letter(lower[end]) && !is_exponent ? end : token.size();
}

} // namespace

WithProductSigns::WithProductSigns(std::string_view typed) {
    std::uint32_t copied = 0;
    Symbol before = Symbol::end;
    bool after_letter = false;
    // The parser refuses longer text.
    for (std::uint32_t offset = 0; typed.size() <= limits::line_bytes;) {
        const Token token = next_token(typed, offset);
        if (token.symbol == Symbol::end) break;
        const std::string_view spelling = typed.substr(token.begin, token.end - token.begin);
        const bool after_value =
            before == Symbol::number || before == Symbol::close_parenthesis || before == Symbol::close_bracket;
        if ((token.symbol == Symbol::name && after_value) ||
            (token.symbol == Symbol::open_parenthesis && (after_value || after_letter))) {
            text_ += typed.substr(copied, token.begin - copied);
            copied = token.begin;
            stars_.push_back(text_.size());
            text_ += '*';
        }
        before = token.symbol;
        after_letter = before == Symbol::name && count_characters(spelling) == 1;
        offset = before == Symbol::number ? token.begin + static_cast<std::uint32_t>(coefficient_length(spelling))
                                          : token.end;
    }
    text_ += typed.substr(copied);
}

Place WithProductSigns::typed_place(Place place) const {
    const auto typed = [&](std::size_t offset) {
        return offset - static_cast<std::size_t>(std::ranges::lower_bound(stars_, offset) - stars_.begin());
    };
    return {typed(place.offset), typed(place.offset + place.length) - typed(place.offset)};
}

} // namespace nimbers::detail
