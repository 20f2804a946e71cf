#pragma once

#include "verify/question.hpp"

#include <optional>

namespace nimbers::detail {

/// From `start` on, n and n + `length` give the same outcome at every point, whatever the other parameters.
struct Period {
    Integer start;
    Integer length;
};

/// A period of an open parameter, given by its index among the variables; nothing if none is plain to see.
std::optional<Period> period_of(const Question& question, std::size_t parameter);

} // namespace nimbers::detail
