#pragma once

// Include this to give an Element, a Nimber or a FixedNimber to fmt, which prints its label as it would an integer.

#include <nimbers/field/detail/label_formatter.hpp>

#include <fmt/format.h>

template <nimbers::detail::AnyValue T>
struct fmt::formatter<T, char> : nimbers::detail::LabelFormatter<fmt::format_error> {};
