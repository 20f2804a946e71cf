#include "expression/evaluate/cost.hpp"

#include <nimbers/core/limits.hpp>

#include "core/power.hpp"
#include "expression/evaluate/array_evaluator.hpp"
#include "expression/syntax/rewrite.hpp"
#include "field/access.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace nimbers::detail {
namespace {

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
    CostModel(const Field& field, Cost variable_bits, Pricing pricing)
        : field_{field}, parent_{Access::parent(field)}, p_{field.characteristic()}, variable_bits_{variable_bits},
          field_bits_{parent_.whole_tower ? 0 : field_bits(p_, field.degree())}, by_level_{is_priced_by_level(field)},
          on_arrays_{pricing == Pricing::on_arrays} {}

    /// Prices a loop's term: see loop_term_cost.
    CostModel& for_terms(bool with_inner_terms) {
        is_term_ = true;
        with_inner_terms_ = with_inner_terms;
        return *this;
    }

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
        case Operation::remainder: bits = operands[1]; break;
        case Operation::binomial:
            bits = std::min(capped_power_of_two(operands[0], 32), operands[0] * capped_power_of_two(operands[1], 32));
            break;
        case Operation::characteristic: bits = field_bits(p_, 1); break;
        case Operation::size:
        case Operation::count: bits = field_bits_ + 1; break;
        case Operation::field_degree:
        case Operation::degree: bits = static_cast<Cost>(std::bit_width(degree_of(std::max(bits, field_bits_)))); break;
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
        case Operation::norm: return conjugates(node, full);
        case Operation::remainder: return 4 * operands[0];
        case Operation::gcd:
        case Operation::binomial: return 40 * bits;
        case Operation::sum:
        case Operation::product:
        case Operation::count: return loop(syntax, index, operands);
        case Operation::degree: return 4 * frobenius(operands[0]);
        case Operation::order: return order(operands[0]);
        case Operation::log: return order(bits) + logarithm(bits);
        default: return 0;
        }
    }

    /// The terms are priced at large values of the loop's other variables, and a range that varies at its longest.
    Cost loop(const Syntax& syntax, std::uint32_t index, std::span<const Cost> operands) const {
        constexpr Cost preparation = 1e4;
        if (!with_inner_terms_) return preparation;
        const Node& node = syntax.nodes[index];
        const Loop& loop = syntax.loops[node.value];
        std::vector<std::optional<Integer>> values(loop.body.variables.size());
        for (std::uint32_t v = 1; v < values.size(); ++v) {
            const Node& leaf = syntax.nodes[node.first + v - 1];
            const Cost bits = leaf.sort == Sort::element && !by_level_ ? 1 : std::min<Cost>(operands[v - 1], 1 << 16);
            values[v] = leaf.operation == Operation::literal ? syntax.literal(leaf)
                                                             : (Integer{1} << static_cast<unsigned>(bits)) - 1;
        }
        const Syntax body = with_literals(loop.body, values);
        const Cost running_bits = loop.over_field ? field_bits_ : std::max(operands.back(), operands[node.arity - 2]);
        Cost terms = std::exp2(std::min<Cost>(running_bits, 100));
        if (!loop.over_field) {
            const Node& first = syntax.nodes[syntax.operand(index, node.arity - 2)];
            const Node& last = syntax.nodes[index - 1];
            if (first.operation == Operation::literal && last.operation == Operation::literal) {
                terms = std::min(2 * terms, abs(syntax.literal(last) - syntax.literal(first) + 1).convert_to<Cost>());
            }
        }
        const bool on_arrays = loop.over_field && body.loops.empty() && ArrayEvaluator::compile(body, field_);
        CostModel model{field_, running_bits, on_arrays ? Pricing::on_arrays : Pricing::singly};
        return preparation + terms * (4 + model.for_terms(true).of(body));
    }

    /// A trace or a norm.
    Cost conjugates(const Node& node, Cost bits) const {
        if (!is_term_ || !on_arrays_) return 2 * frobenius(bits);
        const bool is_parity = node.operation == Operation::trace && node.arity == 1 && p_ == 2 && bits <= 64;
        return is_parity ? static_cast<Cost>(parent_.state->stride()) / 2 : std::log2(bits + 1) * frobenius(bits);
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

    Cost inverse(Cost bits) const {
        if (is_term_ && on_arrays_) return 3 * product(bits);
        return (on_arrays_ ? 2 : 0) + (is_level() ? 8 : 8 + bits) * product(bits);
    }
    Cost frobenius(Cost bits) const {
        const Cost most_products = is_term_ && on_arrays_ && p_ == 2 && bits <= 64 ? 2 : 32;
        return (is_level() ? std::min(bits, most_products) : bits) * product(bits);
    }
    Cost order(Cost bits) const { return (2000 + bits * std::max<Cost>(16, bits / 4) * product(bits)); }

    /// A prime factor of the group's order has at most half the bits of a field of even degree.
    Cost logarithm(Cost bits) const {
        return capped_power_of_two(bits / (degree_of(bits) % 2 == 0 ? 4 : 2), 24) * (product(bits) + 100);
    }

    Cost power(const Syntax& syntax, std::uint32_t index, Cost bits, Cost exponent_bits) const {
        // Dividing a huge exponent by the group's order takes up to 20 units a bit, as it would to plan the power here.
        constexpr Cost huge_exponent_bits = 1 << 16;
        const Cost division = exponent_bits > huge_exponent_bits ? exponent_bits * std::min<Cost>(bits / 512, 20) : 0;
        const Cost planning = on_arrays_ ? 0 : 400 + exponent_bits / 16 + division;
        const Node& exponent = syntax.nodes[index - 1];
        const std::size_t degree = degree_of(bits);
        if (exponent.operation != Operation::literal || division > 1e7) {
            return planning + 1.5 * std::min(exponent_bits, field_bits(p_, degree)) * product(bits);
        }
        const PowerPlan plan = plan_power(syntax.literal(exponent), p_, degree, 1);
        const auto length = static_cast<Cost>(bit_length(plan.magnitude));
        const Cost squarings_and_products =
            std::max<Cost>(length + static_cast<Cost>(mpz_popcount(mpz(plan.magnitude))) - 2, 0);
        return planning +
               (is_term_ && on_arrays_ ? std::min(squarings_and_products, 1.5 * length) : 1.5 * length) *
                   product(bits) +
               (plan.frobenius_steps != 0 ? frobenius(bits) : 0) + (plan.invert ? inverse(bits) : 0) +
               (on_arrays_ ? 1 : 0);
    }

    Field field_;
    Parent parent_;
    Word p_;
    Cost variable_bits_;
    Cost field_bits_; ///< 0 for a whole tower.
    bool by_level_;
    bool on_arrays_;
    bool is_term_ = false;
    bool with_inner_terms_ = true;
};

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

Cost expression_cost(const Syntax& syntax, const Field& field, std::size_t degree, Pricing pricing) {
    return CostModel{field, field_bits(field.characteristic(), degree), pricing}.of(syntax);
}

Cost loop_term_cost(const Syntax& body, const Field& field, Cost running_bits, Pricing pricing) {
    return CostModel{field, running_bits, pricing}.for_terms(false).of(body);
}

} // namespace nimbers::detail
