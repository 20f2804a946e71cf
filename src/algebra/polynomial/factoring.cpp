#include <nimbers/algebra/factoring.hpp>

#include "algebra/polynomial/irreducible.hpp"
#include "algebra/polynomial/splitting.hpp"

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
    detail::finite_state(f.field(), "a test of irreducibility");
    detail::check_factoring_size(f);
    return f.degree() > 0 && detail::test_irreducible(f, job);
}

} // namespace nimbers
