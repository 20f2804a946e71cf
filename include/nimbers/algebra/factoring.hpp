#pragma once

// Each function here throws LimitExceeded past limits::factoring_degree or limits::factoring_bits, or over GF(2) past
// limits::binary_factoring_degree.

#include <nimbers/algebra/polynomial.hpp>

#include <cstddef>
#include <vector>

namespace nimbers {

struct Factor {
    Polynomial polynomial; ///< Monic and irreducible.
    std::size_t multiplicity = 1;

    friend bool operator==(const Factor&, const Factor&) = default;
};

/// The irreducible factors, in the order of Polynomial's <. Their product is monic(f), so a constant has none.
/// Throws DomainError for the zero polynomial and in a whole tower.
std::vector<Factor> factor(const Polynomial& f, const Job& job = {});

/// Whether f has positive degree and no proper factor. Throws DomainError in a whole tower.
bool is_irreducible(const Polynomial& f, const Job& job = {});

/// Whether f is irreducible and its roots are primitive in the field that they generate. Throws DomainError in a whole
/// tower, and LimitExceeded if the answer needs the factors of a group order that are out of reach.
bool is_primitive(const Polynomial& f, const Job& job = {});

/// The first monic irreducible polynomial from x^degree + x on, in the order of Polynomial's <; for degree 1, x. Throws
/// DomainError in a whole tower or below degree 1, and LimitExceeded past limits::polynomial_search.
Polynomial irreducible_polynomial(const Field& field, const detail::IntegerArgument& degree, const Job& job = {});

/// The first primitive one. Throws as irreducible_polynomial and is_primitive do.
Polynomial primitive_polynomial(const Field& field, const detail::IntegerArgument& degree, const Job& job = {});

/// The distinct roots in the field of f, by label. In a whole tower these are the roots in every level, and one above
/// limits::root_level throws LimitExceeded. Throws DomainError for the zero polynomial. Past the limit on degrees,
/// a constant plus an additive polynomial goes to solve_additive.
std::vector<Element> roots(const Polynomial& f, const Job& job = {});

} // namespace nimbers
