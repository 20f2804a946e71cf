#pragma once

#include <nimbers/core/job.hpp>

#include <functional>
#include <string_view>

namespace nimbers::cli {

/// Reads lines from the terminal, with editing and history, until Ctrl-D, `quit` or `exit`. Ctrl-C drops the line
/// being typed, or stops the job that `answer` was given; pressed twice during one answer, it ends the program.
void run_prompt(const std::function<void(std::string_view line, const Job& job)>& answer);

} // namespace nimbers::cli
