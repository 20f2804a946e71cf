#pragma once

#include <nimbers/field/field.hpp>

namespace nimbers::detail {

/// Throws DomainError, with an example, if a user's product is found to be no field's.
void check_custom_field(const Field& field);

} // namespace nimbers::detail
