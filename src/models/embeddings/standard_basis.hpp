#pragma once

// Coordinates that every field shares.
//
// A field is the tensor product of its largest subfields of prime power degree. Each such degree has a *reference
// field*, the one that standard_field gives. A
// polynomial field has one chosen isomorphism from the reference field onto its own subfield, and the choices agree
// with each other as the power grows. The standard embeddings keep these coordinates, so all their triangles commute.
// docs/embeddings.md states the choice.

#include <nimbers/core/job.hpp>
#include <nimbers/models/polynomial_field.hpp>

#include "field/state.hpp"
#include "models/embeddings/linear_map.hpp"

#include <vector>

namespace nimbers::detail {

struct Generator {
    Integer label;
    std::size_t degree; ///< Over the field that those before it generate.
};

/// Generators of a subfield. The products of their powers are a basis, in which the first varies fastest.
using Generators = std::vector<Generator>;

/// A subfield of one fixed algebraic closure, which says itself where the reference fields lie in it.
class ClosureSubfield : public FieldState {
public:
    /// As the function of that name: the steps, and then an x for each odd prime, ascending.
    virtual Generators standard_generators(std::size_t subfield_degree, const Job& job) const = 0;
    /// The label here of an element of a smaller subfield of the closure. The standard embedding is this inclusion.
    virtual Integer include_label(const ClosureSubfield& subfield, const Integer& label) const = 0;

protected:
    using FieldState::FieldState;
};

/// Null for any other field.
const ClosureSubfield* as_closure_subfield(const Field& field) noexcept;

/// The map from coordinates in that basis to labels of the field. `basis` is one of the field that they are adjoined
/// to, by default GF(p).
LinearMapPointer monomial_basis(const Field& field, const Generators& generators, const Job& job = {},
                                std::vector<Element> basis = {});

/// The images of the generators of the reference fields, for the subfield of this degree. For a power of two they are
/// the tower's steps, so coordinates are labels of the tower. For a polynomial field, which finds them once, or a
/// ClosureSubfield.
Generators standard_generators(const Field& whole, std::size_t degree, const Job& job);

/// The coordinates of x in the standard basis of the whole field, which has degree at least 2.
Integer standard_coordinates(const PolynomialField& field, const Job& job);

} // namespace nimbers::detail
