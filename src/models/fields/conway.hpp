#pragma once

#include <nimbers/core/integer.hpp>

#include <optional>
#include <string>

namespace nimbers::detail {

/// The label of a Conway polynomial, if the table has it.
std::optional<Integer> conway_modulus(const Integer& p, const Integer& degree);

/// Which polynomials the table has, for a message.
std::string describe_conway_table();

} // namespace nimbers::detail
