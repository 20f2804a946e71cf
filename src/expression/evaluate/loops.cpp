#include "expression/evaluate/loops.hpp"

#include <nimbers/core/threads.hpp>
#include <nimbers/field/tower.hpp>

#include "core/text.hpp"
#include "expression/evaluate/array_terms.hpp"
#include "expression/evaluate/integer_arithmetic.hpp"
#include "expression/syntax/rewrite.hpp"
#include "field/access.hpp"
#include "field/stride.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>

namespace nimbers::detail {
namespace {

/// How many terms of a block are defined and are zero, or are not.
Word count_in_block(const FieldState& field, ArrayEvaluator::Output terms, std::size_t count, bool zeros) {
    const Storage zero{field.stride()};
    std::uint32_t found = 0;
    with_constant_stride(field.stride(), [&, zero_bytes = zero.data()](auto stride) {
        const auto meets = [&](std::size_t i) {
            return (std::memcmp(terms.values + i * stride, zero_bytes, stride) == 0) == zeros ? 1U : 0U;
        };
        std::uint32_t total = 0;
        for (std::size_t i = 0; i < count; ++i) total += meets(i);
        for (std::size_t i = 0; terms.undefined != nullptr && i < count; ++i) total -= meets(i) & terms.undefined[i];
        found = total;
    });
    return found;
}

/// A loop whose other variables have their values. Its terms are numbered from 0.
class LoopRun {
public:
    /// `operands` begin with the values of any variables that the body still has, but for the one that runs.
    LoopRun(const Loop& loop, const Node& node, Syntax body, std::span<const Value> operands, Integer first,
            const Arithmetic& arithmetic)
        : loop_{&loop}, node_{&node}, body_{std::move(body)}, operands_{operands}, first_{std::move(first)},
          arithmetic_{&arithmetic}, field_{std::get_if<Field>(&arithmetic)} {}

    std::pair<Value, Cost> run(const Integer& terms, Cost allowed, const Job& job) {
        constexpr Word fewest_on_arrays = 16;
        constexpr Cost task_cost = 1 << 22;
        if (terms.is_zero()) return {neutral(), 0};
        if (bit_length(terms) > 62) throw_past_budget(terms, false);
        const Word count = low_word(terms);
        std::optional<ArrayTerms> arrays;
        if (field_ != nullptr && count >= fewest_on_arrays) arrays = ArrayTerms::compile(body_, *field_, first_, count);
        const Cost term_cost = arrays ? arrays->term_cost() : single_term_cost(terms);
        const Cost term_allowed = allowed / static_cast<Cost>(count);
        if (term_cost > term_allowed) throw_past_budget(terms, true);

        const bool has_inner_loops = !arrays && !body_.loops.empty();
        const Word task_terms = has_inner_loops ? 1 : std::bit_ceil(static_cast<Word>(task_cost / term_cost));
        const Word tasks = (count + task_terms - 1) / task_terms;
        // The ordinary sum and product of ordinals do not commute, so their terms are taken in order.
        const bool is_ordered = in_ordinals() && node_->sort == Sort::integer;
        const auto workers = static_cast<unsigned>(std::min<Word>(is_ordered ? 1 : thread_count(), tasks));
        std::vector<Total> totals(workers, {{neutral()}});
        std::vector<std::optional<ArrayTerms>> own_arrays(workers, arrays);
        std::atomic<Word> done{0};
        std::atomic<Word> inner_work{0};
        const Job silent{{}, job.stop};
        const auto run_task = [&](std::size_t task, unsigned worker) {
            checkpoint(worker == 0 ? job : silent,
                       node_->operation == Operation::count ? "counting" : "running over the terms", done, count);
            const Word from = task * task_terms;
            const Word to = std::min(count, from + task_terms);
            Evaluator evaluator{*arithmetic_, silent, term_allowed};
            take(totals[worker],
                 arrays ? on_arrays(*own_arrays[worker], evaluator, from, to) : singly(evaluator, from, to));
            done += to - from;
            inner_work += static_cast<Word>(evaluator.loop_work_done());
        };
        parallel_for(tasks, run_task, workers);
        for (unsigned worker = 1; worker < workers; ++worker) take(totals.front(), finish(totals[worker]));
        return {finish(totals.front()), term_cost * static_cast<Cost>(count) + static_cast<Cost>(inner_work)};
    }

private:
    /// The terms so far, as the totals of consecutive runs of them.
    struct Total {
        std::vector<Value> runs;
        Word terms = 1;
    };

    bool in_ordinals() const noexcept { return std::holds_alternative<Ordinals>(*arithmetic_); }

    [[noreturn]] void throw_past_budget(const Integer& terms, bool is_possible) const {
        throw LimitExceeded{"running " + body_.variables.front() + " through " + abbreviate(terms) +
                            " values is past the budget, which is about a minute's work for a whole expression" +
                            (is_possible ? "\n--exhaustive lifts the budget of nimber eval and nimber verify" : "")};
    }

    Cost single_term_cost(const Integer& terms) const {
        const auto bits = static_cast<Cost>(std::max(bit_length(first_), bit_length(first_ + terms - 1)));
        const Cost cost = loop_term_cost(body_, field_ != nullptr ? *field_ : Tower{2}, bits, Pricing::singly);
        return (2 * element_overhead + cost) * (in_ordinals() ? ordinals_surcharge : 1);
    }

    Value neutral() const {
        const Value label = Integer{node_->operation == Operation::product ? 1 : 0};
        return node_->sort == Sort::element ? Evaluator{*arithmetic_}.from_label(label) : label;
    }

    void combine(Value& total, const Value& term) const {
        const bool is_product = node_->operation == Operation::product;
        if (auto* const element = std::get_if<Element>(&total)) {
            is_product ? * element *= std::get<Element>(term) : * element += std::get<Element>(term);
        } else if (auto* const nimber = std::get_if<TransfiniteNimber>(&total)) {
            is_product ? * nimber *= std::get<TransfiniteNimber>(term) : * nimber += std::get<TransfiniteNimber>(term);
        } else if (node_->sort == Sort::element) {
            total = std::get<DigitGroup>(*arithmetic_).add(std::get<Integer>(total), std::get<Integer>(term));
        } else {
            apply_ordinary(is_product ? Operation::multiply : Operation::add, total, term);
        }
    }

    /// A sum of sparse transfinite nimbers copies both operands, so there only runs of equal length are joined.
    void take(Total& total, Value term) const {
        const bool in_pairs = node_->operation == Operation::sum && std::holds_alternative<TransfiniteNimber>(term);
        if (!in_pairs) return combine(total.runs.back(), term);
        for (Word length = ++total.terms; length % 2 == 0; length /= 2) {
            combine(term, total.runs.back());
            total.runs.pop_back();
        }
        total.runs.push_back(std::move(term));
    }

    Value finish(Total& total) const {
        for (const Value& run : std::span{total.runs}.subspan(1)) combine(total.runs.front(), run);
        return std::move(total.runs.front());
    }

    Value singly(Evaluator& evaluator, Word from, Word to) const {
        const bool is_count = node_->operation == Operation::count;
        Total total{{neutral()}};
        std::vector<Value> values(1);
        values.insert(values.end(), operands_.begin(), operands_.end());
        Value& running = values.front();
        for (Word number = from; number < to; ++number) {
            running = loop_->over_field ? Value{field_->element(number)} : Value{Integer{first_ + number}};
            try {
                Value term = evaluator.evaluate(body_, values);
                if (!is_count) {
                    take(total, std::move(term));
                } else if (std::visit([](const auto& value) { return value.is_zero(); }, term) == loop_->counts_zeros) {
                    ++std::get<Integer>(total.runs.front());
                }
            } catch (const DomainError& error) {
                if (is_count) continue;
                DomainError placed{cause_of(error) + ", at " + body_.variables.front() + " = " +
                                   abbreviate(label_of(running))};
                if (error.place()) placed.set_place(*error.place());
                throw DomainError{placed};
            }
        }
        return finish(total);
    }

    Value on_arrays(ArrayTerms& arrays, Evaluator& evaluator, Word from, Word to) const {
        const FieldState& field = *arrays.state();
        const auto fold = node_->operation == Operation::product ? &FieldState::multiply : &FieldState::add;
        Word found = 0;
        Packed partial{arrays.state()};
        for (Word offset = from; offset < to; offset += arrays.block_size()) {
            const std::size_t count = std::min<Word>(arrays.block_size(), to - offset);
            const ArrayEvaluator::Output terms = arrays.run(offset, count);
            if (node_->operation == Operation::count) {
                found += count_in_block(field, terms, count, loop_->counts_zeros);
            } else if (terms.undefined != nullptr) {
                return singly(evaluator, offset, offset + count); // It throws, with the place and the term.
            } else if (partial.empty()) {
                partial.resize(count);
                field.copy(partial.at(0), terms.values, count);
            } else {
                (field.*fold)(partial.at(0), partial.at(0), terms.values, count);
            }
        }
        if (node_->operation == Operation::count) return Integer{found};
        for (std::size_t left = partial.size(); left > 1; left -= left / 2) {
            (field.*fold)(partial.at(0), partial.at(0), partial.at(left - left / 2), left / 2);
        }
        return field_->element(partial.get(0));
    }

    const Loop* loop_;
    const Node* node_;
    Syntax body_;
    std::span<const Value> operands_;
    Integer first_;
    const Arithmetic* arithmetic_;
    const Field* field_; ///< Null in any other arithmetic.
};

} // namespace

const Field& field_to_run_over(const Arithmetic& arithmetic) {
    const auto* const field = std::get_if<Field>(&arithmetic);
    if (field != nullptr && field->is_finite()) return *field;
    throw DomainError{"a sum, product or count over every element needs a fixed field" +
                      (field != nullptr                               ? ", and " + field->name() + " is a whole tower"
                       : std::holds_alternative<Ordinals>(arithmetic) ? ", such as ordinals(6)"
                                                                      : "") +
                      "\nchoose a finite field, or give a range of integers, as in sum([i], i, 0, 15)"};
}

Integer terms_of_range(const Integer& first, const Integer& last) {
    if (last + 1 >= first) return last - first + 1;
    throw DomainError{"the range from " + abbreviate(first) + " to " + abbreviate(last) + " runs backward"};
}

std::pair<Value, Cost> evaluate_loop(const Loop& loop, const Node& node, std::span<const Value> operands,
                                     const Arithmetic& arithmetic, Cost allowed, const Job& job) {
    const Integer first = loop.over_field ? 0 : label_of(operands[operands.size() - 2]);
    const Integer terms =
        loop.over_field ? field_to_run_over(arithmetic).size() : terms_of_range(first, label_of(operands.back()));
    // A count passes over undefined terms, so what makes no sense at any term must be told from those.
    if (node.operation == Operation::count) Evaluator{arithmetic, job}.check(loop.body);
    if (std::holds_alternative<Ordinals>(arithmetic)) {
        return LoopRun{loop, node, loop.body, operands, first, arithmetic}.run(terms, allowed, job);
    }
    std::vector<std::optional<Integer>> values(loop.body.variables.size());
    for (std::size_t v = 1; v < values.size(); ++v) values[v] = label_of(operands[v - 1]);
    return LoopRun{loop, node, with_literals(loop.body, values), {}, first, arithmetic}.run(terms, allowed, job);
}

} // namespace nimbers::detail
