#include "games/reading.hpp"

#include <nimbers/core/errors.hpp>
#include <nimbers/core/label.hpp>

#include "core/text.hpp"
#include "input/spreadsheet.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>

namespace nimbers::detail {
namespace {

using Joiners = std::initializer_list<std::string_view>;

/// How to read two numbers that belong together.
struct PairSyntax {
    std::string_view example; ///< For messages: "an edge such as 0-1".
    std::string_view noun;    ///< Of each number: "a vertex".
    Joiners joiners;          ///< What may stand between the two.
    bool commas_join = true;
};

/// A word, and the punctuation and space between it and the word before.
struct PositionWord {
    std::string_view text;
    std::string_view gap;
    int commas = 0;
    int joiners = 0;
};

std::string_view stretch(std::string_view first, std::string_view last) {
    return {first.data(), last.data() + last.size()};
}

/// Whether two words may be the parts of one number, as in 1,000.
bool may_be_thousands(const PositionWord& before, const PositionWord& word) {
    const bool tight = word.gap == "," || word.gap == "\u00A0" || word.gap == "\u202F";
    return tight && word.text.size() == 3 && !before.text.empty() && before.text.size() <= 3;
}

/// Every view that it takes or gives lies in the one text, and so knows its place.
class PositionReader {
public:
    /// Counts the numbers first, so that too many are refused before any is stored.
    PositionReader(std::string_view text, std::size_t numbers_to_a_part) : text_{text}, rest_{text} {
        std::size_t numbers = 0;
        bool in_word = false;
        bool in_comment = false;
        for (const char c : text) {
            in_comment = c == '#' || (in_comment && c != '\n');
            if (is_digit(c) && !in_word && !in_comment) check_parts(++numbers, numbers_to_a_part);
            in_word = is_digit(c) || is_letter(c);
        }
    }

    std::optional<std::string_view> next_line() {
        if (rest_.empty()) return std::nullopt;
        const std::string_view line = rest_.substr(0, rest_.find('\n'));
        rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
        return line;
    }

    [[noreturn]] void fail(const std::string& message, std::string_view culprit) const {
        throw ParseError{message, offset(culprit), culprit.size()};
    }

    /// The next line, without its comment.
    std::optional<std::string_view> next_statement() {
        const auto line = next_line();
        if (!line) return std::nullopt;
        const std::size_t end = std::min(line->find('#'), line->size());
        const std::string_view lost = spreadsheet_error(line->substr(end));
        if (!lost.empty()) fail(quote(lost) + " is a spreadsheet's error, not a number", lost);
        return line->substr(0, end);
    }

    /// Removes the next word from a line. At the end of the line its text is empty.
    static PositionWord next_word(std::string_view& line, Joiners joiners = {}) {
        const auto joiner_length = [&](std::string_view text) -> std::size_t {
            const auto* joiner = std::ranges::find_if(joiners, [&](auto j) { return text.starts_with(j); });
            return joiner == joiners.end() ? 0 : joiner->size();
        };
        const auto separator_length = [&](std::string_view text) -> std::size_t {
            if (is_digit(text.front())) return 0;
            if (std::string_view{",;\"()[]"}.find(text.front()) != std::string_view::npos) return 1;
            return std::max(space_length(text), joiner_length(text));
        };
        PositionWord word;
        std::size_t start = 0;
        for (std::size_t length = 0; start < line.size() && (length = separator_length(line.substr(start))) != 0;) {
            word.commas += line[start] == ',' || line[start] == ';' ? 1 : 0;
            word.joiners += joiner_length(line.substr(start)) != 0 ? 1 : 0;
            start += length;
        }
        std::size_t end = start;
        while (end < line.size() && separator_length(line.substr(end)) == 0) ++end;
        word.gap = line.substr(0, start);
        word.text = line.substr(start, end - start);
        line.remove_prefix(end);
        return word;
    }

    [[nodiscard]] Integer number(std::string_view word, std::string_view noun) const try {
        return parse_label(word);
    } catch (const ParseError&) {
        const bool negative = word.starts_with('-') || word.starts_with("−") || word.starts_with("–");
        fail(std::string{noun} + (negative ? " cannot be negative: " : " must be a whole number, not ") + quote(word),
             word);
    } catch (Error& error) {
        error.set_place({offset(word), word.size()});
        throw;
    }

    [[nodiscard]] Word small_number(std::string_view word, std::string_view noun) const {
        if (const auto plain = parse_decimal_word(word)) return *plain;
        const Integer n = number(word, noun);
        if (!fits_word(n)) fail(std::string{noun}.append(" is limited to 2^64 - 1"), word);
        return low_word(n);
    }

    /// Calls add(first, second) with the two words of each pair on a line.
    template <class Add>
    void read_pairs(std::string_view line, const PairSyntax& syntax, Add add) {
        const auto next = [&] { return next_word(line, syntax.joiners); };
        PositionWord first = next();
        for (bool starts_line = true; !first.text.empty() || first.joiners != 0; starts_line = false) {
            const PositionWord second = next();
            const PositionWord after = next();
            const int marks = second.joiners + second.commas;
            const bool joined = marks == 1 && (syntax.commas_join || second.joiners == 1);
            const bool alone = syntax.commas_join && marks == 0 && starts_line && after.text.empty();
            const bool runs_on = after.joiners != 0 || (after.gap == second.gap && !after.text.empty());
            if (first.joiners != 0 || second.text.empty() || !(joined || alone) || runs_on) {
                const std::string_view start = first.joiners != 0 ? first.gap : first.text;
                const std::string_view end = runs_on ? after.text : marks != 0 ? second.text : first.text;
                const std::string_view found = trim(stretch(start, end));
                fail("expected " + std::string{syntax.example} + ", but found " + quote(found), found);
            }
            const std::string_view both = stretch(first.text, second.text);
            const bool marked =
                second.text.starts_with('0') || (first.gap.ends_with('"') && after.gap.starts_with('"'));
            if (may_be_thousands(first, second) && first.text[0] != '0' && marked &&
                !(starts_line && after.text.empty())) {
                fail(quote(both) + " may be one number or two\nwrite each number without separators or leading zeros",
                     both);
            }
            count_part();
            add(first.text, second.text);
            first = after;
        }
    }

    /// Every pair in the text, with each number read by `convert`.
    template <class Pair, class Convert>
    std::vector<Pair> all_pairs(const PairSyntax& syntax, Convert convert) {
        std::vector<Pair> pairs;
        while (const auto line = next_statement()) {
            read_pairs(*line, syntax, [&](std::string_view a, std::string_view b) {
                pairs.push_back({(this->*convert)(a, syntax.noun), (this->*convert)(b, syntax.noun)});
            });
        }
        return pairs;
    }

    void count_part() { check_parts(++parts_, 1); }

private:
    static void check_parts(std::size_t count, std::size_t to_a_part) {
        if (count <= limits::game_parts * to_a_part) return;
        throw LimitExceeded{"a position is limited to " + std::to_string(limits::game_parts) + " parts"};
    }

    [[nodiscard]] std::size_t offset(std::string_view part) const {
        return static_cast<std::size_t>(part.data() - text_.data());
    }

    std::string_view text_;
    std::string_view rest_;
    std::size_t parts_ = 0;
};

/// Appends the cells of one row of a drawing, true for taken.
void read_drawn_row(PositionReader& reader, std::string_view row, std::vector<bool>& cells) {
    while (!row.empty()) {
        const std::string_view character = row.substr(0, std::max<std::size_t>(character_length(row), 1));
        // Word processors turn three dots into one character.
        const int count = character == "…" ? 3 : character == "." || character == "#" ? 1 : 0;
        if (count == 0 && space_length(character) == 0) {
            reader.fail(quote(character) + " is not a cell\ndraw a free cell as . and a taken one as #", character);
        }
        for (int i = 0; i < count; ++i) {
            reader.count_part();
            cells.push_back(character == "#");
        }
        row.remove_prefix(character.size());
    }
}

} // namespace

std::vector<Integer> read_heaps(std::string_view text) {
    PositionReader reader{text, 1};
    std::vector<Integer> heaps;
    while (auto line = reader.next_statement()) {
        for (PositionWord before, word; !(word = PositionReader::next_word(*line)).text.empty(); before = word) {
            if (may_be_thousands(before, word)) {
                const std::string_view both = stretch(before.text, word.text);
                reader.fail(quote(both) + " may be one heap or two\n"
                                          "write a number without separators, and put spaces between heaps",
                            both);
            }
            reader.count_part();
            heaps.push_back(reader.number(word.text, "a heap"));
        }
    }
    return heaps;
}

std::vector<games::Pegs> read_pegs(std::string_view text) {
    return PositionReader{text, 2}.all_pairs<games::Pegs>({"a column's two pegs, such as 2,7", "a peg's place", {}},
                                                          &PositionReader::number);
}

std::vector<games::Coin> read_coins(std::string_view text) {
    return PositionReader{text, 2}.all_pairs<games::Coin>({"a head such as 3,5", "a coordinate", {}},
                                                          &PositionReader::number);
}

std::vector<games::Edge> read_edges(std::string_view text) {
    return PositionReader{text, 2}.all_pairs<games::Edge>({"an edge such as 0-1", "a vertex", {"-", "–", "−"}},
                                                          &PositionReader::small_number);
}

std::vector<games::Board> read_boards(std::string_view text) {
    PositionReader reader{text, 2};
    std::vector<games::Board> boards;
    std::vector<bool> cells;
    std::size_t columns = 0;
    const auto end_drawing = [&] {
        if (cells.empty()) return;
        games::Board& board = boards.emplace_back(cells.size() / columns, columns);
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (cells[i]) board.take(i / columns, i % columns);
        }
        cells.clear();
    };
    const auto add_size = [&](std::string_view height, std::string_view width) {
        const Word rows = reader.small_number(height, "a board's side");
        boards.emplace_back(rows, reader.small_number(width, "a board's side"));
    };
    while (const auto line = reader.next_line()) {
        const std::string_view row = trim(*line);
        if (row.empty() || is_digit(row.front()) || row.front() == '-') {
            end_drawing();
            reader.read_pairs(row, {"a board's size such as 4x5", "", {"x", "X", "×"}, false}, add_size);
            continue;
        }
        const std::size_t before = cells.size();
        read_drawn_row(reader, row, cells);
        if (before == 0) columns = cells.size();
        if (cells.size() - before != columns) {
            reader.fail("the board is ragged: this row has a length of " + std::to_string(cells.size() - before) +
                            ", but the first has " + std::to_string(columns),
                        row);
        }
    }
    end_drawing();
    return boards;
}

} // namespace nimbers::detail
