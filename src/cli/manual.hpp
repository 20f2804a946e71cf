#pragma once

#include "cli/command.hpp"

namespace nimbers::cli {

/// What --help prints for `command`, which is `program` or one of `commands`.
std::string help_page(const Command& command, const Command& program, const std::vector<Command>& commands);

/// nimber(1), in roff.
std::string manual_page(const Command& program, const std::vector<Command>& commands);

/// Completion for "bash" or "fish". Throws Error for any other shell.
std::string completion_script(std::string_view shell, const Command& program, const std::vector<Command>& commands);

} // namespace nimbers::cli
