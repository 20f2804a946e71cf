#include "cli/command_line.hpp"

#include <nimbers/core/errors.hpp>

#include "core/text.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>

namespace nimbers::cli {
namespace {

const Option* find_option(const Command& command, std::string_view name) {
    const auto option = std::ranges::find_if(
        command.options, [&](const Option& o) { return o.name == name || (!name.empty() && o.short_name == name); });
    return option == command.options.end() ? nullptr : &*option;
}

/// CLI11 would take "-x == x" for a flag, "[1,2]" for two values and "--field=" for no value. So it sees operands and
/// values behind this character, which no argument of a program can hold.
constexpr char shield = '\0';

std::string shielded(std::string word, const Command& command) {
    if (word == "--" || word == "-h" || find_option(command, word) != nullptr) return word;
    if (!word.starts_with("--") || !detail::is_letter(word[2])) return shield + word;
    if (const auto equals = word.find('='); equals != std::string::npos) word.insert(equals + 1, 1, shield);
    return word;
}

Error missing_value(const Command& command, const std::string& name) {
    return Error{name + " needs a value: " + name + " " + find_option(command, name)->value};
}

/// Takes the subcommand's name out of `words`: the first that is neither an option nor an option's value. CLI11's own
/// subcommands would not accept their options before it.
const Command* take_subcommand(std::vector<std::string>& words, const std::vector<Command>& commands) {
    const auto takes_value = [&](const std::string& word) {
        return std::ranges::any_of(commands, [&](const Command& command) {
            const Option* const option = find_option(command, word);
            return option != nullptr && !option->value.empty();
        });
    };
    auto name = words.begin();
    while (name != words.end() && (name->starts_with('-') || (name != words.begin() && takes_value(name[-1])))) ++name;
    const auto found = name == words.end() ? commands.end() : std::ranges::find(commands, *name, &Command::name);
    if (found == commands.end()) return nullptr;
    words.erase(name);
    return &*found;
}

/// Checks one use of an option, by its long or short name, and adds it to `arguments`.
void record(const Command& command, const std::string& name, const std::string& value, Arguments& arguments) {
    const Option& option = *find_option(command, name);
    if (option.value.empty() && value.starts_with(shield)) throw Error{name + " takes no value"};
    if (find_option(command, value) != nullptr) throw missing_value(command, name);
    auto& values = arguments.options[option.name];
    if (!option.value.empty()) std::erase(values.emplace_back(value), shield);
}

/// Each option is dealt with as CLI11 meets it, so the first fault, or request for help, is the one that counts.
Arguments read_arguments(const std::vector<std::string>& words, const Command& command, const std::string& invoked) {
    Arguments arguments;
    CLI::App app;
    const auto refuse_unknown_option = [&] {
        if (app.remaining_size() == 0) return;
        const std::string word = app.remaining().front();
        throw Error{"unknown option " + detail::quote(word.substr(0, word.find('='))) + "\nsee " + invoked + " --help"};
    };
    app.allow_extras()->set_help_flag();
    app.add_flag("-h,--help")->trigger_on_parse()->each([](const std::string&) { throw CLI::CallForHelp{}; });
    app.add_option("operands", arguments.operands);
    for (const Option& option : command.options) {
        for (const std::string& name : {option.name, option.short_name}) {
            if (name.empty()) continue;
            CLI::Option* const declared = app.add_option(name)->expected(option.value.empty() ? 0 : 1);
            declared->trigger_on_parse()->each([&, name](const std::string& value) {
                refuse_unknown_option();
                record(command, name, value, arguments);
            });
        }
    }
    std::vector<std::string> stack(words.size());
    std::ranges::transform(words, stack.rbegin(), [&](const std::string& word) { return shielded(word, command); });
    try {
        app.parse(stack);
    } catch (const CLI::CallForHelp&) {
        arguments.options = {{"--help", {}}};
    } catch (const CLI::ArgumentMismatch&) {
        refuse_unknown_option();
        throw missing_value(command, words.back());
    }
    refuse_unknown_option();
    for (std::string& operand : arguments.operands) std::erase(operand, shield);
    for (const Option& option : command.options) {
        if (option.repeatable || arguments.values(option.name).size() < 2) continue;
        throw Error{option.name + " is given more than once"};
    }
    return arguments;
}

} // namespace

Invocation read_command_line(std::vector<std::string> words, const Command& program,
                             const std::vector<Command>& commands) {
    if (!words.empty() && words.front() == "help") words.front() = "--help";
    const Command* const command = take_subcommand(words, commands);
    if (command == nullptr) return {&program, read_arguments(words, program, program.name)};
    return {command, read_arguments(words, *command, program.name + " " + command->name)};
}

} // namespace nimbers::cli
