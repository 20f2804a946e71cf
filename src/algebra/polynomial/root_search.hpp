#pragma once

#include <nimbers/algebra/polynomial.hpp>

#include <string>
#include <vector>

namespace nimbers::detail {

/// The distinct roots of a polynomial. In a finite field both counts are 0.
struct RootSearch {
    std::vector<Element> roots;  ///< By label.
    std::size_t in_no_level = 0; ///< Roots in the algebraic closure that are not labels.
    std::size_t too_high = 0;    ///< Roots that are labels, but past the limits.
    unsigned highest_level = 0;  ///< The level of the highest of those.

    /// Says what `too_high` counts.
    std::string describe_too_high() const;
};

/// As roots(f), but counts the roots that it cannot give.
RootSearch search_roots(const Polynomial& f, const Job& job);

} // namespace nimbers::detail
