#pragma once

// Include this to give an Element, a Nimber or a FixedNimber to fmt, which prints its label as it would an integer.
// A TransfiniteNimber is printed as a string is.

#include <nimbers/field/detail/label_formatter.hpp>
#include <nimbers/ordinals/transfinite_nimber.hpp>

#include <fmt/format.h>

template <nimbers::detail::AnyValue T>
struct fmt::formatter<T, char> : nimbers::detail::LabelFormatter<fmt::format_error> {};

template <>
struct fmt::formatter<nimbers::TransfiniteNimber, char> : fmt::formatter<fmt::string_view> {
    template <class Context>
    auto format(const nimbers::TransfiniteNimber& a, Context& context) const {
        return fmt::formatter<fmt::string_view>::format(nimbers::to_string(a), context);
    }
};
