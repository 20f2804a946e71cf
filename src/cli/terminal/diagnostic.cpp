#include "cli/terminal/diagnostic.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace nimbers::cli {
namespace {

/// The text around a place, and a line that marks the place under it.
std::string marked_excerpt(std::string_view text, Place place) {
    constexpr std::size_t context = 50;
    const auto boundary = [&](std::size_t offset) {
        offset = std::min(offset, text.size());
        while (offset < text.size() && detail::is_continuation_byte(text[offset])) ++offset;
        return offset;
    };
    const std::size_t mark = std::min(place.offset, text.size());
    const std::size_t begin = mark > context ? std::min(boundary(mark - context), mark) : 0;
    const std::size_t end = boundary(begin + 2 * context);

    const std::string_view lead = begin > 0 ? "..." : "";
    std::string excerpt{text.substr(begin, end - begin)};
    std::ranges::replace_if(
        excerpt, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    const std::size_t indent = lead.size() + detail::count_characters(text.substr(begin, mark - begin));
    const std::size_t width = detail::count_characters(text.substr(mark, std::min(place.length, end - mark)));
    return fmt::format("\n{}{}{}\n{}^{}", lead, excerpt, end < text.size() ? "..." : "", std::string(indent, ' '),
                       std::string(std::max<std::size_t>(width, 1) - 1, '~'));
}

} // namespace

std::string describe(const Error& error, const Source& source) {
    const std::string_view message = error.what();
    const std::size_t cause_end = std::min(message.find('\n'), message.size());

    std::string where{source.name};
    if (source.line != 0) {
        where += fmt::format(", line {}", source.line);
        if (error.place())
            where +=
                fmt::format(", column {}", 1 + detail::count_characters(source.text.substr(0, error.place()->offset)));
    }
    const bool has_excerpt = error.place() && !detail::trim(source.text).empty();
    return fmt::format("{}{}{}{}{}", where, where.empty() ? "" : ": ", message.substr(0, cause_end),
                       has_excerpt ? marked_excerpt(source.text, *error.place()) : "", message.substr(cause_end));
}

} // namespace nimbers::cli
