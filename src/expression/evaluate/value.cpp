#include "expression/evaluate/value.hpp"

#include "field/access.hpp"

namespace nimbers::detail {

Value ordinary_value(Ordinal a) {
    if (a.is_finite()) return a.value();
    return a;
}

Value ordinary_value(const Value& value) {
    if (const auto* const element = std::get_if<Element>(&value)) return element->label();
    if (const auto* const nimber = std::get_if<TransfiniteNimber>(&value)) return ordinary_value(nimber->label());
    return value;
}

Integer label_of(const Value& value) {
    if (const auto* const element = std::get_if<Element>(&value)) return element->label();
    if (const auto* const integer = std::get_if<Integer>(&value)) return *integer;
    return ordinal_of(value).value();
}

Ordinal ordinal_of(const Value& value) {
    if (const auto* const nimber = std::get_if<TransfiniteNimber>(&value)) return nimber->label();
    if (const auto* const ordinal = std::get_if<Ordinal>(&value)) return *ordinal;
    return label_of(value);
}

void append_label(std::string& out, const Value& value, Notation notation) {
    if (const auto* const element = std::get_if<Element>(&value)) {
        if (const auto word = word_label(*element)) return append_label(out, *word, notation);
        return append_label(out, element->label(), notation);
    }
    if (const auto* const integer = std::get_if<Integer>(&value)) return append_label(out, *integer, notation);
    out += bracketed(ordinal_of(value), notation);
}

std::string abbreviate_label(const Value& value) {
    const Value label = ordinary_value(value);
    const auto* const integer = std::get_if<Integer>(&label);
    return integer != nullptr ? abbreviate(*integer) : abbreviate_ordinal(std::get<Ordinal>(label));
}

} // namespace nimbers::detail
