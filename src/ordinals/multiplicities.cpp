#include "ordinals/multiplicities.hpp"

#include "algebra/polynomial/splitting.hpp"

namespace nimbers::detail {
namespace {

Polynomial monic_for_roots(const Polynomial& f) {
    if (f.is_zero()) throw DomainError{"every element is a root of the zero polynomial"};
    check_factoring_size(f);
    return monic(f);
}

} // namespace

std::map<TransfiniteNimber, std::size_t> roots_with_multiplicities(const Polynomial& f, const Job& job) {
    std::map<TransfiniteNimber, std::size_t> found;
    for (const SquarefreePower& power : squarefree_powers(monic_for_roots(f), job)) {
        for (const TransfiniteNimber& root : transfinite_roots(power.base, job)) found[root] += power.exponent;
    }
    return found;
}

std::size_t count_transfinite_roots(const Polynomial& f, const Job& job) {
    return static_cast<std::size_t>(radical(monic_for_roots(f), job).degree());
}

} // namespace nimbers::detail
