#include "expression/evaluate/element_steps.hpp"

#include <nimbers/algebra/elements.hpp>
#include <nimbers/field/tower.hpp>
#include <nimbers/ordinals/limits.hpp>

#include "core/power.hpp"

namespace nimbers::detail {

void check_subfield_degrees(const Arithmetic& arithmetic, const Integer& d, const Integer& n) {
    const auto* const field = std::get_if<Field>(&arithmetic);
    if (field == nullptr) {
        if (n <= 0) throw DomainError{"ordinals has no subfield of degree " + abbreviate(n)};
        if (n > limits::ordinal_degree) {
            throw LimitExceeded{"the degree of a subfield of ordinals is limited to " +
                                std::to_string(limits::ordinal_degree)};
        }
    } else if (const auto tower = field->as<Tower>()) {
        if (n <= 0 || lsb(n) != msb(n)) {
            throw DomainError{field->name() + " has no subfield of degree " + abbreviate(n) +
                              "\nthe degree of a level is a power of two"};
        }
        static_cast<void>(tower->level(msb(n)));
    } else {
        trace(field->zero(), n);
    }
    if (d > 0 && n % d == 0) return;
    throw DomainError{"the subfield of degree " + abbreviate(n) + " has no subfield of degree " + abbreviate(d)};
}

template <class T>
T relative_trace_or_norm(Operation operation, const T& a, const Integer& d, const Integer& n) {
    if constexpr (std::same_as<T, Element>) {
        check_subfield_degrees(a.field(), d, n);
    } else {
        check_subfield_degrees(Ordinals{}, d, n);
    }
    if (frobenius(a, n) != a) {
        throw DomainError{abbreviate_label(a) + " does not lie in the subfield of degree " + abbreviate(n) +
                          ", from which the " + (operation == Operation::trace ? "trace" : "norm") + " is taken"};
    }
    T folded = a;
    const auto append_image = [&](const T& terms, std::size_t taken) {
        const T image = frobenius(terms, d * taken);
        operation == Operation::trace ? folded += image : folded *= image;
    };
    count_by_doubling(
        low_word(n / d), [&](std::size_t taken) { append_image(folded, taken); },
        [&](std::size_t taken) { append_image(a, taken); });
    return folded;
}

template <class T>
void step_on_elements(const Node& node, std::vector<Value>& stack, const Job& job) {
    const auto top = [&]() -> T& { return std::get<T>(stack.back()); };
    const auto binary = [&](auto update) {
        update(std::get<T>(stack[stack.size() - 2]), top());
        stack.pop_back();
    };
    const auto pop_integer = [&] { return node.arity >= 2 ? pop_value<Integer>(stack) : Integer{1}; };
    switch (node.operation) {
    case Operation::add: return binary([](T& a, const T& b) { a += b; });
    case Operation::subtract: return binary([](T& a, const T& b) { a -= b; });
    case Operation::multiply: return binary([](T& a, const T& b) { a *= b; });
    case Operation::divide: return binary([](T& a, const T& b) { a /= b; });
    case Operation::negate: top() = -top(); return;
    case Operation::inverse: top() = inverse(top()); return;
    case Operation::order: stack.back() = order(top(), job); return;
    case Operation::degree: stack.back() = Integer{degree(top())}; return;
    case Operation::power:
    case Operation::frobenius: {
        const Integer n = pop_integer();
        top() = node.operation == Operation::power ? pow(top(), n, job) : frobenius(top(), n);
        return;
    }
    case Operation::trace:
    case Operation::norm: {
        const Integer n = pop_integer();
        if (node.arity == 3) {
            const Integer d = pop_integer();
            top() = relative_trace_or_norm(node.operation, top(), d, n);
        } else if constexpr (std::same_as<T, Element>) {
            top() = node.operation == Operation::trace ? trace(top(), n) : norm(top(), n);
        }
        return;
    }
    case Operation::sqrt:
        if constexpr (std::same_as<T, Element>) {
            top() = sqrt(top(), job);
        } else {
            top() = sqrt(top());
        }
        return;
    case Operation::times: {
        const auto a = pop_value<T>(stack);
        stack.back() = times(std::get<Integer>(stack.back()), a);
        return;
    }
    case Operation::log: {
        const auto base = pop_value<T>(stack);
        std::optional<Integer> exponent = log(top(), base, job);
        if (!exponent) {
            throw DomainError{"the logarithm does not exist: " + abbreviate_label(stack.back()) +
                              " is not a power of " + abbreviate_label(base)};
        }
        stack.back() = *std::move(exponent);
        return;
    }
    default: {
        std::vector<T> values;
        while (values.size() < node.arity) values.push_back(pop_value<T>(stack));
        stack.emplace_back(mex(values));
    }
    }
}

template Element relative_trace_or_norm(Operation, const Element&, const Integer&, const Integer&);
template void step_on_elements<Element>(const Node&, std::vector<Value>&, const Job&);
template void step_on_elements<TransfiniteNimber>(const Node&, std::vector<Value>&, const Job&);

} // namespace nimbers::detail
