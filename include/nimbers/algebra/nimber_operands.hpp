#pragma once

// A Nimber or a FixedNimber wherever a polynomial, a matrix or an array takes an element. It joins their field if that
// holds it, and otherwise they meet in its own.

#include <nimbers/algebra/matrix.hpp>
#include <nimbers/algebra/polynomial.hpp>

#include <optional>
#include <vector>

namespace nimbers {
namespace detail {

template <class T>
concept AddsElements = std::same_as<T, Polynomial> || std::same_as<T, FieldArray>;

template <class T>
concept ElementHolder = AddsElements<T> || std::same_as<T, Matrix>;

template <class T>
Element operand_in(const Field& field, const T& a) {
    return field.contains(a) ? field.element(a) : as_element(a);
}

} // namespace detail

template <detail::AddsElements Holder, detail::Operand T>
Holder operator+(const Holder& f, const T& a) {
    return f + detail::operand_in(f.field(), a);
}

template <detail::Operand T, detail::AddsElements Holder>
Holder operator+(const T& a, const Holder& f) {
    return detail::operand_in(f.field(), a) + f;
}

template <detail::AddsElements Holder, detail::Operand T>
Holder operator-(const Holder& f, const T& a) {
    return f - detail::operand_in(f.field(), a);
}

template <detail::Operand T, detail::AddsElements Holder>
Holder operator-(const T& a, const Holder& f) {
    return detail::operand_in(f.field(), a) - f;
}

template <detail::ElementHolder Holder, detail::Operand T>
Holder operator*(const Holder& f, const T& a) {
    return f * detail::operand_in(f.field(), a);
}

template <detail::Operand T, detail::ElementHolder Holder>
Holder operator*(const T& a, const Holder& f) {
    return f * a;
}

template <detail::ElementHolder Holder, detail::Operand T>
Holder operator/(const Holder& f, const T& a) {
    return f * inverse(a);
}

// A vector of nimbers gives one of the same type. These throw DomainError if a result is too wide for it.

template <detail::NimberValue T>
std::vector<T> operator*(const Matrix& a, const std::vector<T>& column) {
    return detail::as_values<T>(a * detail::as_elements(column));
}

template <detail::NimberValue T>
std::optional<std::vector<T>> solve(const Matrix& a, const std::vector<T>& b, const Job& job = {}) {
    const std::optional<std::vector<Element>> x = solve(a, detail::as_elements(b), job);
    return x ? std::optional{detail::as_values<T>(*x)} : std::nullopt;
}

template <detail::NimberValue T>
Polynomial interpolate(const std::vector<T>& points, const std::vector<T>& values) {
    return interpolate(detail::as_elements(points), detail::as_elements(values));
}

template <detail::NimberValue T>
Polynomial berlekamp_massey(const std::vector<T>& sequence, const Job& job = {}) {
    return berlekamp_massey(FieldArray{detail::as_element(T{}).field(), sequence}, job);
}

} // namespace nimbers
