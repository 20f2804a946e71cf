#include "games/real_rules.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"
#include "support/rounds.hpp"

#include <bit>
#include <map>

using namespace nimbers;
using namespace nimbers::games;
using test::says;

BOOST_AUTO_TEST_SUITE(board_games)

/// Boards with the bits of one word for their cells, played with no use of regions or symmetry.
struct PlainBoards {
    std::vector<Board> boards;
    std::map<Domino, std::uint64_t> dominoes;

    PlainBoards(std::mt19937_64& generator, int most_free) {
        std::map<Domino, std::uint64_t> bits;
        for (std::size_t index = 0, count = 1 + generator() % 2; index < count; ++index) {
            Board& board = boards.emplace_back(1 + generator() % 5, 1 + generator() % 6);
            const bool has_holes = generator() % 4 != 0;
            for (std::uint64_t i = 0; i < board.rows() * board.columns(); ++i) {
                const std::uint64_t row = i / board.columns(), column = i % board.columns();
                if (std::ssize(bits) == most_free || (has_holes && generator() % 4 == 0)) {
                    board.take(row, column);
                } else {
                    bits.emplace(Domino{index, row, column}, std::uint64_t{1} << bits.size());
                }
            }
        }
        for (const auto& [cell, bit] : bits) {
            for (const bool vertical : {false, true}) {
                const auto other = bits.find({cell.board, cell.row + vertical, cell.column + !vertical});
                if (other != bits.end()) dominoes[{cell.board, cell.row, cell.column, vertical}] = bit | other->second;
            }
        }
    }

    /// In Domineering beside a heap of Nim, whether the player wins by moving first.
    bool starts_and_wins(bool vertical, std::uint64_t taken, int heap) {
        if (const auto known = outcomes.find({vertical, taken, heap}); known != outcomes.end()) return known->second;
        bool wins = false;
        for (const auto& [domino, cells] : dominoes) {
            if (domino.vertical != vertical || (cells & taken) != 0) continue;
            wins = wins || !starts_and_wins(!vertical, taken | cells, heap);
        }
        for (int less = 0; less < heap; ++less) wins = wins || !starts_and_wins(!vertical, taken, less);
        return outcomes[{vertical, taken, heap}] = wins;
    }

    std::map<std::tuple<bool, std::uint64_t, int>, bool> outcomes;
};

BOOST_AUTO_TEST_CASE(cram_follows_its_rules) {
    auto generator = test::seeded_generator();
    for (int round = 0; round < test::rounds(300); ++round) {
        const PlainBoards plain{generator, 17};
        test::RealRules<std::uint64_t> rules{[&](std::uint64_t taken) {
            std::vector<std::uint64_t> moves;
            for (const auto& [domino, cells] : plain.dominoes) {
                if ((cells & taken) == 0) moves.push_back(taken | cells);
            }
            return moves;
        }};
        const auto solution = cram(plain.boards);
        BOOST_REQUIRE(solution.value && solution.all_moves);
        rules.check(0, solution, [&](const Domino& domino) { return plain.dominoes.at(domino); });
    }
}

// From Schneider, Das Spiel Juvavum (2009); Lemoine and Viennot; Beling.
BOOST_AUTO_TEST_CASE(cram_matches_published_values) {
    const int published[][3] = {{1, 4, 2}, {1, 10, 3}, {1, 16, 5}, {2, 2, 0}, {2, 3, 1}, {2, 4, 0},
                                {2, 5, 1}, {3, 3, 0},  {3, 4, 1},  {3, 5, 1}, {3, 6, 4}, {3, 7, 1},
                                {4, 4, 0}, {4, 5, 2},  {4, 6, 0},  {5, 5, 0}};
    for (const auto& [rows, columns, value] : published) {
        BOOST_CHECK_EQUAL(*cram({{rows, columns}}).value, Nimber{value});
        BOOST_CHECK_EQUAL(*cram({{columns, rows}}).value, Nimber{value});
    }
}

// By the theorem of Guy and Smith, agreement this far proves the period for all lengths.
BOOST_AUTO_TEST_CASE(a_line_of_cram_is_periodic) {
    Solver<int> line{[](int n) {
        std::vector<std::vector<int>> options;
        for (int left = 0; left + 2 <= n; ++left) options.push_back({left, n - 2 - left});
        return options;
    }};
    for (int n = 0; n < 200; ++n) {
        const auto solution = cram({{1, n}});
        BOOST_REQUIRE_EQUAL(*solution.value, line.value(n));
        BOOST_REQUIRE_EQUAL(solution.moves->size(), line.winning_moves(n).size());
    }
}

BOOST_AUTO_TEST_CASE(cram_needs_no_search_where_there_is_symmetry) {
    BOOST_CHECK_EQUAL(*cram({{1'000'000'000'000, 2'000'000'000'000}}, 0).value, Nimber{0});
    BOOST_CHECK_EQUAL(*cram({{9, 11}, {11, 9}}, 0).value, Nimber{0});
    Board holed{31, 31};
    holed.take(15, 15);
    BOOST_CHECK_EQUAL(*cram({holed}, 0).value, Nimber{0});

    const auto beside = cram({{100, 100}, {1, 2}}, 0);
    BOOST_CHECK_EQUAL(*beside.value, Nimber{1});
    BOOST_CHECK((beside.moves == std::vector<Domino>{{1, 0, 0, false}} && !beside.all_moves));
}

BOOST_AUTO_TEST_CASE(shapes_reach_the_last_bit_and_the_widest_row) {
    for (const auto& [rows, columns] : {std::pair{11, 11}, {64, 2}, {8, 16}}) {
        // An L along two sides with a spur at its corner, and the same shape reflected.
        Board shape{rows, columns}, reflected{columns, rows};
        for (int i = 0; i < (rows - 1) * (columns - 1); ++i) {
            const int row = i / (columns - 1), column = i % (columns - 1);
            if (row == rows - 2 && column == columns - 2) continue;
            shape.take(row, column);
            reflected.take(columns - 1 - column, row);
        }
        BOOST_CHECK_EQUAL(*cram({shape, reflected}, 0).value, Nimber{0});
        BOOST_CHECK(domineering({shape, reflected}, 0).winner == Winner::second);
    }
}

BOOST_AUTO_TEST_CASE(the_least_budget_that_gives_the_value_gives_a_move) {
    for (const auto solve : {cram, domineering}) {
        const auto full = solve({{3, 5}}, limits::game_positions, {});
        std::optional<Solution<Domino>> first;
        for (std::uint64_t budget = 0; !first; ++budget) {
            try {
                first = solve({{3, 5}}, budget, {});
            } catch (const LimitExceeded& error) {
                BOOST_REQUIRE(says("budget")(error));
            }
        }
        BOOST_REQUIRE(first->value == full.value && first->moves);
        BOOST_CHECK(std::ranges::includes(*full.moves, *first->moves));
        BOOST_CHECK(!first->all_moves || first->moves == full.moves);
    }
}

BOOST_AUTO_TEST_CASE(domineering_follows_its_rules) {
    auto generator = test::seeded_generator();
    for (int round = 0; round < test::rounds(400); ++round) {
        PlainBoards plain{generator, 16};
        const auto solution = domineering(plain.boards);
        const bool left = plain.starts_and_wins(true, 0, 0), right = plain.starts_and_wins(false, 0, 0);
        BOOST_REQUIRE(solution.winner ==
                      (left ? (right ? Winner::first : Winner::left) : (right ? Winner::right : Winner::second)));
        std::optional<Nimber> value;
        for (int heap = 0; heap <= 8; ++heap) {
            if (!plain.starts_and_wins(true, 0, heap) && !plain.starts_and_wins(false, 0, heap)) value = Nimber{heap};
        }
        BOOST_REQUIRE(solution.value == value);
        std::vector<Domino> winning;
        for (const auto& [domino, cells] : plain.dominoes) {
            if (!plain.starts_and_wins(!domino.vertical, cells, 0)) winning.push_back(domino);
        }
        BOOST_REQUIRE(solution.moves == winning && solution.all_moves);
    }
}

BOOST_AUTO_TEST_CASE(domineering_has_a_value_only_for_a_nimber) {
    const auto square = domineering({{2, 2}});
    BOOST_CHECK(square.winner == Winner::first && !square.value);
    BOOST_CHECK(domineering({{2, 1}}).winner == Winner::left);
    BOOST_CHECK(domineering({{1, 100}}).winner == Winner::right);
    BOOST_CHECK(domineering({Board::parse("..\n.#")}).value == Nimber{1});
    BOOST_CHECK(domineering({{5, 5}}).value == Nimber{0});
}

BOOST_AUTO_TEST_CASE(limits_are_named) {
    BOOST_CHECK_EXCEPTION(cram({{7, 7}}, 50), LimitExceeded, says("budget of 50 positions"));
    BOOST_CHECK_EXCEPTION(domineering({{8, 8}}, 50), LimitExceeded, says("budget of 50 positions"));
    BOOST_CHECK_EXCEPTION(cram({{3, 43}}), LimitExceeded, says("spans 3x43"));
    BOOST_CHECK_EXCEPTION(cram({{UINT64_MAX, UINT64_MAX}}), LimitExceeded, says("10000000 cells"));
    BOOST_CHECK_EXCEPTION(domineering(std::vector(300, Board{2, 2})), LimitExceeded, says("1024 free cells"));
    BOOST_CHECK_EXCEPTION(Board(-1, 2), DomainError, says("negative"));
    BOOST_CHECK_EXCEPTION(Board(2, 2).take(2, 0), DomainError, says("not on a board"));
    BOOST_CHECK_THROW(Board(1 << 20, 1 << 20).take(0, 0), LimitExceeded);
}

BOOST_AUTO_TEST_SUITE_END()
