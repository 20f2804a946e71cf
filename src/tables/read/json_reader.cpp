#include "tables/output.hpp"
#include "tables/read/layout.hpp"
#include "tables/write/escape.hpp"

#include <map>

namespace nimbers::detail {
namespace {

/// The headers along one axis, as runs of consecutive numbers, so that a window of any length is one run.
struct JsonAxis {
    Axis axis;
    std::string key;
    bool given = false;
    Word size = 0;
    std::map<Word, Integer, std::greater<>> shifts{}; ///< From each position on, the index less the position.

    void read(ArrayTokens& tokens, const TableDefinition& table) {
        given = true;
        for (Integer header; tokens.next_item() == ArrayTokens::Item::cell; ++size) {
            on_line(tokens.line, [&] {
                if (!read_cell(tokens.cell, {}, header)) reject_table("a header in " + key + " is empty");
                header = index_of_header(table, axis, header) - size;
            });
            if (shifts.empty() || shifts.begin()->second != header) shifts.emplace(size, header);
        }
    }

    void find(Word position, const TableDefinition& table, const Integer& first, Integer& index) const {
        if (given && position >= size) reject_table("there are more values than " + key);
        (index = given ? shifts.lower_bound(position)->second : first) += position;
        if (!given) table.check_index(axis, index);
    }

    void check_size(Word found) const {
        if (!given || size == found) return;
        reject_table("the JSON has " + std::to_string(size) + ' ' + key + " but values for " + std::to_string(found));
    }
};

/// Calls take(row, column, cell, line) for each of the values. Returns how many rows and columns they have.
template <class Take>
std::pair<Word, Word> read_json_values(ArrayTokens& tokens, bool has_columns, Take take) {
    for (Word height = 0, width = 0, column = 0;;) {
        const ArrayTokens::Item item = tokens.next_item();
        if (item == ArrayTokens::Item::end) return {height, width};
        if (item == ArrayTokens::Item::row_end) {
            if (height++ == 0) width = column;
            const Word length = std::exchange(column, 0);
            if (length == width) continue;
            reject_line(tokens.line, "this row has " + counted(length, "entry", "entries") + " where the first has " +
                                         std::to_string(width));
        }
        if (has_columns != (tokens.depth() == 2)) {
            reject_line(tokens.line, has_columns ? "a table in x and y needs an array for each row"
                                                 : "a table in x alone needs one array of values");
        }
        has_columns ? take(height, column++, tokens.cell, tokens.line) : take(height++, 0, tokens.cell, tokens.line);
    }
}

} // namespace

void read_json_table(ArrayTokens& tokens, const ReadingContext& context,
                     const std::function<void(const std::string&)>& announce, const EntrySink& sink) {
    const TableDefinition& table = context.table;
    JsonAxis rows{Axis::row, "\"rows\""};
    JsonAxis columns{Axis::column, "\"columns\""};
    std::map<std::string, std::string> seen; // Each key, and how a description quotes its value.
    const auto describe = [&] {
        const auto said = [&](const char* key) { return seen.contains(key) ? seen[key] : ""; };
        announce("JSON" + said("expression") + said("field") +
                 (rows.given ? ", with labels" : " without labels, from " + describe_start(context)));
    };
    Integer x;
    Integer y;
    std::optional<Word> chosen; // Among the columns of several expressions, the table's.
    const auto compare = [&](Word row, Word column, std::string_view cell, std::size_t line) {
        on_line(line, [&] {
            if (column == 0) rows.find(row, table, context.options.first_row, x);
            if (table.has_columns()) columns.find(column, table, context.options.first_column, y);
            if (!chosen || column == *chosen) sink(x, y, cell, line);
        });
    };
    // Entries that come before their headers have to wait for them.
    std::optional<std::vector<std::tuple<Word, Word, std::string, std::size_t>>> held;
    std::pair<Word, Word> size;
    for (bool more = true; more && tokens.peek() != '}'; more = tokens.accept(',')) {
        const std::string key{tokens.scalar()};
        if (!seen.emplace(key, "").second) reject_line(tokens.line, "the JSON has " + quote(key) + " twice");
        tokens.expect(':');
        if (key == "version") {
            if (Integer n; read_cell(tokens.scalar(), {}, n) && n != 0 && n <= table_json_version) continue;
            reject_line(tokens.line, "this release reads tables up to version " + std::to_string(table_json_version) +
                                         ", and the file has another");
        } else if (key == "columns" && !table.has_columns() && tokens.peek() == '[') {
            for (columns.given = true; tokens.next_item() == ArrayTokens::Item::cell; ++columns.size)
                if (is_heading_of(tokens.cell, table.expression())) chosen = columns.size;
            if (!chosen && columns.size != 0)
                reject_line(tokens.line, "no column is headed " + quote(table.expression()));
        } else if ((key == "rows" || key == "columns") && tokens.peek() == '[') {
            (key == "rows" ? rows : columns).read(tokens, table);
        } else if (key == "values") {
            rows.given && (columns.given || !table.has_columns()) ? describe() : void(held.emplace());
            size = read_json_values(tokens, table.has_columns() || chosen, [&](const auto&... entry) {
                held ? void(held->emplace_back(entry...)) : compare(entry...);
            });
        } else if ((key == "expression" || key == "field") && tokens.peek() == '"') {
            seen[key] = (key == "field" ? " in " : " of ") + quote(tokens.scalar());
        } else {
            tokens.skip_value();
        }
    }
    tokens.expect('}');
    tokens.finish();
    if (!seen.contains("values")) reject_table("the JSON has no \"values\"");
    if (held) describe();
    for (std::size_t i = 0; held && i < held->size(); ++i) std::apply(compare, (*held)[i]);
    rows.check_size(size.first);
    columns.check_size(size.second);
}

} // namespace nimbers::detail
