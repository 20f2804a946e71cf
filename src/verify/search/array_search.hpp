#pragma once

#include "expression/evaluate/array_evaluator.hpp"
#include "verify/search/exhaustive.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace nimbers::detail {

/// Tries consecutive points a block at a time. The last few variables run through all their values within a short
/// *period*, so their arrays are written once; the others have one value in each period.
/// One thread uses one search; copies share what is constant.
class ArraySearch {
public:
    /// For a question that has a point_count. Nothing unless it has variables and ArrayEvaluator can run every side.
    static std::optional<ArraySearch> compile(const Question& question, OperandOrder operands);
    static bool applies_to(const Question& question) { return compile_claims(question).has_value(); }

    Tally run(std::uint64_t begin, std::uint64_t end);

private:
    struct CompiledClaim {
        ArrayEvaluator left;
        ArrayEvaluator right;
        bool equal;
    };

    /// The assumptions, and then the identity.
    static std::optional<std::vector<CompiledClaim>> compile_claims(const Question& question);
    ArraySearch(const Question& question, std::vector<CompiledClaim> claims, OperandOrder operands);

    void load_block(std::uint64_t first, std::size_t count);
    void leave_out(const std::uint8_t* mask, std::size_t count);
    /// The offset of the first counterexample in the loaded block, if it has one.
    std::optional<std::size_t> judge_block(std::size_t count);

    StatePointer state_;
    Word size_;
    std::uint64_t period_;
    OperandOrder operands_;
    std::vector<CompiledClaim> claims_;
    /// A whole period of each of the last variables, the very last first. Empty if even that one is too long to keep.
    std::shared_ptr<const std::vector<Packed>> patterns_;
    std::vector<Packed> values_; ///< For each variable without a pattern.
    std::vector<Word> labels_;
    std::vector<ArrayEvaluator::Input> inputs_;
    std::vector<std::uint8_t> left_out_; ///< Empty while no point of the block is.
    std::vector<std::uint8_t> comparison_;
};

} // namespace nimbers::detail
