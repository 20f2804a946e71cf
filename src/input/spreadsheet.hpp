#pragma once

#include "core/text.hpp"

#include <algorithm>

namespace nimbers::detail {

inline bool has_small_letter(std::string_view text) noexcept {
    return std::ranges::any_of(text, [](char c) { return c >= 'a' && c <= 'z'; });
}

/// The spreadsheet's error value that `text` starts with, or nothing. It looks like a comment, but stands for a lost
/// number: one of the commonest, or a whole cell in capitals such as #SPILL! or #ИМЯ?.
inline std::string_view spreadsheet_error(std::string_view text) noexcept {
    for (const std::string_view error :
         {"#N/A", "#REF!", "#NUM!", "#NULL!", "#NAME?", "#VALUE!", "#DIV/0!", "#ERROR!"}) {
        if (text.starts_with(error)) return text.substr(0, error.size());
    }
    const std::string_view cell = trim(text.substr(0, text.substr(0, 32).find_first_of(",;|&\\\t\"")));
    const bool capitals = !has_small_letter(cell) && cell.find(' ') == std::string_view::npos;
    const bool marked =
        cell.size() > 4 && cell[0] == '#' && cell[1] != '#' && (cell.back() == '!' || cell.back() == '?');
    return marked && capitals ? cell : std::string_view{};
}

} // namespace nimbers::detail
