#pragma once

// The functions that several kinds of value share.

#include "python/bindings/functions/binder.hpp"

namespace nimbers::python {

template <class A, class B>
void bind_ring_operators(Binder& m) {
    m.slow("add", [](const A& a, const B& b) { return a + b; });
    m.slow("subtract", [](const A& a, const B& b) { return a - b; });
    m.slow("multiply", [](const A& a, const B& b) { return a * b; });
}

template <class A, class B>
void bind_field_operators(Binder& m) {
    bind_ring_operators<A, B>(m);
    m.slow("quotient", [](const A& a, const B& b) { return a / b; });
}

/// For a single value, or for each element of an array.
template <class T>
void bind_powers(Binder& m) {
    m.slow("inverse", [](const T& a, const Job&) { return inverse(a); });
    m.slow("square", [](const T& a) { return square(a); });
    m.slow("pow", [](const T& a, const Integer& exponent, const Job& job) { return pow(a, exponent, job); });
    m.slow("frobenius", [](const T& a, const Integer& steps) { return frobenius(a, steps); });
    m.slow("times", [](const T& a, const Integer& count) { return times(count, a); });
}

/// For a single value.
template <class T>
void bind_element_algebra(Binder& m) {
    m.slow("degree", [](const T& a) { return degree(a); });
    m.slow("conjugates", [](const T& a, const Job& job) { return conjugates(a, job); });
    m.slow("minimal_polynomial", [](const T& a, const Job& job) { return minimal_polynomial(a, job); });
    m.slow("order", [](const T& a, const Job& job) { return order(a, job); });
    m.slow("log", [](const T& x, const T& base, const Job& job) { return log(x, base, job); });
    m.slow("roots", [](const T& a, const Integer& k, const Job& job) { return roots(a, k, job); });
    m.slow("solve_quadratic", [](const T& a) { return solve_quadratic(a); });
}

} // namespace nimbers::python
