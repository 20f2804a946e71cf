#pragma once

// The integers that describe Conway's tower. For an odd prime p, kappa(p)^p = alpha(p) and kappa(p^(n+1))^p =
// kappa(p^n). As an ordinal, kappa(p^n) is w^(w^k * p^(n-1)), where k is the place of p.
//
// Whatever takes a Job may have to compute some alpha(p). That is done once in a process, from any thread, and throws
// LimitExceeded before any long work if it is past the limit.

#include <nimbers/core/job.hpp>
#include <nimbers/ordinals/ordinal.hpp>

#include <optional>
#include <vector>

namespace nimbers::detail {

/// 3, 5, 7, ... for the places 0, 1, 2, ... Throws LimitExceeded past limits::ordinal_prime.
Word odd_prime(const Integer& place);
/// The inverse, for an odd prime. Throws likewise.
std::size_t place_of_prime(Word p);

struct PrimePower {
    Word prime = 0;
    Word power = 0; ///< Such as 9, not the exponent 2.
};

/// The maximal prime powers of a positive number, by decreasing prime. Throws as place_of_prime does.
std::vector<PrimePower> prime_powers(Word n);

/// The order of 2 modulo an odd prime.
Word order_of_two(Word p);

/// A finite nimber plus kappa(q) for some powers q of distinct odd primes, as every kappa(h) and alpha(p) is.
struct KappaSum {
    std::vector<PrimePower> powers; ///< By decreasing prime.
    Integer finite;

    Ordinal ordinal() const;
};

/// The least ordinal whose degree is a multiple of h. Throws DomainError unless h is positive.
KappaSum kappa_sum(const Integer& h, const Job& job = {});

struct Alpha {
    Word f = 0; ///< The order of 2 modulo p.
    Word excess = 0;
    KappaSum value;
    Integer degree;                 ///< Of the value. It is closed, so it is also the least box that holds the value.
    std::optional<Integer> witness; ///< See AlphaCertificate.
};

/// Never destroyed. Throws DomainError unless p is an odd prime.
const Alpha& alpha_of(const Integer& p, const Job& job = {});

/// Throws what alpha_of would, as far as that can be told at once.
void check_alpha(const Integer& p);

/// The degree of kappa(q), for a power q of any prime, 2 included.
Integer kappa_degree(PrimePower q, const Job& job = {});

/// A divisor of the closure of n (see box.hpp) that takes no alpha to compute. It lacks at most a power of two.
Integer closure_at_least(Word n);

} // namespace nimbers::detail
