#pragma once

// From a line of a saved table to its cells.

#include "tables/read/cells.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace nimbers::detail {

/// Views of the line, with whatever quotes or markup they carry.
using Cells = std::vector<std::string_view>;

/// The parts of a line that may hold cells. A blank line has an empty one; a comment, a rule or LaTeX's frame has none;
/// and only LaTeX can have several.
class LineParts {
public:
    explicit LineParts(std::string_view line);

    std::optional<std::string_view> next();

private:
    std::optional<std::string_view> next_latex_row();

    std::optional<std::string_view> rest_;
    bool latex_ = false;
};

void split_cells(std::string_view line, char separator, Cells& cells);

} // namespace nimbers::detail
