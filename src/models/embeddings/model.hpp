#pragma once

// The standard embeddings are defined for levels of towers, polynomial fields and subfields of a closure. Any other
// field has one fixed isomorphism onto one of those, its *model*, and its embeddings go through that. So every triangle
// still commutes.

#include <nimbers/core/job.hpp>
#include <nimbers/field/field.hpp>

#include "models/embeddings/linear_map.hpp"

namespace nimbers::detail {

struct Model {
    Field field;
    LinearMapPointer to;   ///< From labels of the field that it models to its own.
    LinearMapPointer from; ///< The inverse.
};

/// For a field of degree above 1, found once. Null for one that needs none.
///
/// An extension goes onto the field GF(p^n) of its size: the base by its standard embedding, and x to the least root of
/// the modulus. Any other field goes onto the polynomial field in which x stands for its least generator; this throws
/// DomainError if its product is no field's and there is none.
const Model* model_of(const Field& field, const Job& job);

} // namespace nimbers::detail
