#pragma once

#include "input/line_reader.hpp"
#include "tables/read/comparison.hpp"

namespace nimbers::detail {

/// Whether a file that starts with this line is JSON.
bool starts_json(std::string_view line);

/// Reads the object that write_table gives, or arrays alone. `first_line` is the line that `lines` returned last.
void read_json_table(LineReader& lines, std::string_view first_line, const TableDefinition& table,
                     const TableCheckOptions& options, Comparison& comparison);

} // namespace nimbers::detail
