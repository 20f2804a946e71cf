#pragma once

// Showing an error's place in the text that the user gave.

#include <nimbers/core/errors.hpp>

#include <string>
#include <string_view>

namespace nimbers::cli {

/// Text that the user gave, and where: `name` is a file or "standard input", and is empty for an argument.
struct Source {
    std::string_view text;
    std::string_view name{};
    std::size_t line = 0;
};

/// The message of an error that arose from `source`: the file, line and column, the cause, the text with the place
/// marked, and the way out.
std::string describe(const Error& error, const Source& source);

/// Calls `action`. An Error from it is thrown again as a plain Error whose message shows its place in `source`.
template <class Action>
decltype(auto) with_source(const Source& source, Action action) {
    try {
        return action();
    } catch (const Error& error) {
        throw Error{describe(error, source)};
    }
}

} // namespace nimbers::cli
