#pragma once

#include <nimbers/core/job.hpp>
#include <nimbers/expression/limits.hpp>

#include "expression/evaluate/cost.hpp"
#include "expression/evaluate/value.hpp"
#include "expression/syntax/syntax.hpp"

#include <span>
#include <string>
#include <vector>

namespace nimbers::detail {

/// The value of constant integer arithmetic, such as 256 or 2^64 - 1. Throws an Error whose place is all of `text`.
Integer evaluate_integer(std::string_view text);

/// Throws the DomainError for a variable that has no value, with the place of its first use.
[[noreturn]] void throw_unknown_name(const Syntax& syntax, std::size_t variable);

/// The value as a variable keeps it. In a long level of a tower it takes the memory of its label, not of the field's.
Value for_variable(Value value);

/// One value for each of syntax.variables: convert(entry) for its entry in a map from names.
template <class Map, class Convert>
std::vector<Value> bind_variables(const Syntax& syntax, const Map& bindings, Convert convert) {
    std::vector<Value> values;
    for (const std::string& name : syntax.variables) {
        const auto entry = bindings.find(name);
        if (entry == bindings.end()) throw_unknown_name(syntax, values.size());
        values.emplace_back(convert(entry->second));
    }
    return values;
}

/// Evaluates syntax trees one point at a time, reusing its stack. One thread uses one evaluator.
class Evaluator {
public:
    /// `loop_work` is what the sums, products and counts of one tree may cost.
    explicit Evaluator(Arithmetic arithmetic, Job job = {}, Cost loop_work = limits::loop_work);

    const Arithmetic& arithmetic() const noexcept { return arithmetic_; }

    /// What all the sums, products and counts that it has finished did cost.
    Cost loop_work_done() const noexcept { return loop_work_done_; }

    /// The value of a variable that has this label. Throws DomainError if the field has no such element.
    Value from_label(const Value& label) const;

    /// The value of the whole tree, given one value for each of syntax.variables; an element may be given in a
    /// subfield. Every Error carries its place: DomainError if the value does not exist, LimitExceeded if it is out of
    /// reach.
    Value evaluate(const Syntax& syntax, std::span<const Value> variables = {}) {
        return evaluate(syntax, syntax.root(), variables);
    }
    /// The value of the subtree at `root`. Only the variables that it uses are read.
    Value evaluate(const Syntax& syntax, std::uint32_t root, std::span<const Value> variables);

    /// Throws DomainError if the expression makes no sense in this arithmetic: a constant label outside the field,
    /// `trace` in a whole tower, `x^(1/2)`, a product in a DigitGroup and the like. After it, a DomainError from
    /// evaluate means only that the value is undefined at that point.
    void check(const Syntax& syntax);

private:
    void weigh_last_value();
    void step(const Syntax& syntax, const Node& node, std::span<const Value> variables);
    void step_loop(const Syntax& syntax, const Node& node);
    void step_integer(const Node& node);
    void step_ordinals(const Syntax& syntax, const Node& node);
    void step_digits(const Node& node, const DigitGroup& group);

    Arithmetic arithmetic_;
    Job job_;
    Cost loop_work_;
    Cost loop_work_done_ = 0;
    std::size_t unweighed_values_; ///< So few cannot take much memory, whatever their size.
    std::vector<Value> stack_;
    std::vector<std::size_t> held_bytes_; ///< Running totals for the rest of the stack.
};

} // namespace nimbers::detail
