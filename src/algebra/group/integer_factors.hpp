#pragma once

// Factoring the orders of multiplicative groups. A prime here is one that passes the Baillie-PSW test.

#include <nimbers/core/integer.hpp>
#include <nimbers/core/job.hpp>

#include <vector>

namespace nimbers::detail {

/// The distinct prime factors of a positive number, ascending, by trial division.
std::vector<Word> small_prime_factors(Word n);

/// What is known of the prime factors of a number: each is in `primes` or divides one of `composites`.
struct PartialFactors {
    std::vector<Integer> primes;
    std::vector<Integer> composites;
};

/// Coprime numbers whose prime factors are those of p^degree - 1: the new part of p^d - 1 for each divisor d.
std::vector<Integer> cyclotomic_parts(Word p, std::size_t degree);

/// What trial division and the published factors of the Fermat numbers F_0 to F_11 reveal.
PartialFactors factor_quickly(const std::vector<Integer>& parts);

/// For at least one composite, goes on with Pollard's rho method and elliptic curves, for a fixed number of operations
/// in all.
PartialFactors factor_thoroughly(std::vector<Integer> composites, const Job& job);

} // namespace nimbers::detail
