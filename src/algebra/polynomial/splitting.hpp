#pragma once

// The stages of factoring a monic polynomial over a finite field.

#include <nimbers/algebra/factoring.hpp>

#include "algebra/polynomial/frobenius_map.hpp"

#include <vector>

namespace nimbers::detail {

/// Throws LimitExceeded past limits::factoring_degree.
void check_factoring_degree(const Integer& degree);

/// Throws LimitExceeded past limits::factoring_degree or factoring_bits, or over GF(2) binary_factoring_degree.
void check_factoring_size(const Polynomial& f);
/// The same before the polynomial exists; with null `coefficients`, for the degree alone.
void check_factoring_size(const Integer& degree, const FieldState* coefficients);

/// A power of a squarefree polynomial.
struct SquarefreePower {
    Polynomial base;
    std::size_t exponent;
};

/// Powers whose product is f. Their bases need not be coprime.
std::vector<SquarefreePower> squarefree_powers(Polynomial f, const Job& job);

/// The product of the distinct irreducible factors.
Polynomial radical(const Polynomial& f, const Job& job);

/// The product of a polynomial's irreducible factors of one degree.
struct EqualDegree {
    Polynomial product;
    std::size_t degree;
};

enum class Factors : std::uint8_t { all, least };

/// Sorts the factors of a squarefree polynomial by degree, lowest first, with Shoup's baby steps and giant steps.
std::vector<EqualDegree> split_by_degree(const Polynomial& f, WorkMeter& meter, const Job& job,
                                         Factors wanted = Factors::all);

/// The factors themselves, in no order, by the method of Cantor and Zassenhaus.
std::vector<Polynomial> split_equal_degree(const EqualDegree& part, WorkMeter& meter, const Job& job);

/// The distinct roots of a monic polynomial of degree 1 or 2, by formula.
std::vector<Element> roots_by_formula(const Polynomial& f);

} // namespace nimbers::detail
