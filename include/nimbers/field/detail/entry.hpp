#pragma once

// Nimber and FixedNimber as elements, and the lists that arrays, polynomials and matrices are made from.

#include <nimbers/field/field.hpp>
#include <nimbers/field/tower.hpp>
#include <nimbers/nimber/nimber.hpp>

#include <bit>
#include <concepts>
#include <variant>
#include <vector>

namespace nimbers::detail {

/// A Nimber as an element of the whole tower, a FixedNimber as one of its level.
template <NimberValue T>
Element as_element(const T& a) {
    if constexpr (AnyFixedNimber<T>) {
        static const NimField level{std::countr_zero(T::bits)};
        return level.element(a.value());
    } else {
        static const Tower tower{2};
        return tower.element(a.value());
    }
}

/// A parameter that takes a label of any integer type, an Element, a Nimber or a FixedNimber.
class Entry {
public:
    template <AnyInteger Label>
    Entry(const Label& label) : value_{to_integer(label)} {}
    template <NimberValue T>
    Entry(const T& a) : value_{lowest_nimber(a.label())} {}
    Entry(Element a) : value_{std::move(a)} {}

    /// Throws as Field::element does.
    Element in(const Field& field) const {
        const Element* const a = std::get_if<Element>(&value_);
        return a != nullptr ? field.element(*a) : field.element(std::get<Integer>(value_));
    }

private:
    std::variant<Integer, Element> value_;
};

template <class List>
concept EntryList = requires(const List& list) { Entry(*std::begin(list)); };

template <EntryList List>
std::vector<Element> elements_in(const Field& field, const List& list) {
    std::vector<Element> elements;
    elements.reserve(static_cast<std::size_t>(std::distance(std::begin(list), std::end(list))));
    for (const auto& entry : list) elements.push_back(Entry(entry).in(field));
    return elements;
}

} // namespace nimbers::detail
