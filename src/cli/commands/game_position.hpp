#pragma once

// Where `nimber game` finds its position: the operands after the game's name, or files.

#include "cli/command.hpp"

#include <nimbers/core/errors.hpp>

#include <iterator>
#include <string>
#include <string_view>
#include <vector>

namespace nimbers::cli {

/// An operand, or the whole of a file.
struct PositionText {
    std::string text;
    std::string file{}; ///< Empty for an operand.

    /// Throws an Error that shows where in the text `error` arose.
    [[noreturn]] void fail(Error error) const;
};

/// The operands, or the file of --input. Throws Error if there are both or neither.
std::vector<PositionText> position_texts(const Arguments& arguments);

/// As above, but an operand that is no board's size names a file.
std::vector<PositionText> board_texts(const Arguments& arguments);

/// The parts that `read` finds in all the texts, each of which must hold some.
template <class Part>
std::vector<Part> read_position(const std::vector<PositionText>& texts, std::vector<Part> (*read)(std::string_view)) {
    std::vector<Part> position;
    for (const PositionText& text : texts) {
        try {
            std::vector<Part> parts = read(text.text);
            if (parts.empty()) throw Error{"there is no position here"};
            position.insert(position.end(), std::move_iterator{parts.begin()}, std::move_iterator{parts.end()});
        } catch (const Error& error) {
            text.fail(error);
        }
    }
    return position;
}

} // namespace nimbers::cli
