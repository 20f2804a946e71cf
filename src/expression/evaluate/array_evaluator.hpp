#pragma once

#include <nimbers/field/detail/packed.hpp>
#include <nimbers/field/field.hpp>

#include "expression/syntax/syntax.hpp"
#include "field/state.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace nimbers::detail {

/// Evaluates one expression at many points at once, through a finite field's batch operations. It holds one array for
/// each level of the expression's stack. One thread uses one evaluator; copies share the compiled code.
class ArrayEvaluator {
public:
    /// The values of a variable, packed as state() packs them: one for each point, or one for all if `uniform`.
    struct Input {
        FieldState::In values = nullptr;
        bool uniform = false;
    };

    /// Valid until the next run, and for as long as the inputs are: `values` may be one of them.
    struct Output {
        /// One packed element for each point. At an undefined point it means nothing.
        FieldState::In values;
        /// One byte for each point, 1 where the expression has no value and otherwise 0; null if all are 0.
        const std::uint8_t* undefined;
    };

    /// Compiles a tree that has passed Evaluator::check, folding its constants. For a whole tower it computes in the
    /// least level that holds both `largest_label` and those constants; a finite field ignores `largest_label`.
    ///
    /// Gives nothing if only Evaluator can do the job: for a variable in integer arithmetic or under mex, order, degree
    /// or log, or under sqrt in odd characteristic, or in a loop that cannot be unrolled; for an integer result;
    /// and for a constant that has no value.
    static std::optional<ArrayEvaluator> compile(const Syntax& syntax, const Field& field,
                                                 const Integer& largest_label = 0);

    /// The finite field that it computes in.
    const Field& field() const noexcept;
    const StatePointer& state() const noexcept;

    /// How many points to run at once so that the arrays stay in cache. Any count works.
    std::size_t block_size() const noexcept { return block_size(*state()); }
    static std::size_t block_size(const FieldState& state) noexcept;

    /// Takes one input for each of syntax.variables, and a positive count.
    /// Throws LimitExceeded if a power is past limits::power_work.
    Output run(std::span<const Input> inputs, std::size_t count);

private:
    struct Instruction;
    struct Code;
    class Compiler;

    explicit ArrayEvaluator(std::shared_ptr<const Code> code);

    void apply_unary(const Instruction& instruction, std::size_t count);
    void apply_binary(Operation operation, std::size_t count);
    void combine_conjugates(const Instruction& instruction, FieldState::Out out, FieldState::In a, std::size_t count);
    void mark_undefined(Input operand, std::size_t count, bool where_zero);

    std::shared_ptr<const Code> code_;
    std::vector<Input> stack_;
    std::vector<Packed> results_; ///< Where the entry of stack_ with the same index is computed.
    Packed scratch_;
    Packed saved_;
    std::vector<Word> labels_;
    std::vector<std::uint8_t> undefined_; ///< Empty while every point is defined.
};

} // namespace nimbers::detail
