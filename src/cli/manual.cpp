#include "cli/manual.hpp"

#include <nimbers/core/errors.hpp>
#include <nimbers/core/version.hpp>

#include "core/text.hpp"

#include <fmt/format.h>

namespace nimbers::cli {
namespace {

std::string help_row(std::string_view name, std::string_view text) {
    constexpr std::size_t width = 26;
    if (name.size() < width) return fmt::format("  {:{}}{}\n", name, width, text);
    return fmt::format("  {}\n  {:{}}{}\n", name, "", width, text);
}

std::string roff_text(std::string_view text) {
    std::string out = "\\&";
    for (const char c : detail::trim(text)) {
        switch (c) {
        case '\\': out += "\\e"; break;
        case '-': out += "\\-"; break;
        case '\'': out += "\\(aq"; break;
        case '^': out += "\\(ha"; break;
        case '\n': out += "\n\\&"; break;
        default: out += c;
        }
    }
    return out;
}

/// A paragraph with an indented line is a table, and keeps its layout.
std::string roff_paragraphs(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const std::string_view paragraph = text.substr(0, text.find("\n\n"));
        const bool is_table = paragraph.find("\n ") != std::string_view::npos;
        const std::string indent = is_table && paragraph.starts_with(' ') ? "  " : "";
        out += fmt::format(".PP\n{}{}{}\n{}", is_table ? ".nf\n" : "", indent, roff_text(paragraph),
                           is_table ? ".fi\n" : "");
        text.remove_prefix(std::min(paragraph.size() + 2, text.size()));
    }
    return out;
}

std::string roff_command(const Command& command) {
    std::string out = roff_paragraphs(command.summary + ".\n\n" + command.details);
    for (const Option& option : command.options) {
        const std::string names = option.short_name.empty() ? option.name : option.short_name + ", " + option.name;
        out += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff_text(names), roff_text(option.value),
                           roff_text(option.help));
    }
    out += ".PP\nExamples:\n.RS\n.nf\n";
    for (const std::string& example : command.examples) out += roff_text(example) + "\n";
    return out + ".fi\n.RE\n";
}

/// The choices that a shell takes as they are, without quotes.
std::string plain_choices(const std::vector<std::string>& choices) {
    std::string words;
    for (const std::string& choice : choices) {
        if (choice.find_first_of("()' ") == std::string::npos) words += (words.empty() ? "" : " ") + choice;
    }
    return words;
}

std::string bash_cases(const Command& command, std::string_view pattern, std::string words) {
    std::string cases;
    for (const Option& option : command.options) {
        words += " " + option.name;
        if (!option.choices.empty())
            cases += fmt::format("    {}:{}) words='{}' ;;\n", pattern, option.name, plain_choices(option.choices));
    }
    if (!command.operand_choices.empty()) {
        cases +=
            fmt::format("    {0}:{0}) words='{1}{2}' ;;\n", pattern, plain_choices(command.operand_choices), words);
    }
    return cases +
           fmt::format("    {}:*) [[ $2 == -* || $COMP_CWORD == 1 ]] && words='{} --help' ;;\n", pattern, words);
}

std::string bash_completion(const Command& program, const std::vector<Command>& commands) {
    std::string cases;
    std::string names;
    for (const Command& command : commands) {
        cases += bash_cases(command, command.name, "");
        names += " " + command.name;
    }
    return fmt::format(
        "_nimber() {{\n    local words= command=\n    ((COMP_CWORD > 1)) && command=${{COMP_WORDS[1]}}\n"
        "    case $command:$3 in\n{}{}    esac\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n"
        "}}\ncomplete -o default -F _nimber nimber\n",
        cases, bash_cases(program, "*", names));
}

std::string fish_string(std::string_view text) {
    std::string out = "'";
    for (const char c : text) (out += c == '\'' || c == '\\' ? "\\" : "") += c;
    return out + "'";
}

std::string fish_options(const Command& command, const std::string& condition) {
    std::string out;
    for (const Option& option : command.options) {
        const std::string value = !option.choices.empty() ? " -x -a " + fish_string(plain_choices(option.choices))
                                  : option.value.empty()  ? ""
                                                          : " -r";
        out += fmt::format("complete -c nimber -n {} -l {}{} -d {}\n", fish_string(condition), option.name.substr(2),
                           value, fish_string(option.help));
    }
    return out;
}

std::string fish_completion(const Command& program, const std::vector<Command>& commands) {
    std::string out = fish_options(program, "__fish_use_subcommand");
    for (const Command& command : commands) {
        out += fmt::format("complete -c nimber -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                           fish_string(command.summary));
        const std::string condition = "__fish_seen_subcommand_from " + command.name;
        out += fish_options(command, condition);
        if (command.operand_choices.empty()) continue;
        out += fmt::format("complete -c nimber -n {} -a {}\n", fish_string(condition),
                           fish_string(plain_choices(command.operand_choices)));
    }
    return out;
}

} // namespace

std::string help_page(const Command& command, const Command& program, const std::vector<Command>& commands) {
    const bool is_program = &command == &program;
    std::string page =
        fmt::format("{}\n\nUsage: {}{} {} [OPTIONS]\n\nOptions:\n{}", command.summary, is_program ? "" : "nimber ",
                    command.name, command.operands, help_row("-h,--help", "Show this help"));
    for (const Option& option : command.options) {
        const std::string names = option.short_name.empty() ? option.name : option.short_name + "," + option.name;
        page += help_row(option.value.empty() ? names : names + " " + option.value, option.help);
    }
    if (is_program) {
        page += "\nCommands:\n";
        for (const Command& subcommand : commands) page += help_row(subcommand.name, subcommand.summary);
    }
    page += fmt::format("\n{}\n\nExamples:\n", detail::trim(command.details));
    for (const std::string& example : command.examples) page += "  " + example + "\n";
    return page;
}

std::string manual_page(const Command& program, const std::vector<Command>& commands) {
    std::string page =
        fmt::format(".\\\" -*- coding: utf-8 -*-\n.TH NIMBER 1 \"\" \"nimbers {}\"\n.SH NAME\nnimber \\- {}\n"
                    ".SH SYNOPSIS\n.B nimber\n{} [OPTIONS]\n.SH DESCRIPTION\n{}.SH COMMANDS\n",
                    version(), program.summary, program.operands, roff_command(program));
    for (const Command& command : commands) {
        page += fmt::format(".SS nimber {} {}\n{}", command.name, roff_text(command.operands), roff_command(command));
    }
    return page +
           ".SH SEE ALSO\nThe manual of the program and the library, in share/doc/nimbers under the same prefix.\n";
}

std::string completion_script(std::string_view shell, const Command& program, const std::vector<Command>& commands) {
    if (shell == "bash") return bash_completion(program, commands);
    if (shell == "fish") return fish_completion(program, commands);
    throw Error{"there is no completion for " + detail::quote(shell) +
                "\nchoose bash or fish; zsh reads the one for bash after bashcompinit"};
}

} // namespace nimbers::cli
