#pragma once

#include <nimbers/field/element.hpp>

namespace nimbers::detail {

/// One x with x^2 + x = a in the binary subfield of this degree, where `a` has trace 0 and `d` has trace 1
/// (Hilbert's Theorem 90).
Element quadratic_root_by_traces(const Element& a, const Element& d, std::size_t degree);

} // namespace nimbers::detail
