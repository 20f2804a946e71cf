#pragma once

// The finite fields that given nimbers, or the roots of a polynomial, lie in.

#include <nimbers/ordinals/ordinal_field.hpp>

#include <span>
#include <vector>

namespace nimbers::detail {

/// The degree of the least box that holds OrdinalField{degree}. Throws as that would, without making either.
std::size_t box_for_field(const Integer& degree, const Job& job = {});

/// The least field that holds them all. Throws LimitExceeded.
OrdinalField least_field(std::span<const TransfiniteNimber> values, const Job& job = {});

struct TransfiniteRoot {
    TransfiniteNimber value;
    std::size_t multiplicity = 1;
};

/// As transfinite_roots, with multiplicities.
std::vector<TransfiniteRoot> counted_transfinite_roots(const Polynomial& f, const Job& job = {});

} // namespace nimbers::detail
