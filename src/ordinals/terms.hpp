#pragma once

// Nim-arithmetic on Cantor normal forms, term by term. It makes no field, and needs alpha(p) only for a carry.

#include <nimbers/ordinals/ordinal.hpp>

#include <vector>

namespace nimbers::detail {

/// The nim-sum of terms in any order.
Ordinal nim_sum(std::vector<Ordinal::Term> terms);

/// Throws LimitExceeded if the pairs of terms are more than an ordinal may have.
Ordinal nim_product(const Ordinal& a, const Ordinal& b);

/// The nimber w^(w^k * e), for a positive e, as y^r. Here y = kappa(q) is a q-th root of alpha(p), where p is the prime
/// of place k, q is its least power above e, and r has the digits of e in base p, reversed.
class KappaPower {
public:
    /// For the term w^k * e of an exponent.
    explicit KappaPower(const Ordinal::Term& place);

    Word p = 0;
    Integer q;
    Integer r;

    /// Appends the terms of lower * y^power, for a power below q and a `lower` that has only earlier places.
    void append(std::vector<Ordinal::Term>& terms, const Integer& power, const Ordinal& lower) const;

private:
    Ordinal place_;
    std::size_t digits_ = 0;
};

/// The terms of an ordinal whose exponents begin with one term w^k * e. Their sum is lower * w^(w^k * e).
struct Part {
    KappaPower factor;
    Ordinal lower;
};

/// The parts of the infinite terms, greatest first. Throws LimitExceeded if an exponent has more than limits::nesting
/// terms, since the callers recurse on `lower`.
std::vector<Part> parts_of(const Ordinal& a);

/// Whether an ordinal is just one part, as an infinite term is.
bool is_one_part(const Ordinal& a);

/// The coefficient of w^0: the m in a = w * b + m.
inline Integer finite_part(const Ordinal& a) {
    return a.is_zero() || !a.terms().back().exponent.is_zero() ? Integer{} : a.terms().back().coefficient;
}

} // namespace nimbers::detail
