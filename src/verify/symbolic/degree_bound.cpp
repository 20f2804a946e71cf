#include "verify/symbolic/degree_bound.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

constexpr std::size_t longest_degree_bits = 1 << 12;

/// Bounds on the degrees of a numerator and a denominator, from which nothing is cancelled.
struct Degrees {
    Integer above;
    Integer below;
};

Degrees degrees_of_sum(const Degrees& a, const Degrees& b) {
    return {std::max<Integer>(a.above + b.below, b.above + a.below), a.below + b.below};
}

/// Adds to `conditions` the degree of everything that must not vanish for the side to be defined.
std::optional<Degrees> degrees_of_side(const Syntax& side, Word p, Integer& conditions) {
    std::vector<Degrees> stack;
    const auto invert_top = [&] {
        conditions += stack.back().above;
        std::swap(stack.back().above, stack.back().below);
    };
    for (std::uint32_t index = 0; index < side.nodes.size(); ++index) {
        const Node& node = side.nodes[index];
        if (node.sort == Sort::integer) {
            if (node.operation != Operation::literal || index == side.root()) return std::nullopt;
            continue;
        }
        switch (node.operation) {
        case Operation::literal: stack.push_back({0, 0}); break;
        case Operation::variable: stack.push_back({1, 0}); break;
        case Operation::negate:
        case Operation::times: break;
        case Operation::inverse: invert_top(); break;
        case Operation::add:
        case Operation::subtract:
        case Operation::multiply:
        case Operation::divide: {
            if (node.operation == Operation::divide) invert_top();
            const Degrees b = std::move(stack.back());
            stack.pop_back();
            Degrees& a = stack.back();
            const bool is_sum = node.operation == Operation::add || node.operation == Operation::subtract;
            a = is_sum ? degrees_of_sum(a, b) : Degrees{a.above + b.above, a.below + b.below};
            break;
        }
        case Operation::power:
        case Operation::frobenius: {
            Integer exponent = node.arity == 2 ? side.literal(side.nodes[index - 1]) : Integer{1};
            if (node.operation == Operation::frobenius) {
                if (exponent.sign() < 0 || exponent > longest_degree_bits) return std::nullopt;
                exponent = integer_power(p, low_word(exponent));
            }
            if (exponent.sign() < 0) invert_top();
            stack.back() = {stack.back().above * abs(exponent), stack.back().below * abs(exponent)};
            break;
        }
        default: return std::nullopt;
        }
        if (bit_length(stack.back().above + stack.back().below) > longest_degree_bits) return std::nullopt;
    }
    return stack.back();
}

} // namespace

std::optional<Integer> degree_bound(const Question& question) {
    if (question.function || question.folded.identity.relation != Relation::equal) return std::nullopt;
    Integer total = 0;
    const auto add_difference = [&](const Claim& claim) {
        const auto left = degrees_of_side(claim.left, question.field.characteristic(), total);
        const auto right = degrees_of_side(claim.right, question.field.characteristic(), total);
        if (left && right) total += degrees_of_sum(*left, *right).above;
        return left && right;
    };
    for (const Claim& assumption : question.folded.assumptions) {
        if (assumption.relation != Relation::not_equal || !add_difference(assumption)) return std::nullopt;
    }
    if (!add_difference(question.folded.identity)) return std::nullopt;
    return std::max<Integer>(total, 1);
}

} // namespace nimbers::detail
