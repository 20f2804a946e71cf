#pragma once

// The arguments that `table` and `check` share.

#include <nimbers/tables/table.hpp>

#include "cli/command.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace nimbers::cli {

/// The kinds that have names, for shell completion.
std::vector<std::string> table_kinds();

/// The table of an operand, over --field or --base. Throws Error for --cols or --offset if it has no columns.
Table chosen_table(const Arguments& arguments, std::size_t operand = 0);

/// The value of an option that is a natural number of any size, written as ordinary arithmetic: 255, 0xff or 2^8-1.
std::optional<Integer> chosen_index(const Arguments& arguments, std::string_view option);

/// The value of an option that is A..B, or A for A..A.
std::optional<TableRange> chosen_range(const Arguments& arguments, std::string_view option);

} // namespace nimbers::cli
