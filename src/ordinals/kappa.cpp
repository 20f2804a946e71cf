// Lenstra's description of kappa(h) and alpha(p), from "On the algebraic closure of two" (1977).

#include "ordinals/kappa.hpp"

#include <nimbers/core/errors.hpp>
#include <nimbers/core/label.hpp>
#include <nimbers/core/limits.hpp>
#include <nimbers/ordinals/limits.hpp>

#include "ordinals/box.hpp"
#include "ordinals/power_test.hpp"

#include <algorithm>
#include <bit>

namespace nimbers::detail {
namespace {

using PrimeList = std::vector<std::uint32_t>;

PrimeList sieve_odd_primes(std::size_t end) {
    PrimeList primes;
    std::vector<bool> composite(end / 2);
    for (std::size_t n = 3; n < end; n += 2) {
        if (composite[n / 2]) continue;
        primes.push_back(static_cast<std::uint32_t>(n));
        for (std::size_t multiple = n * n; multiple < end; multiple += 2 * n) composite[multiple / 2] = true;
    }
    return primes;
}

/// The odd primes up to n at least, or all that are within the limit.
const PrimeList& odd_primes_to(Word n) {
    static const auto* const lists = new Cache<std::size_t, PrimeList>;
    const std::size_t end = std::bit_ceil(std::min<Word>(n + 1, limits::ordinal_prime));
    return *lists->get(end, [&] { return std::make_shared<PrimeList>(sieve_odd_primes(end)); });
}

[[noreturn]] void throw_prime_too_large(const std::string& what) {
    throw LimitExceeded{what + " is past the limit: the primes that the ordinals may involve are below " +
                        std::to_string(limits::ordinal_prime)};
}

Integer degree_of_sum(const KappaSum& sum, const Job& job) {
    Integer degree = std::bit_ceil(bit_length(sum.finite));
    for (const PrimePower& q : sum.powers) degree = lcm(degree, kappa_degree(q, job));
    return degree;
}

/// Tries kappa(f), kappa(f) + 1, ... for one that is no p-th power.
Alpha find_alpha(Word p, const Job& job) {
    const Word f = order_of_two(p);
    Alpha alpha{f, 0, kappa_sum(f, job), 0, std::nullopt};
    for (;; ++alpha.excess, ++alpha.value.finite) {
        alpha.degree = degree_of_sum(alpha.value, job);
        PowerTest test = test_for_power(alpha.value, low_word(alpha.degree), p, job);
        alpha.witness = std::move(test.witness);
        if (!test.is_power) return alpha;
    }
}

} // namespace

Word odd_prime(const Integer& place) {
    constexpr Word mean_gap = 16; // Up to the limit, the n-th prime is below 16 n.
    if (place < limits::ordinal_prime) {
        const PrimeList& primes = odd_primes_to(mean_gap * (low_word(place) + 2));
        if (place < primes.size()) return primes[low_word(place)];
    }
    throw_prime_too_large("an ordinal this far out");
}

std::size_t place_of_prime(Word p) {
    if (p >= limits::ordinal_prime) throw_prime_too_large(std::to_string(p));
    const PrimeList& primes = odd_primes_to(p);
    return static_cast<std::size_t>(std::ranges::lower_bound(primes, p) - primes.begin());
}

std::vector<PrimePower> prime_powers(Word n) {
    std::vector<PrimePower> powers;
    Word rest = n;
    for (Word p = 2; p < limits::ordinal_prime && p * p <= rest; p += 1 + p % 2) {
        if (rest % p != 0) continue;
        powers.push_back({p, 1});
        for (; rest % p == 0; rest /= p) powers.back().power *= p;
    }
    if (rest >= limits::ordinal_prime) throw_prime_too_large("a prime factor of " + std::to_string(n));
    if (rest > 1) powers.push_back({rest, rest});
    std::ranges::reverse(powers);
    return powers;
}

Word order_of_two(Word p) {
    Word order = p - 1;
    for (const PrimePower& q : prime_powers(p - 1)) {
        while (order % q.prime == 0 && powm(Integer{2}, order / q.prime, Integer{p}) == 1) order /= q.prime;
    }
    return order;
}

Ordinal KappaSum::ordinal() const {
    std::vector<Ordinal::Term> terms;
    terms.reserve(powers.size() + 1);
    for (const PrimePower& q : powers) {
        terms.push_back({Ordinal{std::vector<Ordinal::Term>{{place_of_prime(q.prime), q.power / q.prime}}}, 1});
    }
    if (!finite.is_zero()) terms.push_back({0, finite});
    return Ordinal{std::move(terms)};
}

// Each prime power of h is kept unless it divides the degree of the sum so far. An excess can change only the power of
// two in a degree, so only the last of these decisions may need an alpha.
KappaSum kappa_sum(const Integer& h, const Job& job) {
    if (h < 1) throw DomainError{"kappa(" + abbreviate(h) + ") does not exist: degrees start at 1"};
    if (!fits_word(h)) throw LimitExceeded{"kappa(h) is past the limit for h = " + abbreviate(h) + ": h is below 2^64"};
    KappaSum sum;
    Integer degree = 1;
    for (const PrimePower& q : prime_powers(low_word(h))) {
        if (residue(degree, q.power) == 0) continue;
        if (q.prime != 2) {
            sum.powers.push_back(q);
            degree = lcm(degree, closure_at_least(q.power));
        } else if (q.power > limits::label_bits) {
            throw LimitExceeded{"kappa(" + abbreviate(h) + ") is past the limit: a finite nimber has at most " +
                                std::to_string(limits::label_bits) + " bits"};
        } else if (residue(degree_of_sum(sum, job), q.power) != 0) {
            sum.finite = Integer{1} << q.power / 2;
        }
    }
    return sum;
}

void check_alpha(const Integer& p) {
    const std::string name = "alpha(" + abbreviate(p) + ")";
    if (p >= limits::ordinal_prime) throw_prime_too_large(name);
    if (p < 3 || !is_prime(low_word(p))) {
        const std::string cause = p == 2  ? "2 is even"
                                  : p < 2 ? abbreviate(p) + " is no prime"
                                          : abbreviate(p) + " is composite";
        throw DomainError{name + " does not exist: " + cause + "\nalpha(p) is defined for the odd primes"};
    }
    const Word f = order_of_two(low_word(p));
    const Integer degree = closure_at_least(f);
    if (const Integer worked_in = degree / prime_powers(f).front().power; !box_fits(worked_in)) {
        throw LimitExceeded{name + " is past the limit: it lies in a field of degree at least " + degree.str() +
                            "\nits test would multiply in one of degree at least " + worked_in.str() +
                            ", and the limit is " + std::to_string(limits::ordinal_degree)};
    }
    if (f > limits::alpha_order) {
        throw LimitExceeded{name + " is past the limit: the order of 2 modulo " + p.str() + " is " + std::to_string(f) +
                            ", and may be at most " + std::to_string(limits::alpha_order)};
    }
}

const Alpha& alpha_of(const Integer& p, const Job& job) {
    static const auto* const known = new Cache<Integer, Alpha>;
    return *known->get(p, [&] {
        check_alpha(p);
        return std::make_shared<Alpha>(find_alpha(low_word(p), job));
    });
}

Integer kappa_degree(PrimePower q, const Job& job) {
    return q.prime == 2 ? Integer{q.power} : q.power * alpha_of(q.prime, job).degree;
}

Integer closure_at_least(Word n) {
    Integer degree = n;
    for (const PrimePower& q : prime_powers(n)) {
        if (q.prime != 2) degree = lcm(degree, closure_at_least(order_of_two(q.prime)));
    }
    return degree;
}

} // namespace nimbers::detail
