#pragma once

#include <nimbers/models/polynomial_field.hpp>

#include "field/state.hpp"

namespace nimbers::detail {

/// Whether the labels below p^degree have at most this many bits. Quick at any degree.
bool labels_fit(Word p, const Integer& degree, std::size_t bits);

/// Throws DomainError if the base is a whole tower, and LimitExceeded if a modulus of this degree is past the limits.
void check_modulus_size(const Field& base, const Integer& degree);

/// Throws LimitExceeded past limits::extension_depth.
void check_extension_depth(unsigned depth);

/// The field that GF(p^degree) names: a level of the standard tower if the degree is a power of two, and otherwise
/// GF(p)[x] modulo the first irreducible polynomial from x^degree + x on. Throws LimitExceeded.
Field standard_field(Word p, std::size_t degree, const Job& job = {});

} // namespace nimbers::detail
