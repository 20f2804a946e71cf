#pragma once

// Trying every point. The points are numbered by their labels, with the first variable most significant.

#include "verify/budget.hpp"
#include "verify/search/judge.hpp"

#include <cstdint>
#include <optional>

namespace nimbers::detail {

/// Throws the DomainError for a search of all the ordinals.
[[noreturn]] void refuse_to_exhaust_ordinals();

/// What a range of points gave. With a failure, which is the least in the range, the counts are 0.
struct Tally {
    std::optional<std::uint64_t> failure;
    std::uint64_t held = 0;
    std::uint64_t left_out = 0;
    std::uint64_t beyond_limit = 0;

    void add_counts(const Tally& other) noexcept {
        held += other.held;
        left_out += other.left_out;
        beyond_limit += other.beyond_limit;
    }
};

/// How a variable that has one value across an array is given to the arithmetic.
enum class OperandOrder : std::uint8_t {
    fastest,    ///< As one element, so that x*y and y*x may become the same call.
    as_written, ///< As an array, so that every operation sees its operands in their order.
};

/// The number of points. Throws DomainError in a whole tower, and LimitExceeded past limits::exhaustive_points.
std::uint64_t point_count(const Question& question);

/// The cost of trying every point; nothing where point_count would throw.
std::optional<Cost> exhaustive_cost(const Question& question);

Point point_numbered(const Question& question, std::uint64_t number);

/// Tries the points from `begin` up to `end` on all threads, in memory that does not depend on how many they are.
Tally try_points(const Question& question, std::uint64_t begin, std::uint64_t end, const Job& job,
                 OperandOrder operands = OperandOrder::fastest);

/// Concludes from a tally of all the points that has no failure. `nowhere` is the reason if all were left out.
void conclude_exhaustion(Verification& verification, std::uint64_t points, const Tally& tally,
                         const std::string& nowhere);

/// The verdict that the tally of all the points gives.
Verification exhaustive_verdict(const Question& question, const Tally& tally, const Job& job);

} // namespace nimbers::detail
