// Turning a position through a right angle exchanges the players. So the search always has Left to move, and a piece
// cancels its own turned image.

#include <nimbers/games/boards.hpp>

#include "games/region.hpp"
#include "games/search.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <tuple>
#include <unordered_map>

namespace nimbers::games {
namespace {

using detail::CellMask;
using detail::Piece;
using Pieces = std::vector<Piece>;

Pieces negated(Pieces pieces) {
    for (Piece& piece : pieces) piece.sign = -piece.sign;
    return pieces;
}

/// Sorted, without the pairs that cancel.
Pieces reduced(Pieces pieces) {
    std::ranges::sort(pieces);
    std::size_t kept = 0;
    for (const Piece& piece : pieces) {
        const bool cancels = kept > 0 && pieces[kept - 1].shape == piece.shape && pieces[kept - 1].sign == -piece.sign;
        if (cancels) --kept;
        if (!cancels) pieces[kept++] = piece;
    }
    pieces.resize(kept);
    return pieces;
}

/// The most dominoes of one direction that fit at once: every second place along each line of them, found by doubling.
int most_dominoes(const detail::Shape& shape, bool vertical) {
    const CellMask places = shape.places(vertical);
    const int step = vertical ? shape.width : 1;
    CellMask chosen = places & ~(places << step);
    CellMask reach = places & ~chosen;
    for (int distance = 2 * step; reach != 0 && distance < 128; distance *= 2) {
        chosen |= reach & chosen << distance;
        reach &= reach << distance;
    }
    return detail::count_cells(chosen);
}

/// Integers between which a position lies: a player has at least the moves that the other cannot spoil, and at most
/// those that fit.
struct MoveBounds {
    int lower = 0;
    int upper = 0;
    int longest_game = 0;
    int promise = 0; ///< A guess at how well Left stands.
};

/// With Left's dominoes vertical. The shape need not be connected.
MoveBounds move_bounds(const detail::Shape& shape) {
    const auto safe = [&](bool vertical) {
        const CellMask exposed = shape.covered(shape.places(!vertical), !vertical);
        return most_dominoes({shape.cells & ~exposed, shape.width}, vertical);
    };
    const int lower = safe(true) - most_dominoes(shape, false);
    const int upper = most_dominoes(shape, true) - safe(false);
    const int places = detail::count_cells(shape.places(true)) - detail::count_cells(shape.places(false));
    return {lower, upper, detail::count_cells(shape.cells) / 2, 4 * (lower + upper) + places};
}

class DomineeringSearch {
public:
    DomineeringSearch(std::uint64_t budget, const Job& job) : budget_{budget, job} {}

    /// Whether Left, moving first, wins the pieces beside a heap of Nim.
    bool left_starts_and_wins(Pieces pieces, int heap) {
        pieces = reduced(std::move(pieces));
        const MoveBounds bounds = bounds_of(pieces);
        if (bounds.lower > 0 || (bounds.lower == 0 && heap > 0)) return true;
        if (bounds.upper < 0 || (bounds.upper == 0 && heap == 0)) return false;

        // All heaps that outlast the board play alike.
        heap = std::min(heap, bounds.longest_game + 1);
        std::string key = key_of(pieces, heap);
        if (const auto known = table_.find(key); known != table_.end()) return known->second;
        budget_.spend(2 + key.size() / 32); // In proportion to the time and memory taken.
        const bool wins = has_winning_move(pieces, heap);
        table_.emplace(std::move(key), wins);
        return wins;
    }

    Winner winner(const Pieces& pieces, int heap) {
        const bool left = left_starts_and_wins(pieces, heap);
        const bool right = left_starts_and_wins(negated(pieces), heap);
        if (left == right) return left ? Winner::first : Winner::second;
        return left ? Winner::left : Winner::right;
    }

    /// The value of a first-player win.
    std::optional<Nimber> nonzero_value(const Pieces& pieces) {
        // A nimber is worth less than half a move, so whoever can give that much away and win is in no nimber.
        const detail::Shape half_move_for_left{0b11'01'01, 2};
        for (Pieces handicapped : {pieces, negated(pieces)}) {
            handicapped.push_back({half_move_for_left, -1});
            if (left_starts_and_wins(handicapped, 0)) return std::nullopt;
        }
        // Beside any heap but its own, a nimber is a first-player win.
        for (int heap = 1; heap <= bounds_of(pieces).longest_game; ++heap) {
            const Winner with_heap = winner(pieces, heap);
            if (with_heap == Winner::second) return Nimber{heap};
            if (with_heap != Winner::first) break;
        }
        return std::nullopt;
    }

private:
    MoveBounds bounds_of(std::span<const Piece> pieces) {
        MoveBounds sum;
        for (const Piece& piece : pieces) {
            auto& [shape, bounds] = recent_[detail::ShapeHash{}(piece.shape) % recent_shapes];
            if (shape != piece.shape) {
                shape = piece.shape;
                bounds = move_bounds(shape);
            }
            sum.lower += piece.sign >= 0 ? bounds.lower : -bounds.upper;
            sum.upper += piece.sign >= 0 ? bounds.upper : -bounds.lower;
            sum.promise += piece.sign >= 0 ? bounds.promise : -bounds.promise;
            sum.longest_game += bounds.longest_game;
        }
        return sum;
    }

    int promise(const Piece& piece) { return bounds_of({&piece, 1}).promise; }

    static std::string key_of(const Pieces& pieces, int heap) {
        std::string key{static_cast<char>(heap), static_cast<char>(heap >> 8)};
        for (const Piece& piece : pieces) {
            const std::size_t start = key.size();
            key += {static_cast<char>(piece.shape.width * 3 + piece.sign), '\0'};
            for (CellMask cells = piece.shape.cells; cells != 0; cells >>= 8) key += static_cast<char>(cells);
            key[start + 1] = static_cast<char>(key.size() - start);
        }
        return key;
    }

    bool has_winning_move(const Pieces& pieces, int heap) {
        std::vector<std::tuple<int, std::size_t, detail::Shape>> options;
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            if (i > 0 && pieces[i] == pieces[i - 1]) continue;
            const int before = promise(pieces[i]);
            pieces[i].shape.for_each_move(pieces[i].sign >= 0, [&](const detail::Shape& rest) {
                options.emplace_back(before - promise({rest, pieces[i].sign}), i, rest);
            });
        }
        std::ranges::sort(options);

        // The moves that lose least come first, each turned for the reply.
        const Pieces turned = negated(pieces);
        for (const auto& [loss, i, rest] : options) {
            Pieces option;
            option.reserve(pieces.size() + 2);
            detail::split_shape(rest, option);
            if (pieces[i].sign >= 0) option = negated(std::move(option));
            option.insert(option.end(), turned.begin(), turned.begin() + i);
            option.insert(option.end(), turned.begin() + i + 1, turned.end());
            if (!left_starts_and_wins(std::move(option), heap)) return true;
        }
        for (int less = 0; less < heap; ++less) {
            if (!left_starts_and_wins(turned, less)) return true;
        }
        return false;
    }

    detail::GameBudget budget_;
    std::unordered_map<std::string, bool> table_;
    /// Most pieces outlast many moves, so the bounds of recent ones are kept: as many as a first-level cache holds.
    static constexpr std::size_t recent_shapes = 1024;
    std::vector<std::pair<detail::Shape, MoveBounds>> recent_{recent_shapes};
};

} // namespace

Solution<Domino> domineering(const std::vector<Board>& boards, std::uint64_t budget, const Job& job) {
    const std::vector<detail::BoardRegion> regions = detail::find_regions(boards);
    Pieces pieces;
    std::size_t cells = 0;
    for (const detail::BoardRegion& region : regions) {
        pieces.push_back(region.piece());
        cells += region.size();
        if (cells > limits::domineering_cells) {
            throw LimitExceeded{"Domineering is limited to " + std::to_string(limits::domineering_cells) +
                                " free cells"};
        }
    }

    DomineeringSearch search{budget, job};
    const Winner winner = search.winner(pieces, 0);
    if (winner == Winner::second) return detail::impartial_solution<Domino>(Nimber{});
    std::optional<Nimber> value;
    try {
        if (winner == Winner::first) value = search.nonzero_value(pieces);
    } catch (const detail::GameBudgetSpent& error) {
        throw LimitExceeded{std::string{"the first player wins, but in testing for a nimber "} + error.what()};
    }

    std::vector<Domino> moves;
    bool all = true;
    for (std::size_t i = 0; i < regions.size(); ++i) {
        for (const Domino& domino : regions[i].dominoes()) {
            if (winner == (domino.vertical ? Winner::right : Winner::left)) continue;
            Pieces rest = regions[i].pieces_after(domino);
            rest.insert(rest.end(), pieces.begin(), pieces.begin() + i);
            rest.insert(rest.end(), pieces.begin() + i + 1, pieces.end());
            // With the budget spent, the table still holds the move that proved the winner.
            try {
                if (!search.left_starts_and_wins(domino.vertical ? negated(rest) : rest, 0)) moves.push_back(domino);
            } catch (const detail::GameBudgetSpent&) {
                all = false;
            }
        }
    }
    std::ranges::sort(moves);
    return detail::game_solution(std::move(value), winner, std::move(moves), all);
}

} // namespace nimbers::games
