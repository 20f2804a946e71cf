#pragma once

#include "verify/question.hpp"

namespace nimbers::detail {

/// The scope of a verdict: the range of each variable that is used as an integer, and the conditions under which
/// everything is defined. Where `field_varies`, a range is given in terms of q.
std::vector<std::string> conditions_of(const Question& question, bool field_varies = false);

/// What must be true for a trace or a norm with three arguments to have a value; it may be empty.
std::string membership_condition(const Syntax& side, std::uint32_t index);

/// The variables of the field that are used as integers, by name.
std::vector<std::string> variables_used_as_integers(const Question& question);

} // namespace nimbers::detail
