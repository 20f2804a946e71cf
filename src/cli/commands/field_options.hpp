#pragma once

// The options that say where to compute and how to write labels.

#include "cli/command.hpp"
#include "expression/evaluate/evaluator.hpp"

namespace nimbers::cli {

Option field_option();
Option base_option();
Option hex_option();

/// parse_field, with the name shown in any error.
Field read_field(const std::string& name);

/// The field of --field; the nimbers by default.
Field chosen_field(const Arguments& arguments);

/// The field of --field or the digits of --base.
detail::Arithmetic chosen_arithmetic(const Arguments& arguments);

Notation chosen_notation(const Arguments& arguments);

} // namespace nimbers::cli
