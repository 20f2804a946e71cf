#include "algebra/polynomial/irreducible.hpp"

#include "algebra/group/integer_factors.hpp"
#include "algebra/polynomial/splitting.hpp"

#include <bit>

namespace nimbers::detail {

bool test_irreducible(const Polynomial& f, const Job& job) {
    if (f.degree() == 1) return true;
    if (f.degree() == 2) return roots_by_formula(monic(f)).empty();
    if (f.coefficient(0).is_zero()) return false;

    WorkMeter meter{job, "testing irreducibility"};
    const RingPointer ring = make_residue_ring(f);
    const std::size_t degree = ring->length();
    const std::size_t base_degree = ring->base()->degree();
    const Storage x = ring->x();
    // x^(q^d) - x is the product of the irreducible polynomials whose degree divides d.
    const auto shares_factor = [&](Storage image) {
        ring->subtract(image.data(), image.data(), x.data(), 1);
        return gcd(f, ring->lift(image), job).degree() > 0;
    };

    // Most polynomials have a small factor, which is cheap to find: all but about one in d have one of degree up to d.
    const std::size_t small = std::min(degree / 2, 4 * static_cast<std::size_t>(std::bit_width(degree)));
    Storage image = frobenius_of_x(*ring, base_degree, meter);
    if (shares_factor(image)) return false;
    const FrobeniusMap step{*ring, base_degree, image, small, meter};
    for (std::size_t d = 2; d <= small; ++d) {
        step.apply(image, meter);
        if (shares_factor(image)) return false;
    }
    if (small == degree / 2) return true;

    // Rabin's test: every root lies in the extension of this degree, and none in a maximal subfield of it.
    if (frobenius_of_x(*ring, ring->degree(), meter) != x) return false;
    for (const Word prime : small_prime_factors(degree)) {
        if (degree / prime > small && shares_factor(frobenius_of_x(*ring, ring->degree() / prime, meter))) return false;
    }
    return true;
}

Polynomial least_factor(const Polynomial& f, const Job& job) {
    WorkMeter meter{job, "finding a factor"};
    const EqualDegree part = split_by_degree(radical(monic(f), job), meter, job, Factors::least).front();
    return std::ranges::min(split_equal_degree(part, meter, job));
}

} // namespace nimbers::detail
