#pragma once

#include <cstdint>
#include <string_view>

namespace nimbers::detail {

/// The parser relies on two runs: the operators of a product, from star to percent, and the relations, which are
/// last and in the order of Relation.
enum class Symbol : std::uint8_t {
    end,
    number,
    name,
    plus,
    circled_plus,
    minus,
    star, ///< A product between operands, and game theory's sign for a nimber before one.
    cross,
    circled_times,
    slash,
    percent,
    caret,
    open_parenthesis,
    close_parenthesis,
    open_bracket,
    close_bracket,
    comma,
    assign,
    define,
    equal,
    not_equal,
    less,
    at_most,
    greater,
    at_least,
};

struct Token {
    Symbol symbol = Symbol::end;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

/// The bytes of the name that `text` starts with; otherwise 0.
std::size_t name_length(std::string_view text);

/// The first token at or after `offset`. A # ends the text. A number takes every letter, digit and point that
/// follows, so that 1e6 and 1.5 are refused whole. Throws ParseError.
Token next_token(std::string_view text, std::uint32_t offset);

} // namespace nimbers::detail
