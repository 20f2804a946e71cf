#include <nimbers/expression.hpp>

#include "support/random.hpp"
#include "tables/saved.hpp"

#include <boost/test/unit_test.hpp>

using namespace nimbers;
using namespace nimbers::test;

namespace {

/// A table as write_table saves it, and where each of its entries stands in that text.
struct SavedTable {
    struct Entry {
        Integer x;
        Integer y;
        Integer value;
        std::size_t offset;
        std::size_t length;
    };
    std::string text;
    std::vector<Entry> entries;
};

/// Finds the entries by walking back from the end of the text, since every format ends with its entries in order, each
/// row after its header. It uses nothing of the reader.
SavedTable saved_table(const Table& table, const TableWindow& window, const TableStyle& style) {
    SavedTable saved{written(table, window, style), {}};
    const bool json = style.format == TableFormat::json;
    const bool bfile = style.format == TableFormat::bfile;
    std::size_t end = saved.text.size();
    const auto step_back = [&] {
        const std::size_t last = saved.text.find_last_of("0123456789abcdef", end - 1);
        end = saved.text.find_last_not_of("0123456789abcdefx", last) + 1;
        return last + 1 - end;
    };
    const auto take = [&](const Integer& x, const Integer& y) {
        const std::optional<Integer> value = table.at(x, y);
        if (!value) return false;
        const std::string digits = format_label(*value, json ? Notation::decimal : style.notation);
        end = saved.text.rfind(digits, end - digits.size());
        saved.entries.push_back({x, y, *value, end, digits.size()});
        return true;
    };
    const TableRange columns = table.has_columns() ? window.columns : TableRange{0, 0};
    if (bfile && table.has_columns()) {
        for (Integer d = std::min(window.rows.last - window.rows.first, columns.last - columns.first); d >= 0; --d) {
            for (Integer i = 0; i <= d; ++i, step_back()) take(window.rows.first + i, columns.first + d - i);
        }
        return saved;
    }
    for (Integer x = window.rows.last; x >= window.rows.first; --x) {
        bool defined = false;
        for (Integer y = columns.last; y >= columns.first; --y) defined = take(x, y) || defined;
        if (bfile ? defined : style.labels && !json) step_back();
    }
    return saved;
}

/// What a check says: its wrong entries, or the line of its error.
std::string verdict_on(const Table& table, const std::string& text, const TableCheckOptions& options) try {
    return checked(table, text, options).mistakes;
} catch (const ParseError& error) {
    const std::string message = error.what();
    return message.substr(0, message.find(':'));
}

} // namespace

BOOST_AUTO_TEST_SUITE(one_damaged_cell)

BOOST_AUTO_TEST_CASE(is_named_in_any_table) {
    const std::pair<std::string_view, std::string_view> kinds[] = {
        {"add", "nim"}, {"mul", "nim"},     {"pow", "nim"}, {"pow2", "nim"}, {"tersum", "ter"},    {"mul", "ter"},
        {"x/y", "nim"}, {"1/(x+y)", "nim"}, {"1/x", "nim"}, {"x*x", "on5"},  {"sqrt(x)", "GF(81)"}};
    constexpr TableFormat formats[] = {TableFormat::text,     TableFormat::csv,   TableFormat::json,
                                       TableFormat::markdown, TableFormat::latex, TableFormat::bfile,
                                       TableFormat::tabular};
    constexpr std::string_view debris[] = {"oops", "#SPILL!", "#NV", "Err:502", "1O", "?", "###", "-7", "2.5"};
    auto generator = seeded_generator();
    for (int round = 0; round < 1500; ++round) {
        const auto& [kind, field] = kinds[generator() % std::size(kinds)];
        const Table table{kind, parse_field(field)};
        const auto range = [&](unsigned least) {
            const auto first = generator() % 2 == 0 ? 0 : generator() % 20;
            return TableRange{first, first + least - 1 + generator() % (generator() % 8 == 0 ? 24 : 6)};
        };
        const TableWindow window{range(table.has_columns() ? 3 : 8), range(3)};
        const TableStyle style{formats[generator() % std::size(formats)], generator() % 2 == 0,
                               generator() % 4 == 0 ? Notation::hexadecimal : Notation::decimal};
        const bool has_gaps = kind == "x/y" || kind == "1/(x+y)" || kind == "sqrt(x)";
        if (has_gaps && style.format == TableFormat::bfile) continue;
        const SavedTable saved = saved_table(table, window, style);
        if (saved.entries.size() < 4) continue;
        TableCheckOptions options{.first_row = window.rows.first, .first_column = window.columns.first};

        const std::size_t place = generator() % saved.entries.size();
        const SavedTable::Entry& entry = saved.entries[place];
        const Integer changed = entry.value + 1 + generator() % 20;
        const auto harm = generator() % 3;
        const std::string cell = harm == 0   ? format_label(changed)
                                 : harm == 1 ? std::string(entry.length, ' ')
                                             : std::string{debris[generator() % std::size(debris)]};
        // Without headers a first cell that is no number may be a corner, and a blank last line leaves no trace.
        const bool bare = !style.labels && style.format != TableFormat::json && style.format != TableFormat::bfile;
        if (bare && harm != 0 && entry.x == window.rows.first && entry.y == window.columns.first)
            options.labels = false;
        const std::string text = std::string{saved.text}.replace(entry.offset, entry.length, cell);
        if (bare && text.find_first_not_of(" \n", text.rfind('\n', entry.offset) + 1) == std::string::npos) continue;

        const std::string line = std::to_string(1 + std::ranges::count(text.substr(0, entry.offset), '\n'));
        const std::string mistake = line + ':' + format_label(entry.x) + ',' + format_label(entry.y) + '=' +
                                    (harm == 0 ? cell : "-") + '/' + format_label(entry.value) + ' ';
        BOOST_TEST_CONTEXT(kind << " from " << window.rows.first << ", " << window.columns.first << '\n' << text) {
            BOOST_TEST(verdict_on(table, saved.text, options) == "");
            const std::string verdict = verdict_on(table, text, options);
            // Among spaces, a cell that is lost or out of line may only show as a row of the wrong length, and one
            // that starts with # may pass for a comment, which leaves the rest of its row empty.
            const bool spaced = style.format == TableFormat::text || style.format == TableFormat::bfile;
            const bool may_misalign = spaced && (harm == 1 || (has_gaps && cell.size() != entry.length));
            if (spaced && cell.starts_with('#') && verdict.starts_with(mistake)) continue;
            BOOST_TEST(verdict == (harm == 2 || (may_misalign && verdict != mistake) ? "line " + line : mistake));
        }
    }
}

BOOST_AUTO_TEST_CASE(is_named_in_a_wrapped_table) {
    auto generator = seeded_generator();
    for (int round = 0; round < 200; ++round) {
        const Table table{round % 2 == 0 ? "mul" : "pow2"};
        const TableWindow window{{0, 5 + generator() % 12}, {0, 11 + generator() % 12}};
        SavedTable saved = saved_table(table, window, {.labels = round % 4 < 2});
        const SavedTable::Entry& entry = saved.entries[generator() % saved.entries.size()];
        char& digit = saved.text[entry.offset + entry.length - 1];
        digit ^= 1;
        const std::string text = wrapped(saved.text, 30 + generator() % 40);
        BOOST_TEST_CONTEXT(text) {
            BOOST_TEST(verdict_on(table, text, {}) ==
                       std::to_string(1 + std::ranges::count(text.substr(0, entry.offset), '\n')) + ':' +
                           format_label(entry.x) + ',' + format_label(entry.y) + '=' + format_label(entry.value ^ 1) +
                           '/' + format_label(entry.value) + ' ');
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
