#pragma once

#include <nimbers/core/integer.hpp>
#include <nimbers/core/job.hpp>
#include <nimbers/games/solution.hpp>

namespace nimbers::games {

/// A coin's place, counted from 0.
struct Coin {
    Integer x;
    Integer y;

    friend bool operator==(const Coin&, const Coin&) = default;
};

/// Turn the four corners of the rectangle between `head` and `opposite`, which is less in both coordinates.
struct Turn {
    Coin head;
    Coin opposite;

    friend bool operator==(const Turn&, const Turn&) = default;
};

/// Turning Corners, given the coins that show heads. The value is the sum of the nim-products of their coordinates;
/// the budget bounds only the search for every winning move, and one is always given. Throws DomainError for a negative
/// coordinate or a repeated coin.
Solution<Turn> corners(const std::vector<Coin>& heads, std::uint64_t budget = limits::game_positions,
                       const Job& job = {});

} // namespace nimbers::games
