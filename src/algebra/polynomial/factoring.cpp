#include <nimbers/algebra/factoring.hpp>

#include "algebra/group/integer_factors.hpp"
#include "algebra/polynomial/splitting.hpp"

#include <bit>
#include <map>

namespace nimbers {
namespace {

/// The irreducible factors of a monic squarefree polynomial, in no order.
std::vector<Polynomial> irreducible_factors(const Polynomial& f, detail::WorkMeter& meter, const Job& job) {
    if (f.degree() == 2) {
        if (detail::roots_by_formula(f).empty()) return {f};
        return detail::split_equal_degree({f, 1}, meter, job);
    }
    std::vector<Polynomial> factors;
    for (const detail::EqualDegree& part : detail::split_by_degree(f, meter, job)) {
        for (Polynomial& g : detail::split_equal_degree(part, meter, job)) factors.push_back(std::move(g));
    }
    return factors;
}

} // namespace

std::vector<Factor> factor(const Polynomial& f, const Job& job) {
    detail::finite_state(f.field(), "factor");
    if (f.is_zero()) throw DomainError{"the zero polynomial has no factorization"};
    detail::check_factoring_size(f);

    detail::WorkMeter meter{job, "factoring"};
    std::map<Polynomial, std::size_t> multiplicities;
    for (const auto& [base, exponent] : detail::squarefree_powers(monic(f), job)) {
        for (Polynomial& g : irreducible_factors(base, meter, job)) multiplicities[std::move(g)] += exponent;
    }
    std::vector<Factor> factors;
    factors.reserve(multiplicities.size());
    for (const auto& [polynomial, multiplicity] : multiplicities) factors.push_back({polynomial, multiplicity});
    return factors;
}

bool is_irreducible(const Polynomial& f, const Job& job) {
    const std::size_t field_degree = detail::finite_state(f.field(), "a test of irreducibility")->degree();
    detail::check_factoring_size(f);
    if (f.degree() <= 1) return f.degree() == 1;
    if (f.degree() == 2) return detail::roots_by_formula(monic(f)).empty();

    detail::WorkMeter meter{job, "testing irreducibility"};
    const detail::Residues ring{f, meter};
    const std::size_t degree = ring.degree();
    const Polynomial x = ring.x();
    const auto shares_factor = [&](const Polynomial& image) { return gcd(f, image - x, job).degree() > 0; };

    // Most polynomials have a small factor, which is cheap to find.
    const std::size_t small = std::min(degree / 2, static_cast<std::size_t>(std::bit_width(degree)));
    Polynomial image = ring.frobenius_of_x(field_degree);
    if (shares_factor(image)) return false;
    const detail::FrobeniusMap step{ring, field_degree, image, small};
    for (std::size_t d = 2; d <= small; ++d) {
        image = step(image);
        if (shares_factor(image)) return false;
    }
    if (small == degree / 2) return true;

    // Rabin's test: every root lies in the extension of this degree, and none in a maximal subfield of it.
    if (ring.frobenius_of_x(field_degree * degree) != x) return false;
    for (const detail::Word prime : detail::small_prime_factors(degree)) {
        if (degree / prime > small && shares_factor(ring.frobenius_of_x(field_degree * degree / prime))) return false;
    }
    return true;
}

} // namespace nimbers
