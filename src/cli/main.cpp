#include <nimbers/core.hpp>
#include <nimbers/kernels.hpp>

#include "cli/command_line.hpp"
#include "cli/manual.hpp"
#include "cli/terminal/console.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <iostream>

namespace nimbers::cli {
namespace {

Command program_command();

Status run_without_subcommand(const Arguments& arguments) {
    if (arguments.operands.empty() && arguments.has("--version")) {
        print_line(fmt::format("nimber {} (kernel: {})", version(), kernel_name()));
    } else if (arguments.operands.empty() && arguments.has("--manual")) {
        print(manual_page(program_command(), all_commands()));
    } else if (const auto shell = arguments.value("--completion")) {
        print(completion_script(*shell, program_command(), all_commands()));
    } else {
        std::string names;
        for (const Command& command : all_commands()) names += (names.empty() ? "" : ", ") + command.name;
        const std::string cause =
            arguments.operands.empty() ? "no command given" : "unknown command " + detail::quote(arguments.operands[0]);
        throw Error{fmt::format("{}\nthe commands are {}; see nimber --help", cause, names)};
    }
    return Status::done;
}

Command program_command() {
    return {
        "nimber",
        "COMMAND ...",
        "Arithmetic in Conway's nimbers and in the towers of finite fields in every prime base",
        "A natural number is a label for an element of a field. The default field is nim, all the nimbers.\n"
        "'nimber COMMAND --help' describes one command.\n\n"
        "The exit status is 0 for done, proved or matching; 1 for refuted or mismatching; 2 for bad input,\n"
        "a value that does not exist, or a limit; and 3 for undecided.\n\n"
        "The environment variable NIMBERS_KERNEL overrides the choice of kernel, as in NIMBERS_KERNEL=portable.",
        {
            {"--version", "", "Print the version and the kernel in use"},
            {"--manual", "", "Print the manual page, in roff"},
            {"--completion", "SHELL", "Print the completion script for bash or fish", "", false, {"bash", "fish"}},
        },
        {"nimber eval '21508 * 42689'", "nimber table pow2", "nimber verify '(x+y)^2 == x^2 + y^2'"},
        run_without_subcommand,
    };
}

Status run_program(std::vector<std::string> words) {
    const Command program = program_command();
    const std::vector<Command> commands = all_commands();
    const auto [command, arguments] = read_command_line(std::move(words), program, commands);
    if (arguments.has("--help")) {
        print(help_page(*command, program, commands));
        return Status::done;
    }
    static_cast<void>(kernel_name()); // A bad NIMBERS_KERNEL is an error in every command, before any output.
    set_thread_count(static_cast<unsigned>(arguments.number("--threads", 0, limits::threads).value_or(0)));
    return command->run(arguments);
}

} // namespace
} // namespace nimbers::cli

int main(int argc, char** argv) {
    using namespace nimbers::cli;
    std::ios::sync_with_stdio(false);
    handle_signals();
    std::string failure;
    try {
        const Status status = run_program(std::vector<std::string>(argv + 1, argv + argc));
        flush_output();
        return static_cast<int>(status);
    } catch (const std::bad_alloc&) {
        failure = "out of memory";
    } catch (const std::exception& error) {
        failure = error.what();
    }
    try {
        note(failure);
    } catch (const OutputError& error) {
        // The results before the failure could not be written either. They have been dropped, so this cannot throw.
        note(error.what());
        note(failure);
    }
    return static_cast<int>(Status::failed);
}
