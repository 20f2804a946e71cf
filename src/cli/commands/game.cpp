#include <nimbers/core/label.hpp>
#include <nimbers/core/limits.hpp>
#include <nimbers/games.hpp>

#include "cli/command.hpp"
#include "cli/commands/game_position.hpp"
#include "cli/terminal/console.hpp"
#include "core/text.hpp"
#include "games/reading.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace nimbers::cli {
namespace {

using GameJson = nlohmann::ordered_json;

/// One move, in words and as JSON.
struct ShownMove {
    std::string words;
    GameJson json;
};

std::string ordinal_of_index(std::size_t index) {
    const std::size_t n = index + 1;
    const bool irregular = n % 10 >= 1 && n % 10 <= 3 && n % 100 / 10 != 1;
    return fmt::format("{}{}", n, irregular ? std::array{"st", "nd", "rd"}[n % 10 - 1] : "th");
}

GameJson json_pair(const Integer& first, const Integer& second) {
    return GameJson::array({format_label(first), format_label(second)});
}

/// Prints a solution. `no_value` stands in for a missing value.
void print_game(const Arguments& arguments, const games::Solution<ShownMove>& solution, std::string_view no_value) {
    const auto winner = static_cast<std::size_t>(solution.winner);
    const std::string value = solution.value ? format_label(solution.value->value()) : "";
    if (arguments.has("--json")) {
        GameJson moves;
        if (solution.moves) {
            moves = GameJson::array();
            for (const ShownMove& move : *solution.moves) moves.push_back(move.json);
        }
        const GameJson json{{"value", solution.value ? GameJson(value) : GameJson()},
                            {"winner", std::array{"first", "second", "left", "right"}[winner]},
                            {"moves", moves},
                            {"all_moves", solution.all_moves}};
        return print_line(json.dump());
    }
    print_line(solution.value ? "value: ⁎" + value : fmt::format("value: {}", no_value));
    print_line(fmt::format("winner: {}", std::array{"first player", "second player", "Left", "Right"}[winner]));
    if (!solution.moves) return print_line("winning moves: none found within the budget, which --budget raises");
    if (solution.moves->empty()) return print_line("winning moves: none");
    print_line(fmt::format("winning moves: {}{}", solution.all_moves ? "" : "at least ", solution.moves->size()));
    for (const ShownMove& move : *solution.moves) print_line("  " + move.words);
}

template <class Move, class Show>
void show_game(const Arguments& arguments, const games::Solution<Move>& solution, Show show,
               std::string_view no_value = {}) {
    games::Solution<ShownMove> shown{solution.value, solution.winner, std::nullopt, solution.all_moves};
    if (solution.moves) {
        shown.moves.emplace();
        for (const Move& move : *solution.moves) shown.moves->push_back(show(move));
    }
    print_game(arguments, shown, no_value);
}

std::uint64_t game_budget(const Arguments& arguments) {
    return arguments.number("--budget", 1).value_or(limits::game_positions);
}

/// Names a heap by its size, and by its place too if another has that size.
class HeapNames {
public:
    explicit HeapNames(const std::vector<Integer>& heaps) : heaps_{&heaps}, sorted_{heaps} {
        std::ranges::sort(sorted_);
    }

    ShownMove operator()(const games::Take& take) const {
        const Integer& heap = (*heaps_)[take.heap];
        const std::string count = format_label(take.count);
        std::string words = fmt::format("take {} from the heap of {}", count, format_label(heap));
        if (std::ranges::equal_range(sorted_, heap).size() > 1) words += " (the " + ordinal_of_index(take.heap) + ")";
        return {words,
                {{"heap", format_label(take.heap)}, {"take", count}, {"leave", format_label(heap - take.count)}}};
    }

private:
    const std::vector<Integer>* heaps_;
    std::vector<Integer> sorted_;
};

void play_nim(const Arguments& arguments) {
    const auto heaps = read_position(position_texts(arguments), detail::read_heaps);
    show_game(arguments, arguments.has("--misere") ? games::misere_nim(heaps) : games::nim(heaps), HeapNames{heaps},
              "none in misère play");
}

void play_ternim(const Arguments& arguments) {
    const std::uint64_t base = arguments.number("--base", 2, limits::base).value_or(3);
    const auto heaps = read_position(position_texts(arguments), detail::read_heaps);
    const HeapNames names{heaps};
    const auto show = [&](const std::vector<games::Take>& takes) {
        ShownMove move{"", GameJson::array()};
        for (const games::Take& take : takes) {
            const ShownMove part = names(take);
            move.words += (move.words.empty() ? "" : ", ") + part.words;
            move.json.push_back(part.json);
        }
        return move;
    };
    show_game(arguments, games::ternim(heaps, base, game_budget(arguments), terminal_job()), show);
}

void play_northcott(const Arguments& arguments) {
    const auto columns = read_position(position_texts(arguments), detail::read_pegs);
    show_game(arguments, games::northcott(columns), [&](const games::Advance& move) -> ShownMove {
        const auto& [first, second] = columns[move.column];
        const std::string steps = format_label(move.steps);
        const std::string gap = format_label(abs(first - second) - 1 - move.steps);
        return {fmt::format("advance {} in the {} column ({},{}), leaving a gap of {}", steps,
                            ordinal_of_index(move.column), format_label(first), format_label(second), gap),
                {{"column", format_label(move.column)}, {"advance", steps}, {"gap", gap}}};
    });
}

void play_corners(const Arguments& arguments) {
    const auto heads = read_position(position_texts(arguments), detail::read_coins);
    const auto show = [](const games::Turn& move) -> ShownMove {
        const auto& [head, opposite] = move;
        return {fmt::format("turn {0},{1} {0},{3} {2},{1} {2},{3}", format_label(head.x), format_label(head.y),
                            format_label(opposite.x), format_label(opposite.y)),
                {{"head", json_pair(head.x, head.y)}, {"opposite", json_pair(opposite.x, opposite.y)}}};
    };
    show_game(arguments, games::corners(heads, game_budget(arguments), terminal_job()), show);
}

void play_hackenbush(const Arguments& arguments) {
    const auto edges = read_position(position_texts(arguments), detail::read_edges);
    const auto show = [&](std::size_t index) -> ShownMove {
        const auto [from, to] = edges[index];
        return {fmt::format("cut {}-{} (the {} edge)", from, to, ordinal_of_index(index)),
                {{"edge", format_label(index)}, {"ends", json_pair(from, to)}}};
    };
    show_game(arguments, games::hackenbush(edges, game_budget(arguments), terminal_job()), show);
}

void play_dominoes(const Arguments& arguments, bool partisan) {
    const auto boards = read_position(board_texts(arguments), detail::read_boards);
    const auto show = [&](const games::Domino& domino) {
        const std::uint64_t row = domino.row + (domino.vertical ? 1 : 0);
        const std::uint64_t column = domino.column + (domino.vertical ? 0 : 1);
        ShownMove move{fmt::format("cover {},{} and {},{}", domino.row, domino.column, row, column),
                       {{"board", format_label(domino.board)},
                        {"cells", GameJson::array({json_pair(domino.row, domino.column), json_pair(row, column)})}}};
        if (boards.size() > 1) move.words += " on the " + ordinal_of_index(domino.board) + " board";
        if (partisan) {
            move.words.insert(0, domino.vertical ? "Left: " : "Right: ");
            move.json["player"] = domino.vertical ? "left" : "right";
        }
        return move;
    };
    const auto solve = partisan ? games::domineering : games::cram;
    show_game(arguments, solve(boards, game_budget(arguments), terminal_job()), show, "not a nimber");
}

struct NamedGame {
    std::string_view name;
    std::string_view position; ///< For the help.
    void (*play)(const Arguments&);
};

constexpr auto named_games = std::to_array<NamedGame>({
    {"nim", "heaps: 3 4 5", play_nim},
    {"northcott", "the places of each column's two pegs: 2,7 1,4", play_northcott},
    {"cram", "boards: 4x5 (rows by columns), or a file drawn with . for free and # for taken",
     [](const Arguments& arguments) { play_dominoes(arguments, false); }},
    {"hackenbush", "edges, with vertex 0 as the ground: 0-1 1-2", play_hackenbush},
    {"corners", "the heads in Turning Corners, counted from 0: 3,5 6,6", play_corners},
    {"ternim", "heaps of Irie's saturated Nim, whose value is the ter-sum: 1 2", play_ternim},
    {"domineering", "boards, as for cram; Left plays vertically",
     [](const Arguments& arguments) { play_dominoes(arguments, true); }},
});

Status run_game(const Arguments& arguments) {
    const std::string name = arguments.operands.empty() ? "" : detail::to_lower(arguments.operands.front());
    const auto* game = std::ranges::find(named_games, name, &NamedGame::name);
    if (game == named_games.end()) {
        std::string message = name.empty() ? "name a game" : "there is no game " + detail::quote(arguments.operands[0]);
        for (const NamedGame& known : named_games) {
            message += &known == named_games.data() ? "\nthe games are " : ", ";
            message += known.name;
        }
        throw Error{message};
    }
    if (arguments.has("--misere") && name != "nim") throw Error{"--misere is for nim only"};
    if (arguments.has("--base") && name != "ternim") throw Error{"--base is for ternim only"};
    game_budget(arguments); // A bad budget is an error in a game that needs none, too.
    game->play(arguments);
    return Status::done;
}

Command game_command() {
    std::string details = "The games and their positions:";
    std::vector<std::string> names;
    for (const NamedGame& game : named_games) {
        details += fmt::format("\n  {:<13}{}", game.name, game.position);
        names.emplace_back(game.name);
    }
    return {"game",
            "NAME POSITION...",
            "Solve a game: its value, its winner and the winning moves",
            details,
            {{"--input", "FILE", "Read the position from a file, or from standard input for -"},
             {"--misere", "", "In nim, whoever takes the last counter loses"},
             {"--base", "P", "The base of ternim (default 3)"},
             {"--budget", "N", fmt::format("Search at most N positions (default {})", limits::game_positions)},
             {"--json", "", "Print JSON: value, winner, moves, all_moves"}},
            {"nimber game nim 3 4 5", "nimber game cram 4x5", "nimber game corners 3,5 6,6 7,12 --json"},
            run_game,
            names};
}

const Registration game_registration{game_command};

} // namespace
} // namespace nimbers::cli
