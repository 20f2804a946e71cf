#pragma once

#include <nimbers/field/array.hpp>

namespace nimbers::detail {

/// The library's own way into Polynomial and Matrix.
struct ArrayAccess;

} // namespace nimbers::detail
