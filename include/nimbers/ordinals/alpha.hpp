#pragma once

#include <nimbers/core/job.hpp>
#include <nimbers/ordinals/transfinite_nimber.hpp>

#include <cstdint>
#include <optional>

namespace nimbers {

/// The least ordinal whose degree is a multiple of h, for a positive h.
TransfiniteNimber kappa(const detail::IntegerArgument& h, const Job& job = {});

/// kappa(p)^p, for an odd prime p: the least ordinal below kappa(p) that has no p-th root below it. It is computed by
/// Lenstra's test, once in a process. Throws DomainError for any other p, and LimitExceeded, before any long work, if
/// the test needs too large a field.
TransfiniteNimber alpha(const detail::IntegerArgument& p, const Job& job = {});

/// How alpha(p) comes about, with a value by which two programs can be compared.
struct AlphaCertificate {
    std::uint64_t p = 0;
    std::uint64_t f = 0;      ///< The order of 2 modulo p.
    std::uint64_t excess = 0; ///< alpha is the ordinary sum of kappa(f) and this.
    TransfiniteNimber alpha;
    Integer degree; ///< Of alpha.
    /// The minimal polynomial, as a label, of the norm to GF(2^f) of alpha / s, where s is alpha without its leading
    /// term. Empty if alpha is finite.
    std::optional<Integer> witness;
};

/// Throws as alpha does.
AlphaCertificate alpha_certificate(const detail::IntegerArgument& p, const Job& job = {});

} // namespace nimbers
