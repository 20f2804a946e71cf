#pragma once

#include <string>

namespace nimbers::test {

/// Evaluates one line of the GP language in PARI, and returns the result as text. Variables last between calls.
std::string gp(const std::string& line);

} // namespace nimbers::test
