#pragma once

// The roots of a polynomial, and the sizes of the fields that they lie in.

#include <nimbers/ordinals/ordinal_field.hpp>

#include <vector>

namespace nimbers::detail {

/// The degree of the least box that holds OrdinalField{degree}. Throws as that would, without making either.
std::size_t box_for_field(const Integer& degree, const Job& job = {});

struct TransfiniteRoot {
    TransfiniteNimber value;
    std::size_t multiplicity = 1;
};

/// As transfinite_roots, with multiplicities.
std::vector<TransfiniteRoot> roots_with_multiplicities(const Polynomial& f, const Job& job = {});

/// How many distinct roots there are, which takes none of their fields.
std::size_t count_transfinite_roots(const Polynomial& f, const Job& job = {});

} // namespace nimbers::detail
