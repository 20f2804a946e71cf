#pragma once

#include "ordinals/kappa.hpp"

namespace nimbers::detail {

struct PowerTest {
    bool is_power = false;
    std::optional<Integer> witness; ///< See AlphaCertificate.
};

/// Whether kappa(f) plus a natural number, which has this degree, has a p-th root below kappa(p). Here f is the order
/// of 2 modulo p.
PowerTest test_for_power(const KappaSum& candidate, std::size_t degree, Word p, const Job& job);

} // namespace nimbers::detail
