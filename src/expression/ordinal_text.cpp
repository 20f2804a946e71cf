// Ordinal::parse is defined here, so that the arithmetic in square brackets has one grammar.

#include <nimbers/ordinals/ordinal.hpp>

#include "expression/syntax/syntax.hpp"

namespace nimbers {

Ordinal Ordinal::parse(std::string_view text) {
    using detail::Operation;
    const detail::Syntax syntax = detail::parse_integer_expression(text);
    std::vector<Ordinal> stack;
    for (const detail::Node& node : syntax.nodes) {
        const std::string_view name =
            node.operation == Operation::variable ? syntax.variables[node.value] : std::string_view{};
        if (node.operation == Operation::literal) {
            stack.emplace_back(syntax.literal(node));
        } else if (name == "w" || name == "ω") {
            stack.push_back(omega());
        } else if (node.operation == Operation::add || node.operation == Operation::multiply ||
                   node.operation == Operation::power) {
            const Ordinal right = std::move(stack.back());
            stack.pop_back();
            Ordinal& left = stack.back();
            if (node.operation == Operation::add) left += right;
            if (node.operation == Operation::multiply) left *= right;
            if (node.operation == Operation::power) left = pow(left, right);
        } else {
            throw ParseError{"ordinals have only sums, products and powers of w and natural numbers", node.begin,
                             node.end - node.begin};
        }
    }
    return std::move(stack.back());
}

} // namespace nimbers
