#pragma once

// From a cell of a saved table to its number, or to a fault, whose place is a line and not an offset.

#include <nimbers/core/errors.hpp>
#include <nimbers/core/label.hpp>

#include "input/spreadsheet.hpp"

#include <array>
#include <optional>
#include <span>
#include <utility>

namespace nimbers::detail {

/// How a file writes its rows and numbers.
struct Dialect {
    char separator = ' ';
    bool hexadecimal = false;       ///< Even without 0x.
    bool stars = false;             ///< Numbers have stars, so a star alone is 1.
    bool thousands = false;         ///< Some number shows that a point or comma before three digits is no decimal mark.
    bool commas_in_numbers = false; ///< Some cell between commas, such as 024, looks like the rest of a number.
};

enum class CellKind : std::uint8_t {
    blank, ///< Empty, or a mark for an undefined entry.
    number,
    inexact, ///< Written as a number, but no label: negative, fractional, rounded or ambiguous.
    word,
};

CellKind kind_of_cell(std::string_view cell, const Dialect& dialect);
/// Stores the number in a cell and returns true; false if the cell is blank. Otherwise throws ParseError.
bool read_cell(std::string_view cell, const Dialect& dialect, Integer& number);
/// The exponent in a header written 2^k or 2^{k}.
std::optional<Word> written_exponent(std::string_view cell);
/// Whether a cell is a sign such as * or x\y, which marks a header.
bool is_corner_sign(std::string_view cell, const Dialect& dialect);
/// Whether a cell groups its digits with points or commas in a way that no decimal fraction of a label could.
bool shows_thousands(std::string_view cell);
/// A cell without its quotes and markup.
std::string_view bare_cell(std::string_view cell);
/// Whether a text is ###, as a spreadsheet shows a number too long for its column.
bool is_hashes(std::string_view text);
/// Whether a text has a word of two letters or more that is neither hexadecimal nor a mark for an undefined entry.
bool has_prose_word(std::string_view text);
/// How many cells there are up to the last that is not empty. A mark for an undefined entry fills its cell.
std::size_t filled_length(std::span<const std::string_view> cells);

inline constexpr const char* second_table = "the file holds two tables, and the second starts here\ngive each a file";

[[noreturn]] inline void reject_table(const std::string& message) {
    throw ParseError{message, 0, 0};
}

[[noreturn]] inline void reject_line(std::size_t line, const std::string& message) {
    reject_table("line " + std::to_string(line) + ": " + message);
}

/// Calls `action`, and puts the number of a line before the message of any error in reading it.
template <class Action>
void on_line(std::size_t line, Action action) {
    const auto message = [&](const Error& error) { return "line " + std::to_string(line) + ": " + error.what(); };
    try {
        action();
    } catch (const ParseError& error) {
        throw ParseError{message(error), 0, 0};
    } catch (const DomainError& error) {
        throw DomainError{message(error)};
    } catch (const LimitExceeded& error) {
        throw LimitExceeded{message(error)};
    }
}

/// Whether `action` reads without meeting a fault in the file.
template <class Action>
bool fits(Action action) try {
    return action(), true;
} catch (const ParseError&) {
    return false;
} catch (const DomainError&) {
    return false;
}

} // namespace nimbers::detail
