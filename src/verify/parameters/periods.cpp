// From the root down, each integer is given a *modulus*: whatever lies above it depends only on whether it is defined,
// and on its value modulo that. A modulus of 0 means the value itself. The parameter is periodic if none of its uses
// has the modulus 0, and then their least common multiple is a period.

#include "verify/parameters/periods.hpp"

#include <nimbers/algebra/elements.hpp>

#include "verify/budget.hpp"
#include "verify/intervals.hpp"

namespace nimbers::detail {
namespace {

/// The powers of a base modulo a positive m; nothing if to go round their cycle is past the budget.
std::optional<Period> period_of_powers(const Integer& base, Integer m, Budget& budget) {
    const auto affords_step = [&] {
        budget.charge(static_cast<Cost>(200 + bit_length(m) + bit_length(base)));
        return budget.affords(0);
    };
    Period period{0, 1};
    for (Integer common; (common = gcd(base, m)) != 1; m /= common, ++period.start) {
        if (!affords_step()) return std::nullopt;
    }
    for (Integer power = base % m; !((power - 1) % m).is_zero(); power = power * base % m, ++period.length) {
        if (!affords_step()) return std::nullopt;
    }
    return period;
}

class Moduli {
public:
    Moduli(const Question& question, const Syntax& side, const std::map<std::size_t, Integer>& least, Budget& budget)
        : field_{&question.field}, side_{&side}, intervals_{intervals_of(side, least)}, budget_{&budget} {}

    const Interval& root_interval() const { return intervals_.back(); }

    /// The least common multiple of the moduli of a variable, which is 0 if one of them is.
    Integer of_variable(std::size_t variable, const Integer& root_modulus) const {
        Integer period = 1;
        std::vector<Integer> pending{root_modulus};
        for (auto index = static_cast<std::uint32_t>(side_->nodes.size()); index-- > 0;) {
            const Node& node = side_->nodes[index];
            const Integer modulus = std::move(pending.back());
            pending.pop_back();
            if (node.operation == Operation::variable && node.value == variable) period = lcm(period, modulus);
            for (std::uint32_t i = 0; i < node.arity; ++i) {
                pending.push_back(!node.varies || node.arity > 2 ? 0
                                  : node.sort == Sort::integer   ? under_integer(index, i, modulus)
                                                                 : under_element(index, i));
            }
        }
        return period;
    }

private:
    std::optional<Integer> literal_operand(std::uint32_t index, std::uint32_t position) const {
        const Node& node = side_->nodes[side_->operand(index, position)];
        return node.operation == Operation::literal ? std::optional{side_->literal(node)} : std::nullopt;
    }

    Integer under_element(std::uint32_t index, std::uint32_t position) const {
        const Field& field = *field_;
        const Operation operation = side_->nodes[index].operation;
        if (operation == Operation::times && position == 0) return field.characteristic();
        if (position == 0 || !side_->nodes[index - 1].varies) return 0;
        if (operation == Operation::frobenius) return field.is_finite() ? field.degree() : 0;
        if (operation != Operation::power) return 0;
        if (const std::optional<Integer> label = literal_operand(index, 0); label && !label->is_zero()) {
            return integer_power(field.characteristic(), degree(field.element(*label))) - 1;
        }
        // A power of 0 depends on the sign of the exponent, so that must not change.
        const Interval& exponent = intervals_[index - 1];
        return field.is_finite() && (exponent.low > 0 || exponent.high < 0) ? field.size() - 1 : 0;
    }

    Integer under_integer(std::uint32_t index, std::uint32_t position, const Integer& modulus) const {
        constexpr int most_factors = 16;
        const Operation operation = side_->nodes[index].operation;
        if (operation <= Operation::multiply) return modulus;
        const std::optional<Integer> other =
            operation <= Operation::binomial ? literal_operand(index, 1 - position) : std::nullopt;
        if (!other) return 0;
        if (operation == Operation::gcd) return abs(*other);
        if (position == 1) {
            const auto powers = operation == Operation::power && !modulus.is_zero()
                                    ? period_of_powers(*other, modulus, *budget_)
                                    : std::nullopt;
            return powers && intervals_[index - 1].low >= powers->start.convert_to<double>() ? powers->length : 0;
        }
        switch (operation) {
        case Operation::divide: return modulus * abs(*other);
        case Operation::remainder: return abs(*other);
        case Operation::power: return modulus;
        default: break;
        }
        // binomial(n, k) is a polynomial in n over k!.
        if (*other > most_factors) return 0;
        Integer scaled = modulus;
        for (int factor = 2; factor <= *other; ++factor) scaled *= factor;
        return scaled;
    }

    const Field* field_;
    const Syntax* side_;
    std::vector<Interval> intervals_;
    Budget* budget_;
};

Integer period_of_claim(const Question& question, const Claim& claim, std::size_t parameter,
                        const std::map<std::size_t, Integer>& least, Budget& budget) {
    const Moduli left{question, claim.left, least, budget};
    const Moduli right{question, claim.right, least, budget};
    // Where one integer is always below the other, only whether they are defined matters.
    const bool are_apart =
        claim.left.nodes.back().sort == Sort::integer && (left.root_interval().high < right.root_interval().low ||
                                                          right.root_interval().high < left.root_interval().low);
    return lcm(left.of_variable(parameter, are_apart ? 1 : 0), right.of_variable(parameter, are_apart ? 1 : 0));
}

} // namespace

std::optional<Period> period_of(const Question& question, std::size_t parameter) {
    std::map<std::size_t, Integer> least = question.open;
    Budget budget{2e8};
    for (const int start : {0, 1, 2, 4, 8, 32, 128, 1024}) {
        least[parameter] = std::max<Integer>(start, question.open.at(parameter));
        Integer length = period_of_claim(question, question.folded.identity, parameter, least, budget);
        for (const Claim& claim : question.folded.assumptions)
            length = lcm(length, period_of_claim(question, claim, parameter, least, budget));
        if (!length.is_zero()) return Period{least[parameter], length};
    }
    return std::nullopt;
}

} // namespace nimbers::detail
