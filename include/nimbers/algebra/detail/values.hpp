#pragma once

// Lists of values, as the algebra takes and gives them.

#include <nimbers/field/detail/entry.hpp>

#include <vector>

namespace nimbers::detail {

/// Another kind of value may specialise this, operand_in and Polynomial::operator().
template <class T>
inline constexpr bool is_operand = NimberValue<T>;

template <class T>
concept Operand = is_operand<T>;

template <NimberValue T>
std::vector<T> as_values(const std::vector<Element>& elements) {
    std::vector<T> values;
    values.reserve(elements.size());
    for (const Element& a : elements) values.emplace_back(a.label());
    return values;
}

template <NimberValue T>
std::vector<Element> as_elements(const std::vector<T>& values) {
    return elements_in(as_element(T{}).field(), values);
}

template <class Rows>
concept EntryRows = requires(const Rows& rows) { Entry(*std::begin(*std::begin(rows))); };

} // namespace nimbers::detail
