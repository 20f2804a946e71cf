#include "expression/evaluate/subfield_constants.hpp"

#include "expression/syntax/rewrite.hpp"
#include "ordinals/box.hpp"

#include <map>
#include <numeric>

namespace nimbers::detail {

OrdinalField rank_constants(std::span<Syntax* const> trees, std::size_t degree, std::size_t largest_degree,
                            Misfit misfit, const Job& job) {
    // Each constant waits as a variable past the tree's own, until the field is known.
    struct Constant {
        std::optional<TransfiniteNimber> value;
        Word opaque_number;
    };
    std::vector<Constant> constants;
    std::map<Ordinal, Word> opaque_numbers;
    Evaluator evaluator{Ordinals{}, job};
    const auto take = [&](const Syntax& tree, std::uint32_t root) {
        Constant& constant = constants.emplace_back(Constant{std::nullopt, constants.size()});
        try {
            auto value = std::get<TransfiniteNimber>(evaluator.evaluate(tree, root, {}));
            const Ordinal label = value.label();
            constant.opaque_number = opaque_numbers.try_emplace(label, constant.opaque_number).first->second;
            const std::size_t joint = std::lcm(degree, least_box(label, job));
            if (joint > largest_degree) {
                throw LimitExceeded{"with this the coefficients need a field of degree " + std::to_string(joint) +
                                    ", and the limit is " + std::to_string(largest_degree)};
            }
            degree = joint;
            constant.value = std::move(value);
        } catch (const Cancelled&) {
            throw;
        } catch (Error& error) {
            if (!error.place()) error.set_place(tree.nodes[root].place());
            if (misfit == Misfit::refused) throw;
        }
    };
    for (Syntax* tree : trees) {
        *tree = replace_subtrees(*tree, [&](std::uint32_t index) -> std::optional<Leaf> {
            const Node& node = tree->nodes[index];
            if (node.varies) return std::nullopt;
            if (node.sort == Sort::integer) {
                return misfit == Misfit::refused ? label_of(evaluator.evaluate(*tree, index, {}))
                                                 : std::optional<Leaf>{};
            }
            take(*tree, index);
            return VariableIndex{tree->variables.size() + constants.size() - 1};
        });
    }

    OrdinalField field{degree, job};
    for (Syntax* tree : trees) {
        for (Node& node : tree->nodes) {
            if (node.operation != Operation::variable || node.value < tree->variables.size()) continue;
            const Constant& constant = constants[node.value - tree->variables.size()];
            node.operation = Operation::opaque;
            node.value = constant.opaque_number;
            if (constant.value) set_literal(*tree, node, field.element(*constant.value).label());
        }
        link_nodes(*tree);
    }
    return field;
}

} // namespace nimbers::detail
