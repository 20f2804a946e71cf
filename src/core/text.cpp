#include "core/text.hpp"

#include <algorithm>

namespace nimbers::detail {

std::size_t space_length(std::string_view text) noexcept {
    if (text.empty()) return 0;
    const auto first = static_cast<unsigned char>(text.front());
    if (first < 0x80) return first == ' ' || (first >= '\t' && first <= '\r') ? 1 : 0;
    for (const std::string_view space :
         {"\u00A0", "\u2002", "\u2003", "\u2007", "\u2009", "\u200A", "\u200B", "\u202F", "\u3000", "\uFEFF"}) {
        if (text.starts_with(space)) return space.size();
    }
    return 0;
}

std::size_t star_length(std::string_view text) noexcept {
    for (const std::string_view star : {"*", "⁎", "∗"}) {
        if (text.starts_with(star)) return star.size();
    }
    return 0;
}

std::size_t character_length(std::string_view text) noexcept {
    if (text.empty()) return 0;
    const auto first = static_cast<unsigned char>(text.front());
    if (first < 0x80) return 1;
    if (first < 0xC2 || first > 0xF4) return 0;
    const std::size_t length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    if (text.size() < length || !std::ranges::all_of(text.substr(1, length - 1), is_continuation_byte)) return 0;
    const auto second = static_cast<unsigned char>(text[1]);
    const bool overlong = (first == 0xE0 && second < 0xA0) || (first == 0xF0 && second < 0x90);
    const bool unassignable = (first == 0xED && second >= 0xA0) || (first == 0xF4 && second >= 0x90);
    return overlong || unassignable ? 0 : length;
}

std::size_t count_characters(std::string_view text) noexcept {
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation_byte));
}

std::string_view trim(std::string_view text) noexcept {
    while (const std::size_t length = space_length(text)) text.remove_prefix(length);
    while (!text.empty()) {
        std::size_t last = text.size() - 1;
        while (last > 0 && is_continuation_byte(text[last])) --last;
        if (space_length(text.substr(last)) != text.size() - last) break;
        text = text.substr(0, last);
    }
    return text;
}

std::string to_lower(std::string_view text) {
    std::string lower{text};
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
    const std::string noun = count == 1 ? std::string{one} : many.empty() ? std::string{one} + 's' : std::string{many};
    return std::to_string(count) + ' ' + noun;
}

std::string cause_of(const std::exception& error) {
    const std::string_view message = error.what();
    return std::string{message.substr(0, message.find('\n'))};
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 60;
    constexpr std::string_view hex = "0123456789abcdef";
    std::string out = "'";
    while (!text.empty() && out.size() <= longest) {
        const auto first = static_cast<unsigned char>(text.front());
        const std::size_t length = character_length(text);
        if (length == 0 || first < ' ' || first == 0x7F) {
            out += {'\\', 'x', hex[first >> 4], hex[first & 15]};
        } else {
            out += text.substr(0, length);
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return out + (text.empty() ? "'" : "...'");
}

} // namespace nimbers::detail
