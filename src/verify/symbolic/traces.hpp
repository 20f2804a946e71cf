#pragma once

// Traces kept whole. Write s for the Frobenius map of the subfield K of degree d. The trace to K is K-linear, is fixed
// by s, is transitive and has its values in K. By these laws alone, the trace of a polynomial becomes a polynomial in
// variables that stand for traces of single terms, and equal traces of terms get the same variable.

#include "verify/symbolic/names.hpp"

namespace nimbers::detail {

/// For a finite field.
class Traces {
public:
    explicit Traces(Names& names) : names_{&names}, ring_{&names.ring()} {}

    /// Whether each term of f plainly lies in the subfield of this degree.
    bool lies_in(const Sparse& f, std::size_t degree);

    /// The trace of f from the subfield of degree n, where it lies_in, to that of degree d.
    Sparse trace(const Sparse& f, std::size_t n, std::size_t d);

    /// Adds to the domain some traces of multiples of its equations, which are zero as those are.
    void trace_equations();

private:
    /// A variable for the trace of coefficient * monomial from degree n to degree d.
    struct Atom {
        Element coefficient;
        Monomial monomial;
        std::size_t n;
        std::size_t d;
    };
    /// The atoms of one monomial, whose coefficients are independent over K.
    struct Basis {
        std::vector<Variable> atoms;
        std::vector<Element> pivots;
    };

    Sparse in_terms_of_names(const Sparse& f);
    Sparse trace_of_term(const Monomial& monomial, Element coefficient, std::size_t n, std::size_t d);
    Sparse through_inner_trace(const Atom& outer, std::size_t position);
    Sparse in_basis(Atom term);

    Names* names_;
    SparseRing* ring_;
    std::map<Variable, Atom> atoms_;
    std::map<std::pair<Monomial, std::size_t>, Basis> bases_;
    std::vector<Atom> written_; ///< The first few terms whose trace from the whole field was asked for.
};

} // namespace nimbers::detail
