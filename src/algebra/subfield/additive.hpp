#pragma once

// Recognising a polynomial that is a constant plus terms in x, x^p, x^(p^2), ...

#include <nimbers/algebra/vector_space.hpp>

#include <map>

namespace nimbers::detail {

/// A polynomial of any degree as its nonzero terms, by power.
using PolynomialTerms = std::map<Integer, Element>;

/// The k with n = p^k, if there is one.
std::optional<std::size_t> exact_logarithm(const Integer& n, Word p);

/// The arguments of solve_additive.
struct AdditiveEquation {
    std::vector<Element> coefficients;
    Element value;

    /// How many distinct roots it has in the algebraic closure, for coefficients that are not all zero.
    Integer roots_in_closure() const;
};

/// The equation f = 0, if f has that form.
std::optional<AdditiveEquation> as_additive(const PolynomialTerms& f, const Field& field);
std::optional<AdditiveEquation> as_additive(const Polynomial& f);

} // namespace nimbers::detail
