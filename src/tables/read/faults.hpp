#pragma once

// Faults in a saved table, whose place is a line and not an offset.

#include <nimbers/core/errors.hpp>

#include <string>

namespace nimbers::detail {

[[noreturn]] inline void reject_table(const std::string& message) {
    throw ParseError{message, 0, 0};
}

[[noreturn]] inline void reject_line(std::size_t line, const std::string& message) {
    reject_table("line " + std::to_string(line) + ": " + message);
}

/// Calls `action`, and puts the number of a line before the message of any error in reading it.
template <class Action>
decltype(auto) on_line(std::size_t line, Action action) {
    const auto message = [&](const Error& error) { return "line " + std::to_string(line) + ": " + error.what(); };
    try {
        return action();
    } catch (const ParseError& error) {
        throw ParseError{message(error), 0, 0};
    } catch (const DomainError& error) {
        throw DomainError{message(error)};
    } catch (const LimitExceeded& error) {
        throw LimitExceeded{message(error)};
    }
}

} // namespace nimbers::detail
