#pragma once

#include <cstddef>
#include <string_view>

namespace nimbers::test {

/// Gives `input` to the parser named label, expression, ordinal, field, table, position or shard. Bad input must end in
/// a nimbers::Error, which is caught; whatever escapes from here is a fault.
void fuzz(std::string_view target, std::string_view input);

/// How often a parser has accepted its input, over all calls of fuzz.
inline std::size_t accepted_inputs = 0;

} // namespace nimbers::test
