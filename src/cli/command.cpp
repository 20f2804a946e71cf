#include "cli/command.hpp"

#include "core/text.hpp"
#include "expression/evaluate/evaluator.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace nimbers::cli {
namespace {

std::vector<Command (*)()>& registered_commands() {
    static std::vector<Command (*)()> commands;
    return commands;
}

} // namespace

Status worst(Status a, Status b) noexcept {
    for (const Status status : {Status::failed, Status::refuted, Status::undecided}) {
        if (a == status || b == status) return status;
    }
    return Status::done;
}

std::optional<std::string> Arguments::value(std::string_view option) const {
    const auto entry = options.find(option);
    if (entry == options.end() || entry->second.empty()) return std::nullopt;
    return entry->second.back();
}

std::vector<std::string> Arguments::values(std::string_view option) const {
    const auto entry = options.find(option);
    return entry == options.end() ? std::vector<std::string>{} : entry->second;
}

std::optional<std::uint64_t> Arguments::number(std::string_view option, std::uint64_t least, std::uint64_t most) const {
    const std::optional<std::string> text = value(option);
    if (!text) return std::nullopt;
    const std::string expected =
        fmt::format("{} takes a whole number from {} to {}, not {}", option, least, most, detail::quote(*text));
    Integer n;
    try {
        n = detail::evaluate_integer(*text);
    } catch (const Error&) {
        throw Error{expected};
    }
    if (n < least || n > most) throw Error{expected};
    return detail::low_word(n);
}

void Arguments::exclude(std::string_view option, std::string_view other) const {
    if (has(option) && has(other)) throw Error{fmt::format("{} and {} cannot be used together", option, other)};
}

Registration::Registration(Command (*describe)()) {
    registered_commands().push_back(describe);
}

std::vector<Command> all_commands() {
    std::vector<Command> commands;
    for (const auto describe : registered_commands()) {
        commands.push_back(describe());
        commands.back().options.push_back({"--threads", "N", "Use at most N threads; by default, every core"});
    }
    std::ranges::sort(commands, {}, &Command::name);
    return commands;
}

} // namespace nimbers::cli
