#pragma once

// Making one syntax tree from another. Every node keeps its place in the text.

#include "expression/syntax/syntax.hpp"

#include <functional>
#include <optional>
#include <variant>

namespace nimbers::detail {

/// Makes a node of the tree a literal, which may be negative if it is an integer.
void set_literal(Syntax& syntax, Node& node, Integer value);

/// Appends a node whose operands are the last subtrees, and sets what follows from that.
void append_node(Syntax& syntax, Node node);

/// Sets `first` and `varies` of every node.
void link_nodes(Syntax& syntax);

/// Reads a tree as one in the ordinals, where w and ω are omega and no variables.
void read_omega(Syntax& syntax);

/// Throws DomainError for either of those, as a name that is to be given a value.
void check_not_omega(std::string_view name);

struct VariableIndex {
    std::size_t index;
};

/// A literal or a variable.
using Leaf = std::variant<Integer, VariableIndex>;

/// Offers each subtree to `leaf_for`, by its root and from the last node back, unless it lies in one that was replaced.
Syntax replace_subtrees(const Syntax& syntax, const std::function<std::optional<Leaf>(std::uint32_t)>& leaf_for);

/// Puts a literal for each variable that has a value here. The others keep their indices.
Syntax with_literals(const Syntax& syntax, std::span<const std::optional<Integer>> values);

} // namespace nimbers::detail
