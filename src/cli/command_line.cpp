#include "cli/command_line.hpp"

#include <nimbers/core/errors.hpp>

#include "core/text.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>

namespace nimbers::cli {
namespace {

/// CLI11 would take "-5 + 1" for a flag and split "[1,2]" into two values, so it sees every value behind this mark.
constexpr char value_mark = '\1';

const Option* find_option(const Command& command, std::string_view name) {
    const auto option = std::ranges::find_if(
        command.options, [&](const Option& o) { return o.name == name || (!name.empty() && o.short_name == name); });
    return option == command.options.end() ? nullptr : &*option;
}

std::string help_hint(const Command& command) {
    return "\nsee nimber " + (command.name == "nimber" ? "" : command.name + " ") + "--help";
}

/// Moves the operands into `arguments`, and returns the options with their values marked.
std::vector<std::string> separate_options(std::span<char* const> words, const Command& command, Arguments& arguments) {
    std::vector<std::string> options;
    for (auto next = words.begin(); next != words.end();) {
        const std::string word = *next++;
        if (word == "--") {
            arguments.operands.insert(arguments.operands.end(), next, words.end());
            break;
        }
        const bool is_long = word.size() > 2 && word.starts_with("--") && detail::is_letter(word[2]);
        const std::string name = is_long ? word.substr(0, word.find('=')) : word;
        const Option* const option = find_option(command, name);
        if (name == "-h" || name == "--help") return {"--help"};
        if (option == nullptr) {
            if (is_long) throw Error{"unknown option " + detail::quote(name) + help_hint(command)};
            arguments.operands.push_back(word);
            continue;
        }
        options.push_back(name);
        if (name != word) {
            if (option->value.empty()) throw Error{name + " takes no value"};
            options.push_back(value_mark + word.substr(name.size() + 1));
        } else if (!option->value.empty()) {
            if (next == words.end() || find_option(command, *next) != nullptr) {
                throw Error{name + " needs a value: " + name + " " + option->value};
            }
            options.push_back(value_mark + std::string{*next++});
        }
    }
    return options;
}

class HelpFormatter : public CLI::Formatter {
public:
    explicit HelpFormatter(std::string usage) : usage_{std::move(usage)} { column_width(28); }

    std::string make_usage(const CLI::App*, std::string) const override { return "\nUsage: " + usage_ + "\n"; }
    std::string make_option_opts(const CLI::Option* option) const override {
        return option->get_type_size() == 0 ? "" : " " + option->get_type_name();
    }

private:
    std::string usage_;
};

void declare(CLI::App& app, const Command& command, const std::string& usage) {
    app.formatter(std::make_shared<HelpFormatter>(usage));
    app.set_help_flag("-h,--help", "Show this help");
    for (const Option& option : command.options) {
        const std::string names = option.short_name.empty() ? option.name : option.short_name + "," + option.name;
        if (option.value.empty()) {
            app.add_flag(names, option.help);
        } else {
            app.add_option(names, CLI::callback_t{}, option.help)
                ->type_name(option.value)
                ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
        }
    }
    std::string footer = std::string{detail::trim(command.details)} + "\n\nExamples:";
    for (const std::string& example : command.examples) footer += "\n  " + example;
    app.footer(footer);
}

} // namespace

std::variant<Invocation, HelpRequest> read_command_line(std::span<char* const> words, const Command& program,
                                                        const std::vector<Command>& commands) {
    // The subcommand is the first word that is neither an option nor an option's value.
    std::vector<char*> rest{words.begin(), words.end()};
    std::string help_flag = "--help";
    if (!rest.empty() && std::string_view{rest.front()} == "help") rest.front() = help_flag.data();
    const auto takes_value = [&](const char* word) {
        return std::ranges::any_of(commands, [&](const Command& c) {
            const Option* const option = find_option(c, word);
            return option != nullptr && !option->value.empty();
        });
    };
    auto name = rest.begin();
    while (name != rest.end() && (**name == '-' || (name != rest.begin() && takes_value(name[-1])))) ++name;
    const auto found = name == rest.end() ? commands.end() : std::ranges::find(commands, *name, &Command::name);
    const bool is_subcommand = found != commands.end();
    if (is_subcommand) rest.erase(name);

    const Command& command = is_subcommand ? *found : program;
    CLI::App app{command.summary};
    declare(app, command, (is_subcommand ? "nimber " : "") + command.name + " " + command.operands + " [OPTIONS]");
    if (!is_subcommand) {
        for (const Command& c : commands) app.add_subcommand(c.name, c.summary)->group("Commands");
    }

    Invocation invocation{&command, {}};
    std::vector<std::string> options = separate_options(rest, command, invocation.arguments);
    std::ranges::reverse(options);
    try {
        app.parse(options);
    } catch (const CLI::CallForHelp&) {
        return HelpRequest{app.help()};
    } catch (const CLI::ParseError& error) {
        throw Error{error.what() + help_hint(command)};
    }
    for (const Option& option : command.options) {
        const CLI::Option* const given = app.get_option(option.name);
        if (given->count() == 0) continue;
        auto& values = invocation.arguments.options[option.name];
        if (option.value.empty()) continue;
        if (given->count() > 1 && !option.repeatable) throw Error{option.name + " is given more than once"};
        for (const std::string& marked : given->results()) values.push_back(marked.substr(1));
    }
    return invocation;
}

} // namespace nimbers::cli
