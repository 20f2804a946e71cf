#include "games/real_rules.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"
#include "support/rounds.hpp"

using namespace nimbers;
using namespace nimbers::games;
using test::says;

BOOST_AUTO_TEST_SUITE(green_hackenbush)

/// The edges among `present` that are joined to the ground.
unsigned standing(const std::vector<Edge>& edges, unsigned present) {
    unsigned joined = 0, vertices = 1;
    for (unsigned before = ~0U; before != joined;) {
        before = joined;
        for (std::size_t e = 0; e < edges.size(); ++e) {
            const unsigned ends = 1U << edges[e].from | 1U << edges[e].to;
            if ((present >> e & 1) == 0 || (ends & vertices) == 0) continue;
            joined |= 1U << e;
            vertices |= ends;
        }
    }
    return joined;
}

BOOST_AUTO_TEST_CASE(random_graphs_follow_the_rules) {
    auto generator = test::seeded_generator();
    for (int round = 0; round < test::rounds(600); ++round) {
        std::vector<Edge> edges;
        for (std::uint64_t vertices = 1, size = 1 + generator() % 11; edges.size() < size;) {
            const std::uint64_t from = generator() % 2 == 0 ? vertices - 1 : generator() % vertices;
            const std::uint64_t to = generator() % 3 == 0 ? generator() % vertices : vertices++;
            edges.push_back(generator() % 2 == 0 ? Edge{from, to} : Edge{to, from});
        }
        std::shuffle(edges.begin(), edges.end(), generator);
        test::RealRules<unsigned> rules{[&](unsigned present) {
            std::vector<unsigned> moves;
            for (std::size_t e = 0; e < edges.size(); ++e) {
                if ((present >> e & 1) != 0) moves.push_back(standing(edges, present ^ 1U << e));
            }
            return moves;
        }};
        const unsigned whole = (1U << edges.size()) - 1;
        const auto solution = hackenbush(edges);
        BOOST_REQUIRE(solution.value && solution.all_moves);
        rules.check(whole, solution, [&](std::size_t e) { return standing(edges, whole ^ 1U << e); });

        for (Edge& edge : edges) edge = {edge.from * 0x9E37'79B9'7F4A'7C15, edge.to * 0x9E37'79B9'7F4A'7C15};
        BOOST_REQUIRE(hackenbush(edges).moves == solution.moves);
    }
}

BOOST_AUTO_TEST_CASE(a_long_stalk_and_a_long_cycle) {
    constexpr std::uint64_t length = 300'000;
    std::vector<Edge> edges;
    for (std::uint64_t i = 0; i < length; ++i) edges.push_back({i, i + 1});
    const auto stalk = hackenbush(edges, 0);
    BOOST_CHECK_EQUAL(*stalk.value, Nimber{length});
    BOOST_CHECK(stalk.moves == std::vector<std::size_t>{0} && stalk.all_moves);

    edges.push_back({length, 0});
    const auto cycle = hackenbush(edges, 100'000);
    BOOST_CHECK_EQUAL(*cycle.value, Nimber{1});
    BOOST_CHECK(cycle.winner == Winner::first && !cycle.moves);
}

BOOST_AUTO_TEST_CASE(every_edge_stands_on_the_ground) {
    BOOST_CHECK(hackenbush({}).winner == Winner::second);
    BOOST_CHECK_EXCEPTION(hackenbush({{0, 1}, {2, 3}}), DomainError, says("2-3 is not joined to the ground"));
    BOOST_CHECK_EXCEPTION(hackenbush({{70, 70}}), DomainError, says("70-70 is not joined to the ground"));
}

BOOST_AUTO_TEST_SUITE_END()
