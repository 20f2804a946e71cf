// The named games, and the solver for a user's own.

#include "python/bindings/functions/binder.hpp"

#include <array>

namespace nimbers::python {

/// Any hashable object.
struct GamePosition {
    explicit GamePosition(py::handle position)
        : object{py::reinterpret_borrow<py::object>(position)}, hash{static_cast<std::size_t>(py::hash(position))} {}
    friend bool operator==(const GamePosition& a, const GamePosition& b) { return a.object.equal(b.object); }

    py::object object;
    std::size_t hash;
};

} // namespace nimbers::python

template <>
struct std::hash<nimbers::python::GamePosition> {
    std::size_t operator()(const nimbers::python::GamePosition& position) const noexcept { return position.hash; }
};

namespace nimbers::python {

using GameSolver = games::Solver<GamePosition>;
NIMBERS_PYTHON_CLASS(GameSolver, "games.Solver");
NIMBERS_PYTHON_CLASS(games::Board, "games.Board");

template <>
py::object to_python(const GamePosition& value) {
    return value.object;
}

template <>
py::object to_python(const Nimber& value) {
    return element_object(Tower{2}.element(value));
}

template <>
py::object to_python(const games::Take& value) {
    return record("games.Take", {{"heap", value.heap}, {"count", value.count}});
}

template <>
py::object to_python(const games::Advance& value) {
    return record("games.Advance", {{"column", value.column}, {"steps", value.steps}});
}

template <>
py::object to_python(const games::Coin& value) {
    return record("games.Coin", {{"x", value.x}, {"y", value.y}});
}

template <>
py::object to_python(const games::Turn& value) {
    return record("games.Turn", {{"head", value.head}, {"opposite", value.opposite}});
}

template <>
py::object to_python(const games::Domino& value) {
    return record("games.Domino",
                  {{"board", value.board}, {"row", value.row}, {"column", value.column}, {"vertical", value.vertical}});
}

namespace {

template <class Move>
py::object solution_object(const games::Solution<Move>& value) {
    constexpr std::array<std::string_view, 4> winners{"first", "second", "left", "right"};
    return record("games.Solution", {{"value", value.value},
                                     {"winner", winners.at(static_cast<std::size_t>(value.winner))},
                                     {"moves", value.moves},
                                     {"all_moves", value.all_moves}});
}

/// Coins, pegs and edges come as pairs of numbers.
template <class Part, class Number>
std::vector<Part> parts_from(const std::vector<std::pair<Number, Number>>& pairs) {
    std::vector<Part> parts;
    parts.reserve(pairs.size());
    for (const auto& [first, second] : pairs) parts.push_back({first, second});
    return parts;
}

} // namespace

#define NIMBERS_PYTHON_SOLUTION(Move)                                                                                  \
    template <>                                                                                                        \
    py::object to_python(const games::Solution<Move>& value) {                                                         \
        return solution_object(value);                                                                                 \
    }
NIMBERS_PYTHON_SOLUTION(games::Take)
NIMBERS_PYTHON_SOLUTION(std::vector<games::Take>)
NIMBERS_PYTHON_SOLUTION(games::Advance)
NIMBERS_PYTHON_SOLUTION(games::Turn)
NIMBERS_PYTHON_SOLUTION(games::Domino)
NIMBERS_PYTHON_SOLUTION(std::size_t)

void bind_games(Binder& m) {
    using namespace games;
    using Heaps = const std::vector<Integer>&;
    using Pairs = const std::vector<std::pair<Integer, Integer>>&;
    using Boards = const std::vector<Board>&;
    using Word = std::uint64_t;
    m.slow("nim", [](Heaps heaps) { return nim(heaps); });
    m.slow("misere_nim", [](Heaps heaps) { return misere_nim(heaps); });
    m.slow("ternim", [](Heaps heaps, const Integer& base, Word budget, const Job& job) {
        return ternim(heaps, base, budget, job);
    });
    m.slow("northcott", [](Pairs columns) { return northcott(parts_from<Pegs>(columns)); });
    m.slow("corners",
           [](Pairs heads, Word budget, const Job& job) { return corners(parts_from<Coin>(heads), budget, job); });
    m.slow("hackenbush", [](const std::vector<std::pair<Word, Word>>& edges, Word budget, const Job& job) {
        return hackenbush(parts_from<Edge>(edges), budget, job);
    });
    m.slow("cram", [](Boards boards, Word budget, const Job& job) { return cram(boards, budget, job); });
    m.slow("domineering", [](Boards boards, Word budget, const Job& job) { return domineering(boards, budget, job); });

    m.quick("board", [](const Integer& rows, const Integer& columns) { return Board{rows, columns}; });
    m.slow("parse_board", [](const std::string& text) { return Board::parse(text); });
    m.quick("shape", [](const Board& board) { return std::pair{board.rows(), board.columns()}; });
    m.quick("is_empty", [](const Board& board) { return board.is_empty(); });
    m.quick("is_free", [](const Board& board, Word row, Word column) { return board.is_free(row, column); });
    m.quick("take", [](py::handle board, Word row, Word column) { unshared<Board>(board).take(row, column); });

    // The solver's time is spent in the rules, so it keeps the GIL, and Python itself sees to signals.
    m.quick("solver", [](const Callback& rules, Word budget) {
        return GameSolver{[rules](const GamePosition& from) { return rules.call<std::vector<GameSolver::Sum>>(from); },
                          budget};
    });
    m.quick("value_of_sum", [](GameSolver& solver, const GameSolver::Sum& sum) { return solver.value_of_sum(sum); });
    m.quick("winning_moves", [](GameSolver& solver, const GamePosition& from) { return solver.winning_moves(from); });
    m.quick("size", [](const GameSolver& solver) { return solver.size(); });
}

} // namespace nimbers::python
