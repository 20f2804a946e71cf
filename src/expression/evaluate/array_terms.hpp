#pragma once

#include "expression/evaluate/array_evaluator.hpp"
#include "expression/evaluate/cost.hpp"

namespace nimbers::detail {

/// The terms of a loop, a block at a time. The variable that runs enters them as itself if it is an element; and if it
/// is an integer i, as labels [a*i + b] and powers c^(a*i + b), each of which is one array.
/// One thread uses one; copies share the compiled code.
class ArrayTerms {
public:
    /// For a body whose only variable takes `terms` values from `first` on. Nothing if it is beyond arrays.
    static std::optional<ArrayTerms> compile(const Syntax& body, const Field& field, const Integer& first, Word terms);

    const StatePointer& state() const noexcept { return evaluator_.state(); }
    std::size_t block_size() const noexcept { return block_; }
    Cost term_cost() const noexcept { return term_cost_; }

    /// The terms from number `offset` on, at most block_size() of them.
    ArrayEvaluator::Output run(Word offset, std::size_t count);

    /// Term j has the label start + j * step; or if there is a base, that power of it.
    struct Progression {
        Integer start;
        Integer step;
        std::optional<Element> base{};

        friend bool operator==(const Progression&, const Progression&) = default;
    };

private:
    ArrayTerms(ArrayEvaluator evaluator, std::vector<Progression> progressions, Word terms, Cost term_cost);

    ArrayEvaluator evaluator_;
    std::vector<Progression> progressions_;
    std::size_t block_;
    Cost term_cost_;
    std::vector<Packed> values_;
    std::vector<Packed> ratios_; ///< For each base, its powers 0, step, 2 * step, ... through one block.
    std::vector<ArrayEvaluator::Input> inputs_;
    std::vector<Word> labels_;
};

} // namespace nimbers::detail
