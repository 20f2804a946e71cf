#include "expression/evaluate/folding.hpp"

#include "expression/syntax/rewrite.hpp"

namespace nimbers::detail {
namespace {

class Unroller {
public:
    Unroller(const Syntax& syntax, Evaluator& evaluator)
        : out_{syntax.text, {}, {}, syntax.variables, {}, syntax.text_offset}, evaluator_{&evaluator} {
        copy(syntax, {});
    }

    Syntax result() && { return std::move(out_); }

private:
    /// `leaves` stand for the variables of a loop's body.
    void copy(const Syntax& source, std::span<const Node> leaves) {
        for (Node node : source.nodes) {
            if (node.operation == Operation::variable && !leaves.empty()) {
                const Node& leaf = leaves[node.value];
                node.operation = leaf.operation;
                node.is_long = leaf.is_long;
                node.value = leaf.value;
            } else if (node.operation == Operation::literal) {
                set_literal(out_, node, source.literal(node));
            }
            append_node(out_, node);
            if (!node.is_loop() || unrolls(source.loops[node.value])) continue;
            out_.nodes.back().value = out_.loops.size();
            out_.loops.push_back(source.loops[node.value]);
        }
    }

    /// Replaces the last subtree, which is this loop, if it can.
    bool unrolls(const Loop& loop) {
        Node node = out_.nodes.back();
        if (loop.over_field || !node.varies) return false;
        const auto end_of_range = [&](std::uint32_t position) {
            const std::uint32_t root = out_.operand(out_.root(), position);
            return out_.nodes[root].varies ? std::nullopt : constant_value(out_, root, *evaluator_);
        };
        const std::optional<Integer> first = end_of_range(node.arity - 2);
        const std::optional<Integer> last = end_of_range(node.arity - 1);
        if (!first || !last) return false;
        const Integer bytes = (*last - *first + 1) * (loop.body.text.size() + bit_length(*last) / 8);
        if (bytes.sign() < 0 || bytes > bytes_left_) return false;
        bytes_left_ -= low_word(bytes);

        std::vector<Node> leaves{node};
        leaves.insert(leaves.end(), &out_.nodes[node.first], &out_.nodes[node.first + node.arity - 2]);
        out_.nodes.resize(node.first);
        const bool is_sum = node.operation == Operation::sum;
        set_literal(out_, node, is_sum ? 0 : 1);
        append_node(out_, node);
        node.operation = is_sum ? Operation::add : Operation::multiply;
        node.arity = 2;
        for (Integer i = *first; i <= *last; ++i) {
            set_literal(out_, leaves.front(), i);
            copy(loop.body, leaves);
            append_node(out_, node);
        }
        return true;
    }

    Syntax out_;
    Evaluator* evaluator_;
    std::size_t bytes_left_ = std::size_t{1} << 18;
};

} // namespace

std::optional<Integer> constant_value(const Syntax& syntax, std::uint32_t root, Evaluator& evaluator) {
    try {
        return label_of(evaluator.evaluate(syntax, root, {}));
    } catch (const DomainError&) {
        return std::nullopt;
    } catch (const LimitExceeded&) {
        return std::nullopt;
    }
}

Syntax fold_constants(const Syntax& syntax, Evaluator& evaluator) {
    constexpr std::size_t max_folded_bits = std::size_t{1} << 30;
    std::size_t folded_bits = 0;
    std::uint32_t tried_from = UINT32_MAX;
    return replace_subtrees(syntax, [&](std::uint32_t index) -> std::optional<Leaf> {
        if (syntax.nodes[index].varies || index >= tried_from || folded_bits >= max_folded_bits) return std::nullopt;
        tried_from = syntax.nodes[index].first;
        std::optional<Integer> value = constant_value(syntax, index, evaluator);
        if (!value) return std::nullopt;
        folded_bits += bit_length(*value);
        return *std::move(value);
    });
}

Syntax unroll_ranges(const Syntax& syntax, Evaluator& evaluator) {
    return Unroller{syntax, evaluator}.result();
}

} // namespace nimbers::detail
