#include "games/real_rules.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"

using namespace nimbers;
using namespace nimbers::games;
using test::says;

BOOST_AUTO_TEST_SUITE(turning_corners)

/// The coins of a 4 by 4 board are the bits of a word.
unsigned rectangle(int x, int y, int a, int b) {
    return 1U << (4 * x + y) | 1U << (4 * x + b) | 1U << (4 * a + y) | 1U << (4 * a + b);
}

BOOST_AUTO_TEST_CASE(whole_boards_follow_the_rules) {
    test::RealRules<unsigned> rules{[](unsigned coins) {
        std::vector<unsigned> moves;
        for (int i = 0; i < 16; ++i) {
            const int x = i / 4, y = i % 4;
            if ((coins >> i & 1) == 0) continue;
            for (int j = 0; j < x * y; ++j) moves.push_back(coins ^ rectangle(x, y, j / y, j % y));
        }
        return moves;
    }};
    auto generator = test::seeded_generator();
    for (int round = 0; round < 40; ++round) {
        const unsigned coins = generator() & 0xFFFF;
        std::vector<Coin> heads;
        for (int i = 0; i < 16; ++i) {
            if ((coins >> i & 1) != 0) heads.push_back({i / 4, i % 4});
        }
        rules.check(coins, corners(heads), [&](const Turn& turn) {
            return coins ^ rectangle(int{turn.head.x}, int{turn.head.y}, int{turn.opposite.x}, int{turn.opposite.y});
        });
    }
}

BOOST_AUTO_TEST_CASE(a_single_head_splits_into_three) {
    using Head = std::pair<int, int>;
    Solver<Head> game{[](const Head& head) {
        std::vector<std::vector<Head>> options;
        for (int a = 0; a < head.first; ++a) {
            for (int b = 0; b < head.second; ++b) options.push_back({{a, b}, {a, head.second}, {head.first, b}});
        }
        return options;
    }};
    for (int x = 0; x < 18; ++x) {
        for (int y = 0; y < 18; ++y) {
            const auto solution = corners({{x, y}});
            BOOST_REQUIRE_EQUAL(*solution.value, game.value({x, y}));
            BOOST_REQUIRE_EQUAL(solution.moves->size(), game.winning_moves({x, y}).size());
        }
    }
}

/// Whether the one move that is given is legal, and leaves the value 0.
bool gives_a_winning_move(const std::vector<Coin>& heads, std::uint64_t budget) {
    const auto solution = corners(heads, budget);
    if (solution.value->is_zero()) return solution.moves->empty();
    if (!solution.moves || solution.moves->size() != 1 || solution.all_moves) return false;
    const auto& [head, opposite] = solution.moves->front();
    return std::ranges::count(heads, head) == 1 && opposite.x < head.x && opposite.y < head.y &&
           Nimber{head.x ^ opposite.x} * Nimber{head.y ^ opposite.y} == *solution.value;
}

BOOST_AUTO_TEST_CASE(far_heads_give_one_move) {
    const Integer far = (Integer{1} << 64) - 59, step = Integer{1} << 64;
    BOOST_CHECK(gives_a_winning_move({{far, far - 1000}, {3, 5}}, limits::game_positions));
    BOOST_CHECK(corners({{step, step}}, 100).moves->front().opposite == (Coin{0, 0}));
}

BOOST_AUTO_TEST_CASE(a_winning_move_needs_no_budget) {
    auto generator = test::seeded_generator();
    // The head t,1 is a heap of t, so the head beside it must reach each value below its own.
    const auto reaches_each_bit = [&](const Integer& x, const Integer& y) {
        const Integer product = (Nimber{x} * Nimber{y}).value();
        for (std::size_t top = 0; top < detail::bit_length(product); ++top) {
            if (!bit_test(product, top)) continue;
            const Integer lead = Integer{1} << top;
            for (const Integer& value : {lead, lead + ((Integer{generator()} << generator() % (top + 1)) % lead)}) {
                if (!gives_a_winning_move({{x, y}, {product ^ value, 1}}, 0)) return false;
            }
        }
        return true;
    };
    for (int i = 0; i < 32; ++i) {
        for (int j = 1; j < 32; ++j) BOOST_REQUIRE(reaches_each_bit(Integer{1} << i, Integer{1} << j));
    }
    for (int round = 0; round < 12; ++round) {
        const Integer x = Integer{generator() % 8 + 2} << (round % 2 == 0 ? 192 : generator() % 256);
        BOOST_REQUIRE(reaches_each_bit(x, Integer{generator() % 8 + 2} << (round % 2 == 0 ? 128 : generator() % 256)));
    }
}

BOOST_AUTO_TEST_CASE(impossible_positions_are_refused) {
    BOOST_CHECK_EXCEPTION(corners({{3, 5}, {1, 1}, {3, 5}}), DomainError, says("3,5 is given twice"));
    BOOST_CHECK_EXCEPTION(corners({{3, -5}}), DomainError, says("negative"));
}

BOOST_AUTO_TEST_SUITE_END()
