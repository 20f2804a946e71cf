#pragma once

// Faults in a saved table, whose place is a line and not an offset.

#include <nimbers/core/errors.hpp>

namespace nimbers::detail {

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
