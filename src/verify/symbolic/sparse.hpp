#pragma once

#include <nimbers/core/job.hpp>
#include <nimbers/field/field.hpp>

#include "verify/budget.hpp"

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

namespace nimbers::detail {

using Variable = std::uint32_t;

/// Variables in ascending order, each with a positive exponent.
using Monomial = std::vector<std::pair<Variable, Integer>>;

/// A polynomial in any number of variables: its nonzero coefficients.
using Sparse = std::map<Monomial, Element>;

/// A polynomial as one in a chosen variable: the nonzero coefficient of each power.
using Powers = std::map<Integer, Sparse>;

/// Thrown where a whole tower would need a fractional exponent: this many Frobenius steps cannot be undone.
struct MissingRoots {
    std::size_t steps;
};

bool is_constant(const Sparse& f) noexcept;

/// The degree of f in each variable that it has.
std::map<Variable, Integer> degrees(const Sparse& f);

/// Polynomials as functions on a field. In GF(q), x^q = x keeps every exponent from 1 to q - 1, and in a whole tower
/// or the ordinals no exponent is reduced. Either way, a polynomial is zero at every point only if it has no terms.
///
/// Every operation is paid for from the budget, which so bounds memory too, and throws OverBudget when that is spent.
class SparseRing {
public:
    SparseRing(const Field& field, Cost allowed, const Job& job, bool over_closure = false);
    SparseRing(const Question& question, Cost allowed, const Job& job)
        : SparseRing{question.field, allowed, job, question.in_ordinals} {}

    /// That of the coefficients.
    const Field& field() const noexcept { return field_; }
    /// Whether the variables range over the algebraic closure of that field, and not only over the field.
    bool is_over_closure() const noexcept { return over_closure_; }
    /// Whether the variables have finitely many values.
    bool is_finite() const noexcept { return !group_order_.is_zero(); }
    void renew_budget(Cost allowed) noexcept { budget_.renew(allowed); }
    void spend(Cost cost);
    Cost spent() const noexcept { return budget_.spent(); }

    /// From now on v has its values in the subfield of this degree, so its exponents are reduced as they are there.
    void confine(Variable v, std::size_t degree);
    void release_variables() noexcept { subfields_.clear(); }
    /// The degree of the field that v ranges over, and the number of its nonzero elements; 0 if it is infinite.
    std::size_t subfield_degree(Variable v) const;
    const Integer& group_order(Variable v) const;

    Sparse constant(const Element& value) const;
    Sparse one() const { return constant(one_); }
    /// For a natural exponent.
    Sparse variable(Variable v, const Integer& exponent = 1) const;

    Sparse copy(const Sparse& f);
    /// Linear in the shorter operand.
    Sparse add(Sparse f, Sparse g);
    Sparse subtract(Sparse f, Sparse g) { return add(std::move(f), negate(std::move(g))); }
    Sparse negate(Sparse f);
    Sparse multiply(const Sparse& f, const Sparse& g);
    /// f over the coefficient of its last term, for nonzero f.
    Sparse monic(const Sparse& f);
    /// For a natural exponent; 0^0 is 1.
    Sparse power(const Sparse& f, const Integer& exponent);
    /// f^(p^steps) for any integer. Throws MissingRoots.
    Sparse frobenius(const Sparse& f, const Integer& steps);

    /// The least natural exponent that gives the same power of every element, zero included.
    Integer reduced(Integer exponent) const;
    /// The same for the values of v.
    Integer reduced(Variable v, Integer exponent) const;

    /// Replaces f by its root of the highest order p^k that leaves its exponents whole, and returns k.
    std::size_t take_pth_roots(Sparse& f);
    /// For nonzero f, the greatest monomial that divides it, and the quotient.
    std::pair<Sparse, Sparse> split_common_factor(const Sparse& f);

    Powers collect(const Sparse& f, Variable v);
    Sparse expand(const Powers& powers, Variable v);
    Sparse substitute(const Sparse& f, Variable v, const Element& value);

private:
    void add_term(Sparse& sum, Monomial monomial, const Element& coefficient) const;
    Monomial multiply(const Monomial& a, const Monomial& b) const;
    Sparse small_power(const Sparse& f, Word exponent);
    Integer frobenius_factor(std::size_t steps);

    Field field_;
    bool over_closure_;
    Integer group_order_;                                           ///< 0 unless is_finite().
    std::map<Variable, std::pair<std::size_t, Integer>> subfields_; ///< Each with its group_order.
    Element one_;
    Budget budget_;
    Job job_;
};

} // namespace nimbers::detail
