#include "algebra/group/integer_factors.hpp"

#include "algebra/group/factor_search.hpp"

#include <nimbers/core/label.hpp>

#include <algorithm>
#include <array>
#include <string_view>

namespace nimbers::detail {
namespace {

constexpr Word trial_bound = 1 << 17;

/// The prime factors of F_5 to F_11 above trial_bound, but for the largest of each, which is what remains. From OEIS
/// A050922; F_9 is due to Lenstra, Lenstra, Manasse and Pollard, and F_10 and F_11 to Brent.
constexpr std::array<std::string_view, 12> fermat_factors{
    "274177",                                            // F_6
    "59649589127497217",                                 // F_7
    "1238926361552897",                                  // F_8
    "2424833",                                           // F_9
    "7455602825647884208337395736200454918783366342657", // F_9
    "45592577",                                          // F_10
    "6487031809",                                        // F_10
    "4659775785220018543264560743076778192897",          // F_10
    "319489",                                            // F_11
    "974849",                                            // F_11
    "167988556341760475137",                             // F_11
    "3560841906445833920513",                            // F_11
};

bool is_probable_prime(const Integer& n) {
    return mpz_probab_prime_p(mpz(n), 24) != 0;
}

void take_out(Integer& n, const Integer& prime, std::vector<Integer>& primes) {
    if (mpz_remove(mpz(n), mpz(n), mpz(prime)) != 0) primes.push_back(prime);
}

} // namespace

std::vector<Word> small_prime_factors(Word n) {
    std::vector<Word> primes;
    for (Word d = 2; d * d <= n; ++d) {
        if (n % d == 0) primes.push_back(d);
        while (n % d == 0) n /= d;
    }
    if (n > 1) primes.push_back(n);
    return primes;
}

std::vector<Integer> cyclotomic_parts(Word p, std::size_t degree) {
    std::vector<Integer> parts;
    for (std::size_t d = 1; d <= degree; ++d) {
        if (degree % d != 0) continue;
        Integer part = integer_power(p, d) - 1;
        for (Integer common : parts) {
            while ((common = gcd(part, common)) != 1) part /= common;
        }
        parts.push_back(std::move(part));
    }
    return parts;
}

PartialFactors factor_quickly(const std::vector<Integer>& parts) {
    PartialFactors factors;
    for (Integer n : parts) {
        for (const std::string_view prime : fermat_factors) take_out(n, parse_label(prime), factors.primes);
        for (Word d = 2; d < trial_bound && n >= d * d; d += 1 + d % 2) {
            if (mpz_divisible_ui_p(mpz(n), d) != 0) take_out(n, d, factors.primes);
        }
        if (n != 1) (is_probable_prime(n) ? factors.primes : factors.composites).push_back(std::move(n));
    }
    return factors;
}

PartialFactors factor_thoroughly(std::vector<Integer> composites, const Job& job) {
    PartialFactors factors;
    FactorSearch search{*std::max_element(composites.begin(), composites.end()), job};
    while (!composites.empty()) {
        const auto least = std::min_element(composites.begin(), composites.end());
        Integer n = std::move(*least);
        composites.erase(least);
        for (const Integer& prime : factors.primes) mpz_remove(mpz(n), mpz(n), mpz(prime));
        if (n == 1) continue;
        if (is_probable_prime(n)) {
            factors.primes.push_back(std::move(n));
        } else if (const std::optional<Integer> divisor = search.proper_divisor(n)) {
            composites.insert(composites.end(), {*divisor, n / *divisor});
        } else {
            factors.composites.push_back(std::move(n));
        }
    }
    return factors;
}

} // namespace nimbers::detail
