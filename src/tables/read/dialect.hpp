#pragma once

#include "tables/read/cells.hpp"

namespace nimbers::detail {

/// The dialect in which most of these lines are rows of numbers.
Dialect guess_dialect(std::span<const std::string_view> lines, bool hexadecimal);

/// "commas", "spaces" and so on.
std::string_view name_of_separator(char separator);

} // namespace nimbers::detail
