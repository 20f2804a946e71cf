#include <nimbers/ordinals/alpha.hpp>

#include "ordinals/kappa.hpp"

namespace nimbers {

TransfiniteNimber kappa(const detail::IntegerArgument& h, const Job& job) {
    return TransfiniteNimber{detail::kappa_sum(*h, job).ordinal()};
}

TransfiniteNimber alpha(const detail::IntegerArgument& p, const Job& job) {
    return TransfiniteNimber{detail::alpha_of(*p, job).value.ordinal()};
}

AlphaCertificate alpha_certificate(const detail::IntegerArgument& p, const Job& job) {
    const detail::Alpha& found = detail::alpha_of(*p, job);
    return {detail::low_word(*p), found.f, found.excess, alpha(p), found.degree, found.witness};
}

} // namespace nimbers
