#include "verify/cost.hpp"

#include <nimbers/core/limits.hpp>

#include "core/power.hpp"
#include "field/access.hpp"

#include <algorithm>
#include <bit>

namespace nimbers::detail {
namespace {

constexpr Cost element_overhead = 80;

Cost product_weight(const FieldState& state) {
    // A product of polynomials is followed by a division, and has no vector kernel.
    const Cost weight = state.as_level() == nullptr && state.characteristic() == 2 ? 48 : 8;
    return weight * static_cast<Cost>(state.product_cost());
}

/// 2^exponent, or 2^cap if that is less.
Cost capped_power_of_two(Cost exponent, unsigned cap) {
    return static_cast<Cost>(Word{1} << static_cast<unsigned>(std::min<Cost>(exponent, cap)));
}

/// Adds up the cost of a tree while it bounds the length, in bits, of each value.
class CostModel {
public:
    CostModel(const Field& field, std::size_t degree, bool on_arrays)
        : parent_{Access::parent(field)}, p_{field.characteristic()}, variable_bits_{field_bits(p_, degree)},
          field_bits_{parent_.whole_tower ? 0 : field_bits(p_, field.degree())}, by_level_{is_priced_by_level(field)},
          on_arrays_{on_arrays} {}

    Cost of(const Syntax& syntax) const {
        Cost total = 0;
        std::vector<Cost> bits;
        for (std::uint32_t index = 0; index < syntax.nodes.size(); ++index) {
            const Node& node = syntax.nodes[index];
            const std::span<const Cost> operands = std::span{bits}.last(node.arity);
            const Cost result = result_bits(syntax, node, operands);
            total += overhead(node, std::max(result, field_bits_)) + work(syntax, index, operands, result);
            bits.resize(bits.size() - node.arity);
            bits.push_back(result);
        }
        return total;
    }

    /// Nothing is known of a function, which is taken to be a few operations.
    Cost of_function() const { return 10 * (element_overhead + product(std::max(variable_bits_, field_bits_))); }

private:
    Cost result_bits(const Syntax& syntax, const Node& node, std::span<const Cost> operands) const {
        if (node.sort == Sort::element && !by_level_) return field_bits_;
        const bool is_integer = node.sort == Sort::integer;
        Cost bits = operands.empty() ? variable_bits_ : *std::max_element(operands.begin(), operands.end());
        switch (node.operation) {
        case Operation::literal: bits = static_cast<Cost>(bit_length(syntax.literal(node))); break;
        case Operation::multiply: bits = is_integer ? operands[0] + operands[1] : bits; break;
        case Operation::power: bits = operands[0] * (is_integer ? capped_power_of_two(operands[1], 32) : 1); break;
        case Operation::frobenius: bits = operands[0]; break;
        case Operation::times: bits = operands[1]; break;
        case Operation::sqrt: bits = p_ == 2 ? bits : 2 * field_bits(p_, degree_of(bits)); break;
        default: break;
        }
        return std::min<Cost>(bits, is_integer ? limits::integer_bits : limits::label_bits);
    }

    Cost overhead(const Node& node, Cost bits) const {
        if (!on_arrays_) return element_overhead + bits / (p_ == 2 ? 32 : 1);
        return node.arity == 0 ? 0 : static_cast<Cost>(parent_.state->stride()) * (p_ == 2 ? 0.05 : 0.1);
    }

    Cost work(const Syntax& syntax, std::uint32_t index, std::span<const Cost> operands, Cost bits) const {
        const Node& node = syntax.nodes[index];
        const bool is_integer = node.sort == Sort::integer;
        const Cost full = std::max(bits, field_bits_);
        switch (node.operation) {
        case Operation::multiply:
        case Operation::times: return is_integer ? 2 * bits : product(full);
        case Operation::divide: return is_integer ? 4 * operands[0] : inverse(bits) + product(full);
        case Operation::inverse: return inverse(bits);
        case Operation::power: return is_integer ? 2 * bits : power(syntax, index, bits, operands[1]);
        case Operation::frobenius: return frobenius(bits);
        case Operation::sqrt: return p_ == 2 ? frobenius(full) : 4 * full * product(full);
        case Operation::trace:
        case Operation::norm: return 2 * frobenius(full);
        case Operation::degree: return 4 * frobenius(operands[0]);
        case Operation::order: return order(operands[0]);
        case Operation::log: return order(bits) + logarithm(bits);
        default: return 0;
        }
    }

    /// Where a value with labels this long is worked on.
    const FieldState& state_for(Cost bits) const {
        if (!by_level_ || (!parent_.whole_tower && bits >= field_bits_)) return *parent_.state;
        return level_with(parent_.state->as_level()->tower(), bits);
    }

    std::size_t degree_of(Cost bits) const { return state_for(bits).degree(); }
    bool is_level() const { return parent_.state->as_level() != nullptr; }

    Cost product(Cost bits) const {
        const Cost single = product_weight(state_for(bits));
        if (!on_arrays_ || !is_level()) return single;
        const auto bytes = static_cast<Cost>(parent_.state->stride());
        return std::min(single, p_ == 2 ? 0.25 * bytes * bytes : 1.5 * bytes);
    }

    Cost inverse(Cost bits) const { return (on_arrays_ ? 2 : 0) + (is_level() ? 8 : 8 + bits) * product(bits); }
    Cost frobenius(Cost bits) const { return (is_level() ? std::min<Cost>(bits, 32) : bits) * product(bits); }
    Cost order(Cost bits) const { return (2000 + bits * std::max<Cost>(16, bits / 4) * product(bits)); }

    /// A prime factor of the group's order has at most half the bits of a field of even degree.
    Cost logarithm(Cost bits) const {
        return capped_power_of_two(bits / (degree_of(bits) % 2 == 0 ? 4 : 2), 24) * (product(bits) + 100);
    }

    Cost power(const Syntax& syntax, std::uint32_t index, Cost bits, Cost exponent_bits) const {
        const Cost planning = on_arrays_ ? 0 : 400 + exponent_bits / 16;
        const Node& exponent = syntax.nodes[index - 1];
        const std::size_t degree = degree_of(bits);
        if (exponent.operation != Operation::literal) {
            return planning + 1.5 * std::min(exponent_bits, field_bits(p_, degree)) * product(bits);
        }
        const PowerPlan plan = plan_power(syntax.literal(exponent), p_, degree, 1);
        return planning + 1.5 * static_cast<Cost>(bit_length(plan.magnitude)) * product(bits) +
               (plan.frobenius_steps != 0 ? frobenius(bits) : 0) + (plan.invert ? inverse(bits) : 0) +
               (on_arrays_ ? 1 : 0);
    }

    Parent parent_;
    Word p_;
    Cost variable_bits_;
    Cost field_bits_; ///< 0 for a whole tower.
    bool by_level_;
    bool on_arrays_;
};

Cost total_cost(const Question& question, const CostModel& model) {
    Cost total = question.function ? model.of_function() : 0;
    for (const Syntax* side : question.folded.sides()) total += model.of(*side);
    return total;
}

} // namespace

bool is_priced_by_level(const Field& field) {
    return !field.is_finite() || (field.as<TowerField>() && lowers_operands(*Access::parent(field).state));
}

Cost field_bits(Word p, std::size_t degree) {
    return static_cast<Cost>(std::bit_width(p - 1)) * static_cast<Cost>(degree);
}

const LevelState& level_with(const Levels& tower, Cost bits) {
    unsigned level = 0;
    while (level < tower.top_level() && field_bits(tower.characteristic(), std::size_t{1} << level) < bits) ++level;
    return tower.level(level);
}

Cost element_product_cost(const FieldState& state) {
    return element_overhead + product_weight(state);
}

Cost element_power_cost(const FieldState& state, std::size_t exponent_bits) {
    const auto bits = static_cast<Cost>(exponent_bits);
    return 400 + bits / 16 +
           1.5 * std::min(bits, field_bits(state.characteristic(), state.degree())) * product_weight(state);
}

Cost point_cost(const Question& question, std::size_t degree) {
    const Cost values = static_cast<Cost>(question.variables.size()) *
                        (element_overhead + field_bits(question.field.characteristic(), degree) / 8);
    return values + total_cost(question, CostModel{question.field, degree, false});
}

Cost array_point_cost(const Question& question) {
    // Assumptions are compared point by point, and so are the labels of a large field written.
    const Cost bookkeeping = static_cast<Cost>(question.folded.assumptions.size()) +
                             (Access::parent(question.field).state->stride() > 2 ? 2 : 0.1);
    return bookkeeping + total_cost(question, CostModel{question.field, question.field.degree(), true});
}

} // namespace nimbers::detail
