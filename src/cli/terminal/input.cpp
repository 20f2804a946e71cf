#include "cli/terminal/input.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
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

std::string Input::whole_text(std::string_view what, std::size_t most_parts) {
    constexpr std::size_t most_bytes = std::size_t{1} << 28;
    const auto check_size = [&](std::uintmax_t bytes) {
        if (bytes > most_bytes) throw LimitExceeded{fmt::format("{} is limited to 256 MiB", what)};
    };
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(stream_ == &file_ ? name_ : "/dev/stdin", unknown);
    if (!unknown) check_size(size);
    std::string text;
    std::size_t parts = 0;
    while (const auto line = lines_.next()) {
        check_size(text.size() + line->size());
        if (!line->empty() && detail::is_digit(line->front()) && ++parts > most_parts)
            throw LimitExceeded{fmt::format("{} is limited to {} parts", what, most_parts)};
        text.append(*line).push_back('\n');
    }
    return text;
}

} // namespace nimbers::cli
