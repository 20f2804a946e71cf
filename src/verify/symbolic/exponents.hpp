#pragma once

// Powers whose exponents have parameters that are left open.

#include "verify/symbolic/names.hpp"

#include <optional>
#include <set>

namespace nimbers::detail {

/// An integer that depends on natural numbers n_v: a polynomial in each n_v and each p^(n_v), which are its variables
/// 2v and 2v + 1. Each of its monomials is a natural number.
class Exponent {
public:
    Exponent(const Integer& constant = 0);
    /// start + n_v.
    static Exponent parameter(Variable v, const Integer& start);

    const std::map<Monomial, Integer>& terms() const noexcept { return terms_; }
    /// Nothing if it has a parameter.
    std::optional<Integer> constant() const;
    /// Its terms with this sign, made positive.
    Exponent part(int sign) const;

    /// The result of integer arithmetic wherever that has one; nothing if it is no such polynomial, or a long one.
    static std::optional<Exponent> apply(Operation operation, const Exponent& a, const Exponent& b, Word p);

    /// m and c such that p to this power is m * p^c, where m may have negative powers; nothing unless it is linear.
    std::optional<std::pair<Monomial, Integer>> as_frobenius_steps() const;

private:
    void add_term(const Monomial& monomial, const Integer& coefficient);
    static std::optional<Exponent> power(const Exponent& base, const Exponent& exponent, Word p);

    std::map<Monomial, Integer> terms_;
};

/// Gives a variable to b^m, for b a variable or a constant and m a monomial of an Exponent. The laws that it uses hold
/// for all natural exponents, with 0^0 = 1: (ab)^m = a^m b^m and (b^m)^k = b^(mk); and if m is a power of p,
/// (a + b)^m = a^m + b^m, which holds for negative powers of p too.
class OpenPowers {
public:
    explicit OpenPowers(Names& names) : names_{&names}, ring_{&names.ring()} {}

    /// f^m.
    Sparse raise(const Sparse& f, const Monomial& m);
    /// A variable for 0^exponent, which is 0 or 1 where it is defined.
    Sparse power_of_zero(const Exponent& exponent);
    /// The exponent as an element of the prime field; nothing if it has a power of p.
    std::optional<Sparse> as_element(const Exponent& exponent);

    /// Adds to the domain the powers of its equations, and that the powers of what is not zero are not.
    void raise_domain();

private:
    using Power = std::pair<Sparse, Monomial>;

    Sparse raise_variable(Variable v, const Monomial& m);
    Sparse variable_for(Power power);

    Names* names_;
    SparseRing* ring_;
    std::map<Power, Variable> variables_;
    std::map<Variable, Power> powers_;
    std::map<std::map<Monomial, Integer>, Variable> powers_of_zero_;
};

} // namespace nimbers::detail
