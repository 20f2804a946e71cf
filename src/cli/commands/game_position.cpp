#include "cli/commands/game_position.hpp"

#include <nimbers/games/solution.hpp>

#include "cli/terminal/console.hpp"
#include "cli/terminal/diagnostic.hpp"
#include "cli/terminal/input.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <filesystem>

namespace nimbers::cli {
namespace {

PositionText read_position_file(const std::string& path) {
    Input input{path};
    PositionText whole{"", input.name()};
    try {
        whole.text = input.whole_text("a position", limits::game_parts);
    } catch (const Error& error) {
        whole.fail(error);
    }
    return whole;
}

/// A file never hides a size, and a mistyped size is reported as one.
bool names_board_file(const std::string& operand) {
    if (operand == "-") return true;
    if (operand.empty() || (!detail::is_digit(operand.front()) && operand.front() != '-')) return !operand.empty();
    if (operand.find_first_not_of("0123456789xX×") == std::string::npos) return false;
    std::error_code ignored;
    return std::filesystem::exists(operand, ignored);
}

} // namespace

void PositionText::fail(Error error) const {
    if (!error.place()) throw Error{file.empty() ? error.what() : file + ": " + error.what()};
    const Place place = *error.place();
    const std::string_view before = std::string_view{text}.substr(0, place.offset);
    const std::size_t start = before.rfind('\n') + 1;
    const std::string_view line = std::string_view{text}.substr(start, text.find('\n', start) - start);
    const auto number = static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1;
    error.set_place({place.offset - start, place.length});
    throw Error{describe(error, {line, file, file.empty() ? 0 : number})};
}

std::vector<PositionText> position_texts(const Arguments& arguments) {
    std::vector<PositionText> texts;
    for (std::size_t i = 1; i < arguments.operands.size(); ++i) texts.push_back({arguments.operands[i]});
    if (const auto path = arguments.value("--input")) {
        if (!texts.empty()) throw Error{"give the position on the command line or with --input, not both"};
        texts.push_back(read_position_file(*path));
    }
    if (texts.empty()) throw Error{"no position was given\nput it after the game's name, or use --input FILE"};
    return texts;
}

std::vector<PositionText> board_texts(const Arguments& arguments) {
    std::vector<PositionText> texts = position_texts(arguments);
    for (PositionText& text : texts) {
        if (text.file.empty() && names_board_file(text.text)) text = read_position_file(text.text);
    }
    return texts;
}

} // namespace nimbers::cli
