#pragma once

// What a question says about subfields.

#include "verify/question.hpp"

#include <map>

namespace nimbers::detail {

/// For each variable x that an assumption puts in a subfield, the degree of that: by degree(x) == d, frob(x, d) == x or
/// x^(p^d) == x.
std::map<std::size_t, std::size_t> assumed_subfields(const Question& question);

/// For a trace or a norm with three arguments in one of the folded sides: the question whether, under the same
/// assumptions, its subfield holds its argument.
Question membership_question(const Question& question, const Syntax& side, std::uint32_t index);

} // namespace nimbers::detail
