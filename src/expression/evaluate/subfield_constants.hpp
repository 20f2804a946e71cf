#pragma once

// Polynomials and normal forms need a Field for their coefficients. In the ordinals they get a finite subfield that
// holds their constants.

#include <nimbers/ordinals/ordinal_field.hpp>

#include "expression/evaluate/evaluator.hpp"

namespace nimbers::detail {

/// What becomes of a constant that has no value, or would make the degree too large.
enum class Misfit : std::uint8_t {
    refused, ///< Its error is thrown, with its place.
    opaque,  ///< It is an Operation::opaque.
};

/// Takes trees that are read in the ordinals. Returns an OrdinalField whose degree is a multiple of `degree` and
/// that holds each of their greatest constant elements, and puts for each of those its label there.
OrdinalField rank_constants(std::span<Syntax* const> trees, std::size_t degree, std::size_t largest_degree,
                            Misfit misfit, const Job& job);

} // namespace nimbers::detail
