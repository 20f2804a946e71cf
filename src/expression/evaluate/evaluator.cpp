#include "expression/evaluate/evaluator.hpp"

#include <nimbers/core/limits.hpp>
#include <nimbers/field/tower.hpp>
#include <nimbers/ordinals/alpha.hpp>

#include "core/text.hpp"
#include "expression/evaluate/element_steps.hpp"
#include "expression/evaluate/integer_arithmetic.hpp"
#include "expression/evaluate/loops.hpp"
#include "field/access.hpp"
#include "ordinals/forms.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

bool takes_elements(const Node& node) {
    return node.sort == Sort::element || (node.operation >= Operation::order && node.operation <= Operation::log);
}

bool exists_in_digit_groups(const Node& node) {
    switch (node.operation) {
    case Operation::literal:
    case Operation::variable:
    case Operation::negate:
    case Operation::add:
    case Operation::subtract:
    case Operation::from_label:
    case Operation::remainder:
    case Operation::gcd:
    case Operation::binomial:
    case Operation::sum:
    case Operation::times: return true;
    case Operation::product:
    case Operation::multiply:
    case Operation::divide:
    case Operation::power: return node.sort == Sort::integer;
    default: return false;
    }
}

[[noreturn]] void throw_needs_field(const DigitGroup& group) {
    const std::string base = std::to_string(group.base());
    const std::string start = "base " + base + " has only sums, differences and times(k, x)";
    if (!is_prime(group.base())) throw DomainError{start + ": " + base + " is not prime, so its digits form no field"};
    throw DomainError{start + "\nproducts and the rest are in the field " + Tower{group.base()}.name()};
}

/// Throws DomainError if the operation has no meaning here, whatever its operands.
void check_exists(const Arithmetic& arithmetic, const Node& node) {
    const Operation operation = node.operation;
    if (const auto* const group = std::get_if<DigitGroup>(&arithmetic)) {
        if (!exists_in_digit_groups(node)) throw_needs_field(*group);
    } else if (std::holds_alternative<Field>(arithmetic)) {
        if (operation != Operation::kappa && operation != Operation::alpha) return;
        throw DomainError{"kappa and alpha give transfinite nimbers\nthey are in the field ordinals"};
    } else if (operation == Operation::size || operation == Operation::field_degree) {
        throw DomainError{"ordinals is infinite, so it has no size q and no degree()\n"
                          "ordinals(n) is the GF(2^n) inside it"};
    } else if ((operation == Operation::trace || operation == Operation::norm) && node.arity < 3) {
        throw DomainError{"ordinals is infinite, so a trace or a norm must say where it starts\n"
                          "trace(x, d, n) and norm(x, d, n) go from the subfield of degree n to that of degree d"};
    }
}

/// Throws DomainError if this operand of a node is an infinite ordinal, where only an integer will do.
void check_finite_operand(const Syntax& syntax, const Node& node, const Value& operand) {
    if (!std::holds_alternative<Ordinal>(operand) || node.operation == Operation::from_label || node.is_loop()) return;
    const bool is_power = node.operation == Operation::power;
    if (node.sort == Sort::integer &&
        (is_power || node.operation == Operation::add || node.operation == Operation::multiply)) {
        return;
    }
    const std::string cause = abbreviate_label(operand) + " is infinite, and ";
    if (is_power) {
        throw DomainError{cause + "the exponent of a nim-power is an integer\nthe ordinary power is written " +
                          quote("[" + std::string{syntax.text_of(node)} + "]")};
    }
    throw DomainError{cause + (node.operation <= Operation::remainder
                                   ? "the ordinary arithmetic of ordinals has only sums, products and powers"
                                   : "an integer is needed here")};
}

std::size_t bytes_held_by(const Value& value) {
    if (const auto* const element = std::get_if<Element>(&value)) return state_of(*element).stride();
    if (const auto* const integer = std::get_if<Integer>(&value)) return limbs(*integer).size_bytes();
    if (const auto* const ordinal = std::get_if<Ordinal>(&value)) return bytes_of(*ordinal);
    const auto& nimber = std::get<TransfiniteNimber>(value);
    const Element* const dense = TransfiniteAccess::dense(nimber);
    return dense != nullptr ? state_of(*dense).stride() : bytes_of(*TransfiniteAccess::terms(nimber));
}

/// Runs `action`, and gives any error the place of a node; for a quotient, that of its divisor.
template <class Action>
void at_node(const Syntax& syntax, std::uint32_t index, Action action) {
    try {
        action();
    } catch (Error& error) {
        const Node& node = syntax.nodes[index];
        const bool zero_divisor =
            node.operation == Operation::divide && dynamic_cast<DivisionByZero*>(&error) != nullptr;
        if (!error.place()) error.set_place((zero_divisor ? syntax.nodes[index - 1] : node).place());
        throw;
    }
}

} // namespace

Value for_variable(Value value) {
    const auto* const a = std::get_if<Element>(&value);
    const bool is_long = a != nullptr && a->field().is_finite() && is_priced_by_level(a->field());
    return is_long ? in_smallest_level(*a) : std::move(value);
}

Evaluator::Evaluator(Arithmetic arithmetic, Job job, Cost loop_work)
    : arithmetic_{std::move(arithmetic)}, job_{std::move(job)}, loop_work_{loop_work},
      unweighed_values_{std::holds_alternative<Ordinals>(arithmetic_) ? 0U : 16U} {}

Value Evaluator::from_label(const Value& label) const {
    if (std::holds_alternative<Ordinals>(arithmetic_)) return TransfiniteNimber{ordinal_of(label)};
    const auto& natural = std::get<Integer>(label);
    if (const auto* field = std::get_if<Field>(&arithmetic_)) return field->element(natural);
    check_label(natural);
    return natural;
}

Value Evaluator::evaluate(const Syntax& syntax, std::uint32_t root, std::span<const Value> variables) {
    stack_.clear();
    for (std::uint32_t index = syntax.nodes[root].first; index <= root; ++index) {
        at_node(syntax, index, [&] {
            step(syntax, syntax.nodes[index], variables);
            if (stack_.size() > unweighed_values_) weigh_last_value();
        });
    }
    return std::move(stack_.back());
}

/// A step changes no value but the last, so the totals below it still hold.
void Evaluator::weigh_last_value() {
    held_bytes_.resize(stack_.size() - unweighed_values_ - 1);
    held_bytes_.push_back(bytes_held_by(stack_.back()) + (held_bytes_.empty() ? 0 : held_bytes_.back()));
    if (held_bytes_.back() <= limits::array_bytes) return;
    throw LimitExceeded{"the values that wait here for their operations are past the limit of " +
                        std::to_string(limits::array_bytes >> 20) + " MiB"};
}

void Evaluator::step(const Syntax& syntax, const Node& node, std::span<const Value> variables) {
    const auto* const field = std::get_if<Field>(&arithmetic_);
    const auto* const group = std::get_if<DigitGroup>(&arithmetic_);
    check_exists(arithmetic_, node);

    if (node.operation == Operation::literal) {
        if (node.sort == Sort::integer || group != nullptr) {
            stack_.emplace_back(syntax.literal(node));
        } else if (field != nullptr && !node.is_long) {
            stack_.emplace_back(field->element(node.value));
        } else {
            stack_.push_back(from_label(syntax.literal(node)));
        }
    } else if (node.operation == Operation::variable) {
        stack_.push_back(node.sort == Sort::integer ? ordinary_value(variables[node.value]) : variables[node.value]);
        auto* const element = std::get_if<Element>(&stack_.back());
        if (element != nullptr && field->is_finite() && &state_of(*element) != &*Access::parent(*field).state) {
            *element = field->element(*element);
        }
    } else if (node.operation == Operation::from_label) {
        stack_.back() = from_label(stack_.back());
    } else if (node.operation == Operation::mex && node.arity == 0) {
        stack_.push_back(from_label(Integer{}));
    } else if (node.is_loop()) {
        step_loop(syntax, node);
    } else if (field == nullptr && group == nullptr) {
        step_ordinals(syntax, node);
    } else if (!takes_elements(node)) {
        step_integer(node);
    } else if (field != nullptr) {
        step_on_elements<Element>(node, stack_, job_);
    } else {
        step_digits(node, *group);
    }
}

void Evaluator::step_loop(const Syntax& syntax, const Node& node) {
    const Cost share = loop_work_ / static_cast<Cost>(syntax.loops.size());
    auto [value, work] =
        evaluate_loop(syntax.loops[node.value], node, std::span{stack_}.last(node.arity), arithmetic_, share, job_);
    loop_work_done_ += work;
    stack_.resize(stack_.size() - node.arity);
    stack_.push_back(std::move(value));
}

void Evaluator::step_integer(const Node& node) {
    switch (node.operation) {
    case Operation::characteristic: stack_.emplace_back(Integer{std::get<Field>(arithmetic_).characteristic()}); break;
    case Operation::size: stack_.emplace_back(finite_state(std::get<Field>(arithmetic_), "the size q")->size()); break;
    case Operation::field_degree:
        stack_.emplace_back(Integer{finite_state(std::get<Field>(arithmetic_), "degree()")->degree()});
        break;
    case Operation::negate: std::get<Integer>(stack_.back()) *= -1; break;
    default: apply_ordinary(node.operation, stack_[stack_.size() - 2], stack_.back()); stack_.pop_back();
    }
}

void Evaluator::step_ordinals(const Syntax& syntax, const Node& node) {
    for (const Value& operand : std::span{stack_}.last(node.arity)) check_finite_operand(syntax, node, operand);
    if (node.operation == Operation::characteristic) {
        stack_.emplace_back(Integer{2});
    } else if (node.operation == Operation::omega) {
        stack_.push_back(node.sort == Sort::element ? Value{TransfiniteNimber::omega()} : Value{Ordinal::omega()});
    } else if (node.operation == Operation::kappa || node.operation == Operation::alpha) {
        const auto n = pop_value<Integer>(stack_);
        stack_.emplace_back(node.operation == Operation::kappa ? kappa(n, job_) : alpha(n, job_));
        if (node.sort == Sort::integer) stack_.back() = ordinary_value(stack_.back());
    } else if (takes_elements(node)) {
        step_on_elements<TransfiniteNimber>(node, stack_, job_);
    } else {
        step_integer(node);
    }
}

void Evaluator::step_digits(const Node& node, const DigitGroup& group) {
    const auto last = pop_value<Integer>(stack_);
    if (node.operation == Operation::negate) {
        stack_.emplace_back(group.negate(last));
        return;
    }
    auto& first = std::get<Integer>(stack_.back());
    first = node.operation == Operation::add        ? group.add(first, last)
            : node.operation == Operation::subtract ? group.subtract(first, last)
                                                    : group.times(first, last);
}

void Evaluator::check(const Syntax& syntax) {
    const auto* const field = std::get_if<Field>(&arithmetic_);
    // A fixed subtree is integer arithmetic on constants, or a label written as such.
    std::vector<bool> is_fixed(syntax.nodes.size());
    std::vector<std::uint32_t> operands;
    for (std::uint32_t index = 0; index < syntax.nodes.size(); ++index) {
        const Node& node = syntax.nodes[index];
        const std::span own = std::span{operands}.last(node.arity);
        const bool names_label = node.operation == Operation::literal || node.operation == Operation::from_label ||
                                 node.operation == Operation::kappa || node.operation == Operation::alpha;
        const bool may_be_fixed = node.sort == Sort::integer
                                      ? node.operation != Operation::variable && node.operation < Operation::order
                                      : names_label;
        is_fixed[index] = may_be_fixed && std::ranges::all_of(own, [&](std::uint32_t i) { return is_fixed[i]; });
        at_node(syntax, index, [&] {
            check_exists(arithmetic_, node);
            for (const std::uint32_t operand : own) {
                if (is_fixed[operand] && !is_fixed[index])
                    check_finite_operand(syntax, node, evaluate(syntax, operand, {}));
            }
            const auto fixed_operand = [&](std::uint32_t position) {
                const bool is_known = position < own.size() && is_fixed[own[position]];
                return is_known ? std::optional{label_of(evaluate(syntax, own[position], {}))} : std::nullopt;
            };
            if (node.is_loop()) {
                const Loop& loop = syntax.loops[node.value];
                if (loop.over_field) {
                    static_cast<void>(field_to_run_over(arithmetic_));
                } else if (const auto first = fixed_operand(node.arity - 2), last = fixed_operand(node.arity - 1);
                           first && last) {
                    static_cast<void>(terms_of_range(*first, *last));
                }
                check(loop.body);
            } else if (node.operation == Operation::trace || node.operation == Operation::norm) {
                const Integer d = fixed_operand(1).value_or(1);
                if (node.arity == 3) return check_subfield_degrees(arithmetic_, d, fixed_operand(2).value_or(d));
                node.operation == Operation::trace ? trace(field->zero(), d) : norm(field->zero(), d);
            }
        });
        operands.resize(operands.size() - node.arity);
        operands.push_back(index);
    }
    if (is_fixed.back()) evaluate(syntax);
}

Integer evaluate_integer(std::string_view text) try {
    const Syntax syntax = parse_integer_expression(text);
    const auto is_arithmetic = [](const Node& node) {
        return node.operation <= Operation::binomial && node.operation != Operation::variable;
    };
    if (!std::ranges::all_of(syntax.nodes, is_arithmetic)) {
        throw ParseError{quote(text) + " is not a number such as 256 or 2^64", 0};
    }
    return label_of(Evaluator{DigitGroup{2}}.evaluate(syntax));
} catch (Error& error) {
    error.set_place({0, text.size()});
    throw;
}

void throw_unknown_name(const Syntax& syntax, std::size_t variable) {
    const auto node = std::ranges::find_if(
        syntax.nodes, [&](const Node& n) { return n.operation == Operation::variable && n.value == variable; });
    DomainError error{"unknown name " + quote(syntax.variables[variable]) + ": it has been given no value"};
    error.set_place(node->place());
    throw DomainError{error};
}

} // namespace nimbers::detail
