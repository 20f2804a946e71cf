#include "expression/evaluate/array_evaluator.hpp"

#include <nimbers/field/tower.hpp>

#include "core/power.hpp"
#include "expression/evaluate/evaluator.hpp"
#include "expression/evaluate/folding.hpp"
#include "field/access.hpp"
#include "field/stride.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace nimbers::detail {
namespace {

/// In characteristic 2, the trace to GF(2) is linear in the bits of a label: it is the parity of these.
struct TraceBits {
    Word mask = 0;
};

Word trace_mask(const Field& field) {
    const auto make = [&] {
        TraceBits bits;
        for (std::size_t i = 0; i < field.degree(); ++i) {
            if (!trace(field.element(Word{1} << i)).is_zero()) bits.mask |= Word{1} << i;
        }
        return bits;
    };
    return Access::parent(field).state->derived<TraceBits>(make).mask;
}

} // namespace

/// Quotients are compiled to inverses and products, `times` to a product and binary square roots to Frobenius powers.
struct ArrayEvaluator::Instruction {
    Operation operation;
    /// The index of a variable, constant or exponent; Frobenius steps; or the degree of a subfield.
    std::size_t argument = 0;
    std::size_t from_degree = 0; ///< For a trace or a norm.
};

struct ArrayEvaluator::Code {
    Field field;
    std::vector<Instruction> instructions;
    std::vector<Integer> integers;
    Packed constants;
    std::size_t depth;
};

class ArrayEvaluator::Compiler {
public:
    Compiler(const Syntax& syntax, const Field& field)
        : syntax_{&syntax}, field_{field}, evaluator_{field, {}, most_loop_work} {
        if (!syntax.loops.empty()) syntax_ = &unrolled_.emplace(unroll_ranges(syntax, evaluator_));
    }

    /// Null if the expression is beyond arrays.
    std::shared_ptr<const Code> compile(const Integer& largest_label) {
        if (syntax_->nodes.back().sort != Sort::element || !translate()) return nullptr;
        const Field field = working_field(largest_label);
        const StatePointer& state = Access::parent(field).state;
        if (constants_.size() > max_constant_bytes / state->stride()) return nullptr;

        Packed constants{state, constants_.size()};
        for (std::size_t i = 0; i < constants_.size(); ++i) constants.set(i, constants_[i]);
        std::size_t height = 0;
        std::size_t depth = 0;
        for (Instruction& instruction : instructions_) {
            switch (instruction.operation) {
            case Operation::literal:
            case Operation::variable: depth = std::max(depth, ++height); break;
            case Operation::add:
            case Operation::subtract:
            case Operation::multiply: --height; break;
            case Operation::frobenius:
                instruction.argument = residue(integers_[instruction.argument], state->degree());
                break;
            default: break;
            }
        }
        return std::make_shared<const Code>(
            Code{field, std::move(instructions_), std::move(integers_), std::move(constants), depth});
    }

private:
    static constexpr std::size_t max_constant_bytes = std::size_t{1} << 26;
    /// For the constant loops, which are evaluated where no job can stop them: about a second.
    static constexpr Cost most_loop_work = 1e9;

    /// Walks from the root back, so that each largest constant subtree is met whole, and then reverses the code.
    bool translate() {
        const std::vector<Node>& nodes = syntax_->nodes;
        for (auto end = static_cast<std::uint32_t>(nodes.size()); end > 0;) {
            const std::uint32_t index = end - 1;
            if (!nodes[index].varies) {
                if (nodes[index].sort == Sort::element) emit_constant(std::get<Element>(value_of(index)));
                end = nodes[index].first;
            } else {
                if (nodes[index].sort == Sort::integer || !emit(index)) return false;
                end = index;
            }
        }
        std::reverse(instructions_.begin(), instructions_.end());
        return true;
    }

    bool emit(std::uint32_t index) {
        const Node& node = syntax_->nodes[index];
        switch (node.operation) {
        case Operation::variable: instructions_.push_back({Operation::variable, node.value}); return true;
        case Operation::negate:
        case Operation::add:
        case Operation::subtract:
        case Operation::multiply:
        case Operation::inverse: instructions_.push_back({node.operation}); return true;
        case Operation::divide:
            instructions_.push_back({Operation::multiply});
            instructions_.push_back({Operation::inverse});
            return true;
        case Operation::sqrt: return field_.characteristic() == 2 && emit_with(Operation::frobenius, Integer{-1});
        case Operation::power:
        case Operation::frobenius: return emit_with(node.operation, integer_operand(index, 1));
        case Operation::times: {
            const auto count = integer_operand(index, 0);
            if (!count) return false;
            instructions_.push_back({Operation::multiply});
            emit_constant(field_.from_integer(*count));
            return true;
        }
        case Operation::trace:
        case Operation::norm: {
            const auto degree = integer_operand(index, 1);
            if (!degree || !field_.is_finite()) return false;
            const auto from = node.arity == 3 ? integer_operand(index, 2) : Integer{field_.degree()};
            if (!from || *degree <= 0 || *from <= 0 || field_.degree() % *from != 0 || *from % *degree != 0)
                return false;
            instructions_.push_back({node.operation, low_word(*degree), low_word(*from)});
            return true;
        }
        default: return false;
        }
    }

    bool emit_with(Operation operation, std::optional<Integer> integer) {
        if (!integer) return false;
        instructions_.push_back({operation, integers_.size()});
        integers_.push_back(std::move(*integer));
        return true;
    }

    void emit_constant(Element value) {
        instructions_.push_back({Operation::literal, constants_.size()});
        constants_.push_back(std::move(value));
    }

    /// 1 if the operand is left out, and nothing if it varies.
    std::optional<Integer> integer_operand(std::uint32_t index, std::uint32_t position) {
        if (position >= syntax_->nodes[index].arity) return Integer{1};
        const std::uint32_t operand = syntax_->operand(index, position);
        if (syntax_->nodes[operand].varies) return std::nullopt;
        return std::get<Integer>(value_of(operand));
    }

    Field working_field(const Integer& largest_label) const {
        const auto tower = field_.as<Tower>();
        if (!tower) return field_;
        unsigned level = tower->smallest_level(tower->element(largest_label)).level();
        for (const Element& constant : constants_) level = std::max(level, tower->smallest_level(constant).level());
        return tower->level(level);
    }

    Value value_of(std::uint32_t index) { return evaluator_.evaluate(*syntax_, index, {}); }

    std::optional<Syntax> unrolled_;
    const Syntax* syntax_;
    Field field_;
    Evaluator evaluator_;
    std::vector<Instruction> instructions_;
    std::vector<Integer> integers_;
    std::vector<Element> constants_;
};

std::optional<ArrayEvaluator> ArrayEvaluator::compile(const Syntax& syntax, const Field& field,
                                                      const Integer& largest_label) {
    try {
        if (auto code = Compiler{syntax, field}.compile(largest_label)) return ArrayEvaluator{std::move(code)};
    } catch (const DomainError&) {
        // Evaluator meets the same fault at each point, and reports it with its place.
    } catch (const LimitExceeded&) {
    }
    return std::nullopt;
}

ArrayEvaluator::ArrayEvaluator(std::shared_ptr<const Code> code)
    : code_{std::move(code)}, results_(code_->depth, Packed{state()}), scratch_{state()}, saved_{state()} {}

const Field& ArrayEvaluator::field() const noexcept {
    return code_->field;
}

const StatePointer& ArrayEvaluator::state() const noexcept {
    return code_->constants.state();
}

std::size_t ArrayEvaluator::block_size(const FieldState& state) noexcept {
    constexpr std::size_t block_bytes = 8192;
    return std::max<std::size_t>(1, block_bytes / state.stride());
}

ArrayEvaluator::Output ArrayEvaluator::run(std::span<const Input> inputs, std::size_t count) {
    if (scratch_.size() < count) {
        for (Packed& result : results_) result.resize(count);
        saved_.resize(count);
        scratch_.resize(count);
    }
    stack_.clear();
    undefined_.clear();
    for (const Instruction& instruction : code_->instructions) {
        switch (instruction.operation) {
        case Operation::literal: stack_.push_back({code_->constants.at(instruction.argument), true}); break;
        case Operation::variable: stack_.push_back(inputs[instruction.argument]); break;
        case Operation::add:
        case Operation::subtract:
        case Operation::multiply: apply_binary(instruction.operation, count); break;
        default: apply_unary(instruction, count); break;
        }
    }
    Input result = stack_.back();
    if (result.uniform) {
        state()->fill(scratch_.at(0), result.values, count);
        result.values = scratch_.at(0);
    }
    return {result.values, undefined_.empty() ? nullptr : undefined_.data()};
}

void ArrayEvaluator::apply_unary(const Instruction& instruction, std::size_t count) {
    const FieldState& field = *state();
    Input& a = stack_.back();
    const FieldState::Out out = results_[stack_.size() - 1].at(0);
    const std::size_t length = a.uniform ? 1 : count;
    switch (instruction.operation) {
    case Operation::negate: field.negate(out, a.values, length); break;
    case Operation::inverse:
        mark_undefined(a, count, true);
        field.invert(out, a.values, length);
        break;
    case Operation::power: {
        const Integer& exponent = code_->integers[instruction.argument];
        if (exponent.sign() < 0) mark_undefined(a, count, true);
        field.power(out, a.values, exponent, length);
        break;
    }
    case Operation::frobenius: field.frobenius(out, a.values, instruction.argument, length); break;
    default:
        if (instruction.from_degree != field.degree()) {
            field.frobenius(scratch_.at(0), a.values, instruction.from_degree, length);
            field.subtract(scratch_.at(0), scratch_.at(0), a.values, length);
            mark_undefined({scratch_.at(0), a.uniform}, count, false);
        }
        combine_conjugates(instruction, out, a.values, length);
        break;
    }
    a.values = out;
}

void ArrayEvaluator::apply_binary(Operation operation, std::size_t count) {
    const FieldState& field = *state();
    Input b = stack_.back();
    stack_.pop_back();
    Input a = stack_.back();
    const FieldState::Out out = results_[stack_.size() - 1].at(0);
    const bool uniform = a.uniform && b.uniform;
    stack_.back() = {out, uniform};

    if (a.uniform != b.uniform) {
        Input& single = a.uniform ? a : b;
        field.fill(scratch_.at(0), single.values, operation == Operation::multiply ? 1 : count);
        single.values = scratch_.at(0);
        if (operation == Operation::multiply) {
            field.scale(out, single.values, (a.uniform ? b : a).values, count);
            return;
        }
    }
    const std::size_t length = uniform ? 1 : count;
    switch (operation) {
    case Operation::add: field.add(out, a.values, b.values, length); break;
    case Operation::subtract: field.subtract(out, a.values, b.values, length); break;
    default: field.multiply(out, a.values, b.values, length); break;
    }
}

/// A trace or a norm in logarithmically many steps: the first 2k conjugates are the first k and their images under k
/// steps of the subfield's Frobenius map.
void ArrayEvaluator::combine_conjugates(const Instruction& instruction, FieldState::Out out, FieldState::In a,
                                        std::size_t count) {
    const FieldState& field = *state();
    const std::size_t step = instruction.argument;
    const bool is_absolute_trace =
        instruction.operation == Operation::trace && step == 1 && instruction.from_degree == field.degree();
    if (is_absolute_trace && field.characteristic() == 2 && field.has_word_labels()) {
        const Word mask = trace_mask(code_->field);
        labels_.resize(count);
        field.decode_words(labels_.data(), a, count);
        for (Word& label : labels_) label = static_cast<Word>(__builtin_parityll(label & mask));
        return field.encode_words(out, labels_.data(), count);
    }
    const auto combine = instruction.operation == Operation::trace ? &FieldState::add : &FieldState::multiply;
    field.copy(saved_.at(0), a, count);
    field.copy(out, a, count);
    const auto append_image = [&](FieldState::In terms, std::size_t taken) {
        field.frobenius(scratch_.at(0), terms, taken * step, count);
        (field.*combine)(out, out, scratch_.at(0), count);
    };
    count_by_doubling(
        instruction.from_degree / step, [&](std::size_t taken) { append_image(out, taken); },
        [&](std::size_t taken) { append_image(saved_.at(0), taken); });
}

void ArrayEvaluator::mark_undefined(Input operand, std::size_t count, bool where_zero) {
    const FieldState& field = *state();
    if (operand.uniform) {
        if (field.is_zero(operand.values) == where_zero) undefined_.assign(count, 1);
        return;
    }
    const Storage zero{field.stride()};
    with_constant_stride(field.stride(), [&, values = operand.values, zeros = zero.data()](auto stride) {
        for (std::size_t i = 0; i < count; ++i) {
            if ((std::memcmp(values + i * stride, zeros, stride) == 0) != where_zero) continue;
            undefined_.resize(count);
            undefined_[i] = 1;
        }
    });
}

} // namespace nimbers::detail
