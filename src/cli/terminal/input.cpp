#include "cli/terminal/input.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <iostream>
#include <system_error>

namespace nimbers::cli {

Input::Input(const std::string& path)
    : name_{path == "-" ? "standard input" : path}, stream_{path == "-" ? &std::cin : &file_},
      lines_{*stream_, flush_output} {
    if (path == "-") return;
    file_.open(path, std::ios::binary);
    if (!file_) throw Error{fmt::format("cannot open {}: {}", path, std::generic_category().message(errno))};
}

std::optional<Source> Input::next_statement() {
    std::optional<std::string_view> text;
    try {
        text = lines_.next_statement();
    } catch (const Error& error) {
        throw Error{describe(error, {"", name_})};
    }
    if (!text) return std::nullopt;
    return Source{*text, name_, lines_.line_number()};
}

std::string Input::whole_text(std::string_view what) {
    constexpr std::size_t most_bytes = std::size_t{1} << 28;
    std::string text;
    while (const auto line = lines_.next()) {
        if (text.size() + line->size() > most_bytes) throw LimitExceeded{fmt::format("{} is limited to 256 MiB", what)};
        text.append(*line).push_back('\n');
    }
    return text;
}

} // namespace nimbers::cli
