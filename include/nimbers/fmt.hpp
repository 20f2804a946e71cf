#pragma once

// Include this to give an Element, a Nimber or a FixedNimber to fmt, which prints its label as it would an integer.
// An Ordinal or a TransfiniteNimber is printed as a string is.

#include <nimbers/field/detail/label_formatter.hpp>
#include <nimbers/ordinals/transfinite_nimber.hpp>

#include <fmt/format.h>

#include <sstream>

template <nimbers::detail::AnyValue T>
struct fmt::formatter<T, char> : nimbers::detail::LabelFormatter<fmt::format_error> {};

template <class T>
    requires std::same_as<T, nimbers::Ordinal> || std::same_as<T, nimbers::TransfiniteNimber>
struct fmt::formatter<T, char> : fmt::formatter<fmt::string_view> {
    template <class Context>
    auto format(const T& a, Context& context) const {
        std::ostringstream text;
        text << a;
        return fmt::formatter<fmt::string_view>::format(text.str(), context);
    }
};
