#pragma once

#include <nimbers/core/integer.hpp>

#include "algebra/work.hpp"

#include <optional>

namespace nimbers::detail {

/// Looks for divisors of composite integers, out of one budget of modular products. That finds prime factors of up
/// to about 18 digits in numbers of up to about 100, and the same ones on every machine.
class FactorSearch {
public:
    /// A number of more than 512 bits is seldom finished unless its other factors are small, so it gets less effort.
    FactorSearch(const Integer& largest, const Job& job)
        : budget_{Word{1} << (bit_length(largest) <= 512 ? 29 : 27)},
          meter_{job, "factoring the order of the group", budget_} {}

    /// A divisor other than 1 and n, or nothing once the budget is spent.
    std::optional<Integer> proper_divisor(const Integer& n);

private:
    Word budget_;
    WorkMeter meter_;
    Word spent_ = 0;
    Word curves_ = 0; ///< Those that failed on a number would fail on its divisors, so the count goes on.
};

} // namespace nimbers::detail
