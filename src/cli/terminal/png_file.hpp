#pragma once

#include <nimbers/tables/picture.hpp>

#include "cli/terminal/output_file.hpp"

namespace nimbers::cli {

/// Writes a picture as PNG, with a square of `scale` by `scale` pixels for each of its own.
void write_png(OutputFile& file, const TablePicture& picture, std::size_t scale, const Job& job);

} // namespace nimbers::cli
