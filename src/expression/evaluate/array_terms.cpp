#include "expression/evaluate/array_terms.hpp"

#include "expression/evaluate/evaluator.hpp"
#include "expression/syntax/rewrite.hpp"
#include "field/access.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

/// Whether an integer subtree is a*i + b for its variable i.
bool is_linear(const Syntax& body, std::uint32_t root) {
    for (std::uint32_t index = body.nodes[root].first; index <= root; ++index) {
        const Node& node = body.nodes[index];
        if (!node.varies) continue;
        if (node.sort == Sort::element || node.operation > Operation::multiply) return false;
        const bool is_product = node.operation == Operation::multiply;
        if (is_product && body.nodes[index - 1].varies && body.nodes[body.operand(index, 0)].varies) return false;
    }
    return true;
}

/// The progression that a subtree runs through, if it is one and has a value at every term. Throws as Evaluator does.
std::optional<ArrayTerms::Progression> progression_at(const Syntax& body, std::uint32_t root, const Field& field,
                                                      const Integer& first, Word terms) {
    const Node& node = body.nodes[root];
    if (!node.varies || node.sort == Sort::integer) return std::nullopt;
    if (node.operation == Operation::variable) return ArrayTerms::Progression{0, 1};
    const bool is_power = node.operation == Operation::power && !body.nodes[body.operand(root, 0)].varies;
    if ((!is_power && node.operation != Operation::from_label) || !is_linear(body, root - 1)) return std::nullopt;

    Evaluator evaluator{field};
    const auto integer_at = [&](Word j) {
        const Value i = Integer{first + j};
        return label_of(evaluator.evaluate(body, root - 1, {&i, 1}));
    };
    ArrayTerms::Progression progression{integer_at(0), integer_at(1) - integer_at(0)};
    if (is_power) {
        progression.base = std::get<Element>(evaluator.evaluate(body, body.operand(root, 0), {}));
        return progression.base->is_zero() ? std::nullopt : std::optional{progression};
    }
    const auto is_label = [&](const Integer& n) { return fits_word(n) && (!field.is_finite() || n < field.size()); };
    return is_label(progression.start) && is_label(integer_at(terms - 1)) ? std::optional{progression} : std::nullopt;
}

} // namespace

std::optional<ArrayTerms> ArrayTerms::compile(const Syntax& body, const Field& field, const Integer& first,
                                              Word terms) try {
    constexpr std::size_t most_progressions = 64;
    std::vector<Progression> progressions;
    Integer largest_label = 0;
    const Syntax rest = replace_subtrees(body, [&](std::uint32_t index) -> std::optional<Leaf> {
        const std::optional<Progression> found = progression_at(body, index, field, first, terms);
        if (!found) return std::nullopt;
        const auto same = static_cast<std::size_t>(std::ranges::find(progressions, *found) - progressions.begin());
        if (same == most_progressions) throw LimitExceeded{"too many arrays"};
        if (same == progressions.size()) progressions.push_back(*found);
        const Integer last = found->start + found->step * (terms - 1);
        largest_label = std::max(largest_label, found->base ? found->base->label() : std::max(found->start, last));
        return VariableIndex{same};
    });
    std::optional<ArrayEvaluator> evaluator = ArrayEvaluator::compile(rest, field, largest_label);
    if (!evaluator) return std::nullopt;
    const Field& working = evaluator->field();
    // Measured in GF(2^32) and GF(3^16), where a label must be split into digits.
    const Cost making_and_folding =
        3 + (working.characteristic() == 2 ? 0 : 15 * static_cast<Cost>(working.degree() - 1));
    const Cost cost =
        making_and_folding * static_cast<Cost>(progressions.size()) + 1 +
        loop_term_cost(rest, working, field_bits(working.characteristic(), working.degree()), Pricing::on_arrays);
    return ArrayTerms{*std::move(evaluator), std::move(progressions), terms, cost};
} catch (const DomainError&) {
    // Evaluator meets the same fault, and reports it with its place.
    return std::nullopt;
} catch (const LimitExceeded&) {
    return std::nullopt;
}

ArrayTerms::ArrayTerms(ArrayEvaluator evaluator, std::vector<Progression> progressions, Word terms, Cost term_cost)
    : evaluator_{std::move(evaluator)}, progressions_{std::move(progressions)},
      block_{std::min<Word>(evaluator_.block_size(), terms)}, term_cost_{term_cost},
      values_(progressions_.size(), Packed{state(), block_}), ratios_(progressions_.size(), Packed{state()}),
      inputs_(progressions_.size()), labels_(block_) {
    for (std::size_t v = 0; v < progressions_.size(); ++v) {
        std::optional<Element>& base = progressions_[v].base;
        if (!base) continue;
        base = evaluator_.field().element(*base);
        const Element ratio = pow(*base, progressions_[v].step);
        Packed& ratios = ratios_[v];
        ratios.resize(block_);
        state()->set_one(ratios.at(0));
        for (std::size_t j = 1; j < block_; ++j)
            state()->multiply_one(ratios.at(j), ratios.at(j - 1), Access::data(ratio));
    }
}

ArrayEvaluator::Output ArrayTerms::run(Word offset, std::size_t count) {
    for (std::size_t v = 0; v < progressions_.size(); ++v) {
        const auto& [start, step, base] = progressions_[v];
        const Integer now = start + step * offset;
        if (base) {
            state()->scale(values_[v].at(0), Access::data(pow(*base, now)), ratios_[v].at(0), count);
        } else {
            const Word wrapped_step = step.sign() < 0 ? -low_word(step) : low_word(step);
            Word label = low_word(now);
            for (Word& place : labels_) place = std::exchange(label, label + wrapped_step);
            state()->encode_words(values_[v].at(0), labels_.data(), count);
        }
        inputs_[v] = {values_[v].at(0), false};
    }
    return evaluator_.run(inputs_, count);
}

} // namespace nimbers::detail
