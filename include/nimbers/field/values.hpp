#pragma once

// What generic code may ask of an Element, a Nimber and a FixedNimber alike. Each is a template, so that a function of
// the same name in a user's program is preferred to it.

#include <nimbers/core/label.hpp>
#include <nimbers/field/detail/entry.hpp>
#include <nimbers/field/detail/label_formatter.hpp>

#include <functional>
#include <iosfwd>
#include <string>
#include <version>

// libc++ has had <format> for longer than it has said so.
#if defined(__cpp_lib_format) || (defined(_LIBCPP_VERSION) && _LIBCPP_VERSION >= 170000)
#include <format>

template <nimbers::detail::AnyValue T>
struct std::formatter<T, char> : nimbers::detail::LabelFormatter<std::format_error> {};
#endif

namespace nimbers {
namespace detail {

/// Reads one label and hands it to `store`. Sets failbit if there is none, or if `store` throws an Error.
std::istream& read_label(std::istream& stream, const std::function<void(const Integer&)>& store);

} // namespace detail

/// The field that made an Element, the level of a FixedNimber, or Tower{2} for a Nimber.
template <detail::AnyValue T>
Field field_of(const T& a) {
    if constexpr (detail::NimberValue<T>) {
        return detail::as_element(T{}).field();
    } else {
        return a.field();
    }
}

/// The label, in decimal or in one Notation. An optional argument is a pack here and below, so that a user's own
/// template of the same name is preferred.
template <detail::AnyValue T, std::same_as<Notation>... Choice>
std::string to_string(const T& a, Choice... notation) {
    return format_label(a.label(), notation...);
}

/// Reads a label of field_of(a), as parse_label does or in the base of the stream. For any other text it sets failbit
/// and leaves `a` as it was.
template <detail::AnyValue T>
std::istream& operator>>(std::istream& stream, T& a) {
    return detail::read_label(stream, [&](const Integer& label) {
        if constexpr (detail::NimberValue<T>) {
            a = T{label};
        } else {
            a = a.field().element(label);
        }
    });
}

/// As for an element of its level. The subfield is a handle or a degree, and by default GF(2).
template <detail::AnyFixedNimber T, class... Subfield>
T trace(const T& a, const Subfield&... subfield) {
    return T{trace(detail::as_element(a), subfield...).label()};
}

template <detail::AnyFixedNimber T, class... Subfield>
T norm(const T& a, const Subfield&... subfield) {
    return T{norm(detail::as_element(a), subfield...).label()};
}

} // namespace nimbers
