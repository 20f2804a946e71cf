#pragma once

// What a subcommand declares. The command-line parser, the help, the manual page and the shell completion are all
// made from these declarations.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nimbers::cli {

enum class Status : std::uint8_t { done = 0, refuted = 1, failed = 2, undecided = 3 };

/// The status of a batch: failed, then refuted, then undecided.
Status worst(Status a, Status b) noexcept;

struct Option {
    std::string name;  ///< "--output"
    std::string value; ///< What the help calls its value, such as "FILE"; empty for a flag.
    std::string help;
    std::string short_name{}; ///< "-o"
    bool repeatable = false;
    std::vector<std::string> choices{}; ///< Offered by shell completion; not enforced.
};

/// What the user gave a subcommand. Every value is the text as typed.
class Arguments {
public:
    std::vector<std::string> operands;
    std::map<std::string, std::vector<std::string>, std::less<>> options;

    bool has(std::string_view option) const { return options.contains(option); }
    std::optional<std::string> value(std::string_view option) const;
    std::vector<std::string> values(std::string_view option) const;
    /// A whole number in a range that includes both ends; 1000000, 0xff and 2^20 are all read. Throws Error.
    std::optional<std::uint64_t> number(std::string_view option, std::uint64_t least = 0,
                                        std::uint64_t most = UINT64_MAX) const;
    /// Throws Error if both options were given.
    void exclude(std::string_view option, std::string_view other) const;
};

struct Command {
    std::string name;
    std::string operands; ///< As in the usage line: "KIND FILE".
    std::string summary;  ///< One line.
    std::string details;  ///< Paragraphs for --help, wrapped at 100 columns.
    std::vector<Option> options;
    std::vector<std::string> examples; ///< Whole command lines.
    /// An Error that escapes is reported, and the status is `failed`. Every command also takes --threads.
    Status (*run)(const Arguments&);
    std::vector<std::string> operand_choices{}; ///< Offered by shell completion for the first operand.
};

/// Adds a subcommand to the program: its file defines one of these at namespace scope.
struct Registration {
    explicit Registration(Command (*describe)());
};

/// Every subcommand, by name.
std::vector<Command> all_commands();

} // namespace nimbers::cli
