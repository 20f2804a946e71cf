// Ordinal::parse is defined here, so that the arithmetic in square brackets has one grammar.

#include <nimbers/ordinals/ordinal.hpp>

#include "core/text.hpp"
#include "expression/evaluate/evaluator.hpp"
#include "expression/syntax/rewrite.hpp"

namespace nimbers {

Ordinal Ordinal::parse(std::string_view text) {
    using detail::Operation;
    detail::Syntax syntax = detail::parse_integer_expression(text);
    // To a reader, [w]+[w] is a nim-sum, so it is not taken for an ordinary one.
    const std::string_view whole = detail::trim(text);
    if (const std::size_t close = text.find(']');
        close != text.npos && (!whole.starts_with('[') || &text[close] != &whole.back())) {
        throw ParseError{"an ordinal is written in one pair of square brackets or in none, as in [w^2+1]", close};
    }
    detail::read_omega(syntax);
    for (const detail::Node& node : syntax.nodes) {
        const bool is_arithmetic = node.operation <= Operation::binomial && node.operation != Operation::variable;
        if (is_arithmetic || node.operation == Operation::omega) continue;
        throw ParseError{detail::quote(syntax.text_of(node)) + " has no meaning in an ordinal\nwrite one as w^2*3+w+1",
                         node.begin, node.end - node.begin};
    }
    return detail::ordinal_of(detail::Evaluator{detail::Ordinals{}}.evaluate(syntax));
}

} // namespace nimbers
