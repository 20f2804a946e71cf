// Turning the rectangle between x,y and a,b adds (x + a)(y + b) to the value, in nim-arithmetic. So each choice of a
// leaves one b that would win, and the move is legal if that b is less than y.

#include <nimbers/core/label.hpp>
#include <nimbers/games/corners.hpp>

#include "games/corner_sides.hpp"
#include "games/search.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace nimbers::games {
namespace {

void check_heads(std::vector<Coin> heads) {
    for (const Coin& head : heads) {
        detail::check_natural(head.x, "a coordinate");
        detail::check_natural(head.y, "a coordinate");
    }
    std::ranges::sort(heads, {}, [](const Coin& coin) { return std::tie(coin.x, coin.y); });
    if (const auto twice = std::ranges::adjacent_find(heads); twice != heads.end()) {
        throw DomainError{"the head " + detail::abbreviate(twice->x) + "," + detail::abbreviate(twice->y) +
                          " is given twice"};
    }
}

const Integer& lesser_coordinate(const Coin& coin) {
    return std::min(coin.x, coin.y);
}

/// The winning move, if any, whose rectangle reaches `side` back along the lesser coordinate of the head.
std::optional<Turn> winning_turn(const Coin& head, std::uint64_t side, const Nimber& value) {
    const auto& [lesser, greater] = std::minmax(head.x, head.y);
    const Integer a = lesser - side;
    const Integer b = greater ^ (value / Nimber{lesser ^ a}).value();
    if (b >= greater) return std::nullopt;
    return Turn{head, head.x <= head.y ? Coin{a, b} : Coin{b, a}};
}

/// A winning move that needs no search. As in Nim, some head's product has the top bit of the value, and so has that
/// of one power of two from each of its coordinates. Sides that lead with those powers lower both coordinates.
Turn constructed_turn(const std::vector<Coin>& heads, const Nimber& value, const Job& job) {
    const std::size_t top = detail::bit_length(value.value()) - 1;
    const auto has_top = [&](const Integer& x, const Integer& y) {
        return mpz_tstbit(detail::mpz((Nimber{x} * Nimber{y}).value()), top) != 0;
    };
    const auto power_in = [&](Integer x, const Integer& y) {
        while (lsb(x) != msb(x)) {
            const auto middle = (lsb(x) + msb(x) + 1) / 2;
            const Integer high = x >> middle << middle;
            x = has_top(high, y) ? high : x - high;
        }
        return x;
    };
    const Coin& head = *std::ranges::find_if(heads, [&](const Coin& coin) { return has_top(coin.x, coin.y); });
    if (Nimber{head.x} * Nimber{head.y} == value) return {head, {0, 0}};
    const Integer x = power_in(head.x, head.y), y = power_in(head.y, x);
    const auto [across, down] = detail::corner_sides(msb(x), msb(y), value, job);
    return {head, {head.x ^ across.value(), head.y ^ down.value()}};
}

} // namespace

Solution<Turn> corners(const std::vector<Coin>& heads, std::uint64_t budget, const Job& job) {
    check_heads(heads);
    Integer sum;
    for (const Coin& head : heads) sum ^= (Nimber{head.x} * Nimber{head.y}).value();
    const Nimber value{sum};
    if (sum.is_zero()) return detail::impartial_solution<Turn>(value);

    std::vector<const Coin*> untried;
    std::size_t words = detail::limbs(sum).size();
    Integer trials;
    for (const Coin& head : heads) {
        if (lesser_coordinate(head).is_zero()) continue;
        untried.push_back(&head);
        trials += lesser_coordinate(head);
        words = std::max(words, detail::limbs(std::max(head.x, head.y)).size());
    }
    const std::uint64_t cost = words * static_cast<std::uint64_t>(std::sqrt(words));
    const bool one_is_enough = trials * cost > budget;

    // The heads take turns, since a large one may have no winning move at all.
    detail::GameBudget positions{budget, job};
    std::vector<Turn> moves;
    for (std::uint64_t side = 1; !untried.empty(); ++side) {
        for (const Coin* head : untried) {
            const bool enough = detail::too_many_moves(moves) || (one_is_enough && !moves.empty());
            if (enough || !positions.try_spend(cost)) {
                if (moves.empty()) moves.push_back(constructed_turn(heads, value, job));
                return detail::impartial_solution(value, std::move(moves), false);
            }
            if (auto move = winning_turn(*head, side, value)) moves.push_back(std::move(*move));
        }
        std::erase_if(untried, [&](const Coin* head) { return lesser_coordinate(*head) == side; });
    }
    std::ranges::sort(moves, {}, [](const Turn& turn) {
        return std::tie(turn.head.x, turn.head.y, turn.opposite.x, turn.opposite.y);
    });
    return detail::impartial_solution(value, std::move(moves));
}

} // namespace nimbers::games
