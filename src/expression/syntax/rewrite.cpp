#include "expression/syntax/rewrite.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

void link_to_operands(std::vector<Node>& nodes, std::uint32_t index) {
    Node& node = nodes[index];
    node.first = index;
    node.varies = node.operation == Operation::variable;
    for (std::uint32_t i = 0; i < node.arity; ++i) {
        const Node& operand = nodes[node.first - 1];
        node.varies = node.varies || operand.varies;
        node.first = operand.first;
    }
}

bool is_omega(std::string_view name) noexcept {
    return name == "w" || name == "ω";
}

} // namespace

void set_literal(Syntax& syntax, Node& node, Integer value) {
    node.operation = Operation::literal;
    node.arity = 0;
    node.is_long = !fits_word(value);
    node.value = node.is_long ? syntax.long_literals.size() : low_word(value);
    if (node.is_long) syntax.long_literals.push_back(std::move(value));
}

void append_node(Syntax& syntax, Node node) {
    syntax.nodes.push_back(node);
    link_to_operands(syntax.nodes, syntax.root());
}

void link_nodes(Syntax& syntax) {
    for (std::uint32_t index = 0; index < syntax.nodes.size(); ++index) link_to_operands(syntax.nodes, index);
}

void check_not_omega(std::string_view name) {
    if (!is_omega(name)) return;
    throw DomainError{"in ordinals " + std::string{name} +
                      " is omega, so it takes no other value\nchoose another name"};
}

void read_omega(Syntax& syntax) {
    std::vector<Word> indices(syntax.variables.size());
    for (std::size_t v = 0, kept = 0; v < indices.size(); ++v) indices[v] = is_omega(syntax.variables[v]) ? 0 : kept++;
    for (Node& node : syntax.nodes) {
        if (node.operation != Operation::variable) continue;
        if (is_omega(syntax.variables[node.value])) node.operation = Operation::omega;
        node.value = indices[node.value];
    }
    std::erase_if(syntax.variables, is_omega);
    link_nodes(syntax);
}

Syntax replace_subtrees(const Syntax& syntax, const std::function<std::optional<Leaf>(std::uint32_t)>& leaf_for) {
    Syntax result{syntax.text, {}, syntax.long_literals, syntax.variables, syntax.loops, syntax.text_offset};
    result.nodes.reserve(syntax.nodes.size());
    for (auto end = static_cast<std::uint32_t>(syntax.nodes.size()); end > 0;) {
        Node node = syntax.nodes[--end];
        if (std::optional<Leaf> leaf = leaf_for(end)) {
            end = node.first;
            if (const auto* variable = std::get_if<VariableIndex>(&*leaf)) {
                node.operation = Operation::variable;
                node.arity = 0;
                node.value = variable->index;
            } else {
                set_literal(result, node, std::get<Integer>(*std::move(leaf)));
            }
        }
        result.nodes.push_back(node);
    }
    std::ranges::reverse(result.nodes);
    link_nodes(result);
    return result;
}

Syntax with_literals(const Syntax& syntax, std::span<const std::optional<Integer>> values) {
    return replace_subtrees(syntax, [&](std::uint32_t index) -> std::optional<Leaf> {
        const Node& node = syntax.nodes[index];
        if (node.operation != Operation::variable || !values[node.value]) return std::nullopt;
        return *values[node.value];
    });
}

} // namespace nimbers::detail
