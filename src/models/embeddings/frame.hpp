#pragma once

// Coordinates that every field shares.
//
// A field is the tensor product of its largest subfields of prime power degree. Each such degree has a *reference
// field*: the level of the standard tower for a power of two, and otherwise the field of first_irreducible. A
// polynomial field has one chosen isomorphism from the reference field onto its own subfield, and the choices agree
// with each other as the power grows. The standard embeddings keep these coordinates, so all their triangles commute.
// docs/embeddings.md states the choice.

#include <nimbers/core/job.hpp>
#include <nimbers/models/polynomial_field.hpp>

#include "models/embeddings/linear_map.hpp"

#include <vector>

namespace nimbers::detail {

struct FrameGenerator {
    Integer label;
    std::size_t degree; ///< Over the field that those before it generate.
};

/// Generators of a subfield. The products of their powers are a basis, in which the first varies fastest.
using Frame = std::vector<FrameGenerator>;

/// The map from coordinates in that basis to labels of the field.
LinearMapPointer span_frame(const Field& field, const Frame& frame, const Job& job = {});

/// The images of the generators of the reference fields, for the subfield of this degree. For a power of two they are
/// the tower's steps, so coordinates are labels of the tower. Found once for each field.
Frame standard_frame(const PolynomialField& field, std::size_t degree, const Job& job);

/// The coordinates of x in the standard frame of the whole field, which has degree at least 2.
Integer standard_coordinates(const PolynomialField& field, const Job& job);

} // namespace nimbers::detail
