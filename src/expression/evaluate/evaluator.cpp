#include "expression/evaluate/evaluator.hpp"

#include <nimbers/algebra.hpp>
#include <nimbers/field/tower.hpp>

#include "core/power.hpp"
#include "core/text.hpp"
#include "expression/evaluate/integer_arithmetic.hpp"
#include "expression/evaluate/loops.hpp"
#include "field/access.hpp"

#include <algorithm>
#include <bit>

namespace nimbers::detail {
namespace {

template <class T>
T pop_value(std::vector<Value>& stack) {
    T value = std::get<T>(std::move(stack.back()));
    stack.pop_back();
    return value;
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

/// Throws DomainError unless the field has a subfield of degree n, and that has one of degree d.
void check_subfield_degrees(const Field& field, const Integer& d, const Integer& n) {
    if (const auto tower = field.as<Tower>()) {
        if (n <= 0 || lsb(n) != msb(n)) {
            throw DomainError{field.name() + " has no subfield of degree " + abbreviate(n) +
                              "\nthe degree of a level is a power of two"};
        }
        static_cast<void>(tower->level(msb(n)));
    } else {
        trace(field.zero(), n);
    }
    if (d > 0 && n % d == 0) return;
    throw DomainError{"the subfield of degree " + abbreviate(n) + " has no subfield of degree " + abbreviate(d)};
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

Integer label_of(const Value& value) {
    const auto* const element = std::get_if<Element>(&value);
    return element != nullptr ? element->label() : std::get<Integer>(value);
}

void append_label(std::string& out, const Value& value, Notation notation) {
    const auto* const element = std::get_if<Element>(&value);
    if (element == nullptr) return append_label(out, std::get<Integer>(value), notation);
    if (const auto word = word_label(*element)) return append_label(out, *word, notation);
    append_label(out, element->label(), notation);
}

Element relative_trace_or_norm(Operation operation, const Element& a, const Integer& d, const Integer& n) {
    check_subfield_degrees(a.field(), d, n);
    if (frobenius(a, n) != a) {
        throw DomainError{abbreviate(a.label()) + " does not lie in the subfield of degree " + abbreviate(n) +
                          ", from which the " + (operation == Operation::trace ? "trace" : "norm") + " is taken"};
    }
    Element folded = a;
    const auto append_image = [&](const Element& terms, std::size_t taken) {
        const Element image = frobenius(terms, d * taken);
        operation == Operation::trace ? folded += image : folded *= image;
    };
    count_by_doubling(
        low_word(n / d), [&](std::size_t taken) { append_image(folded, taken); },
        [&](std::size_t taken) { append_image(a, taken); });
    return folded;
}

Evaluator::Evaluator(Arithmetic arithmetic, Job job, Cost loop_work)
    : arithmetic_{std::move(arithmetic)}, job_{std::move(job)}, loop_work_{loop_work} {}

Value Evaluator::from_label(const Integer& label) const {
    if (const auto* field = std::get_if<Field>(&arithmetic_)) return field->element(label);
    check_label(label);
    return label;
}

Value Evaluator::evaluate(const Syntax& syntax, std::uint32_t root, std::span<const Value> variables) {
    stack_.clear();
    for (std::uint32_t index = syntax.nodes[root].first; index <= root; ++index) {
        at_node(syntax, index, [&] {
            step(syntax, syntax.nodes[index], variables);
            if (stack_.size() > unweighed_values) weigh_last_value();
        });
    }
    return std::move(stack_.back());
}

/// A step changes no value but the last, so the totals below it still hold.
void Evaluator::weigh_last_value() {
    const auto* const element = std::get_if<Element>(&stack_.back());
    const std::size_t bytes =
        element != nullptr ? state_of(*element).stride() : limbs(std::get<Integer>(stack_.back())).size_bytes();
    held_bytes_.resize(stack_.size() - unweighed_values - 1);
    held_bytes_.push_back(bytes + (held_bytes_.empty() ? 0 : held_bytes_.back()));
    if (held_bytes_.back() <= limits::array_bytes) return;
    throw LimitExceeded{"the values that wait here for their operations are past the limit of " +
                        std::to_string(limits::array_bytes >> 20) + " MiB"};
}

void Evaluator::step(const Syntax& syntax, const Node& node, std::span<const Value> variables) {
    const auto* const field = std::get_if<Field>(&arithmetic_);
    if (field == nullptr && !exists_in_digit_groups(node)) throw_needs_field(std::get<DigitGroup>(arithmetic_));

    if (node.operation == Operation::literal) {
        if (node.sort == Sort::integer || field == nullptr) {
            stack_.emplace_back(syntax.literal(node));
        } else {
            stack_.emplace_back(node.is_long ? field->element(syntax.long_literals[node.value])
                                             : field->element(node.value));
        }
    } else if (node.operation == Operation::variable) {
        stack_.push_back(node.sort == Sort::integer ? label_of(variables[node.value]) : variables[node.value]);
        auto* const element = std::get_if<Element>(&stack_.back());
        if (element != nullptr && field->is_finite() && &state_of(*element) != &*Access::parent(*field).state) {
            *element = field->element(*element);
        }
    } else if (node.operation == Operation::from_label) {
        stack_.back() = from_label(std::get<Integer>(stack_.back()));
    } else if (node.is_loop()) {
        step_loop(syntax, node);
    } else if (node.sort == Sort::integer) {
        step_integer(node);
    } else if (field != nullptr) {
        step_field(node, *field);
    } else {
        step_digits(node, std::get<DigitGroup>(arithmetic_));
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
    case Operation::order: stack_.back() = order(std::get<Element>(stack_.back()), job_); break;
    case Operation::degree: stack_.back() = Integer{degree(std::get<Element>(stack_.back()))}; break;
    case Operation::log: {
        const auto base = pop_value<Element>(stack_);
        const auto power = pop_value<Element>(stack_);
        std::optional<Integer> exponent = log(power, base, job_);
        if (!exponent) {
            throw DomainError{"the logarithm does not exist: " + abbreviate(power.label()) + " is not a power of " +
                              abbreviate(base.label())};
        }
        stack_.emplace_back(*std::move(exponent));
        break;
    }
    default: {
        const auto right = pop_value<Integer>(stack_);
        apply_to_integers(node.operation, std::get<Integer>(stack_.back()), right);
    }
    }
}

void Evaluator::step_field(const Node& node, const Field& field) {
    const auto top = [&]() -> Element& { return std::get<Element>(stack_.back()); };
    const auto binary = [&](auto update) {
        update(std::get<Element>(stack_[stack_.size() - 2]), top());
        stack_.pop_back();
    };
    const auto with_integer = [&](auto function) {
        const Integer n = node.arity == 2 ? pop_value<Integer>(stack_) : Integer{1};
        top() = function(top(), n);
    };
    if (node.arity == 3 && node.operation != Operation::mex) {
        const auto n = pop_value<Integer>(stack_);
        const auto d = pop_value<Integer>(stack_);
        top() = relative_trace_or_norm(node.operation, top(), d, n);
        return;
    }
    switch (node.operation) {
    case Operation::add: return binary([](Element& a, const Element& b) { a += b; });
    case Operation::subtract: return binary([](Element& a, const Element& b) { a -= b; });
    case Operation::multiply: return binary([](Element& a, const Element& b) { a *= b; });
    case Operation::divide: return binary([](Element& a, const Element& b) { a /= b; });
    case Operation::power: return with_integer([&](const Element& a, const Integer& n) { return pow(a, n, job_); });
    case Operation::frobenius: return with_integer([](const Element& a, const Integer& n) { return frobenius(a, n); });
    case Operation::trace: return with_integer([](const Element& a, const Integer& n) { return trace(a, n); });
    case Operation::norm: return with_integer([](const Element& a, const Integer& n) { return norm(a, n); });
    case Operation::negate: top() = -top(); return;
    case Operation::inverse: top() = inverse(top()); return;
    case Operation::sqrt: top() = sqrt(top(), job_); return;
    case Operation::times: {
        const auto a = pop_value<Element>(stack_);
        stack_.back() = times(std::get<Integer>(stack_.back()), a);
        return;
    }
    default: {
        std::vector<Element> values;
        while (values.size() < node.arity) values.push_back(pop_value<Element>(stack_));
        stack_.emplace_back(values.empty() ? field.zero() : mex(values));
    }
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
        const bool may_be_fixed = node.sort == Sort::integer
                                      ? node.operation != Operation::variable && node.operation < Operation::order
                                      : node.operation == Operation::literal || node.operation == Operation::from_label;
        is_fixed[index] = may_be_fixed && std::ranges::all_of(own, [&](std::uint32_t i) { return is_fixed[i]; });
        at_node(syntax, index, [&] {
            if (field == nullptr && !exists_in_digit_groups(node)) throw_needs_field(std::get<DigitGroup>(arithmetic_));
            for (const std::uint32_t operand : own) {
                if (is_fixed[operand] && !is_fixed[index]) evaluate(syntax, operand, {});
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
                if (node.arity == 3) return check_subfield_degrees(*field, d, fixed_operand(2).value_or(d));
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
