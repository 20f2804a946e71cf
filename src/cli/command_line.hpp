#pragma once

#include "cli/command.hpp"

namespace nimbers::cli {

struct Invocation {
    const Command* command;
    /// If it has "--help", the words after that were not read.
    Arguments arguments;
};

/// Reads the words after the program's name. `program` describes the program itself, and is the command invoked if
/// no subcommand is named. Throws Error.
Invocation read_command_line(std::vector<std::string> words, const Command& program,
                             const std::vector<Command>& commands);

} // namespace nimbers::cli
