#pragma once

// Finding some copy of a smaller field inside a polynomial field. Which copy it is does not matter to the callers.

#include <nimbers/core/job.hpp>
#include <nimbers/models/polynomial_field.hpp>

#include "models/embeddings/standard_basis.hpp"

namespace nimbers::detail {

/// Images of the steps of the standard tower up to a level whose degree divides the field's. Each solves its step's
/// equation, so nothing is factored.
Generators find_tower_steps(const PolynomialField& field, unsigned level, const Job& job);

/// A root in `field` of the modulus of `smaller`, whose degree divides the field's. Takes a few times the square of
/// that degree in products, and for odd p as many again for each bit of p.
Element find_modulus_root(const PolynomialField& field, const PolynomialField& smaller, const Job& job);

} // namespace nimbers::detail
