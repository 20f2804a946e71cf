#pragma once

// The library's own text, which is UTF-8: stepping through it, and putting it in messages.

#include <cstddef>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

namespace nimbers::detail {

constexpr bool is_digit(char c) noexcept {
    return c >= '0' && c <= '9';
}

constexpr bool is_letter(char c) noexcept {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

constexpr bool is_continuation_byte(char c) noexcept {
    return (static_cast<unsigned char>(c) & 0xC0) == 0x80;
}

/// The bytes of the white space that `text` starts with, no-break and zero-width spaces included; otherwise 0.
std::size_t space_length(std::string_view text) noexcept;

/// The bytes of the star (*, ⁎ or ∗) that `text` starts with; otherwise 0.
std::size_t star_length(std::string_view text) noexcept;

/// The bytes of the well-formed character that `text` starts with; otherwise 0.
std::size_t character_length(std::string_view text) noexcept;

std::size_t count_characters(std::string_view text) noexcept;

/// `text` without the white space around it.
std::string_view trim(std::string_view text) noexcept;

/// `text` with its ASCII letters in lower case.
std::string to_lower(std::string_view text);

/// "16 rows", "1 row".
std::string counted(std::uint64_t count, std::string_view one, std::string_view many = {});

/// The first line of an error's message, without any way out.
std::string cause_of(const std::exception& error);

/// A user's text for a message: in quotes, cut short if long, with control characters and stray bytes escaped.
std::string quote(std::string_view text);

} // namespace nimbers::detail
