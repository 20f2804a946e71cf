#include <nimbers/tables/check.hpp>

#include "core/text.hpp"
#include "tables/read/comparison.hpp"
#include "tables/read/faults.hpp"
#include "tables/read/json_reader.hpp"
#include "tables/read/layout.hpp"

namespace nimbers {
namespace detail {
namespace {

/// Refuses a table whose sample is already past the limit, before any of it is computed.
void weigh_sample(const RowSource& source, const ReadingContext& context, const Layout& layout) {
    TableBitCount bits;
    LayoutReader reader{context, layout,
                        [&](const FoundEntry& entry) { bits.add(context.table.header_bits(entry.x, entry.y)); }};
    try {
        for (const TextRow& row : source.sample()) reader.read(row);
    } catch (const ParseError&) {
        // The reading proper names the first fault.
    } catch (const DomainError&) {
    }
}

TableCheck check_text_table(RowSource& source, std::string_view encoding, const ReadingContext& context,
                            Comparison& comparison) {
    const Layout layout = choose_layout(context, source);
    comparison.set_layout(describe_layout(context, layout) +
                          (encoding == "UTF-8" ? "" : ", in " + std::string{encoding}));
    weigh_sample(source, context, layout);

    Integer number;
    LayoutReader reader{context, layout, [&](const FoundEntry& entry) {
                            const bool filled = read_cell(entry.cell, source.dialect(), number);
                            comparison.add(entry.x, entry.y, filled ? &number : nullptr, entry.line);
                        }};
    for (const TextRow& row : source.sample()) reader.read(row);
    while (const auto row = source.next()) reader.read(*row);
    reader.finish();

    TableCheck result = comparison.finish();
    result.lines_of_text = source.lines_of_text();
    result.index_breaks = reader.index_breaks();
    result.first_index_break = reader.first_index_break();
    return result;
}

} // namespace
} // namespace detail

TableCheck check_table(std::istream& stream, const Table& table, const TableCheckOptions& options, const Job& job) {
    const detail::TableDefinition& definition = definition_of(table);
    definition.check_index(detail::Axis::row, options.first_row);
    definition.check_index(detail::Axis::column, options.first_column);

    detail::LineReader lines{stream};
    auto line = lines.next();
    std::size_t blanks = 0;
    for (; line && !detail::starts_json(*line); line = lines.next()) {
        detail::LineParts parts{*line};
        const auto part = parts.next();
        if (!part || detail::is_hashes(detail::trim(*part))) continue;
        if (!detail::trim(*part).empty() || parts.next()) break;
        ++blanks;
    }
    if (!line) detail::reject_table("there are no entries to compare: the file is empty, or all comments");

    detail::Comparison comparison{definition, options, job};
    if (detail::starts_json(*line)) {
        detail::read_json_table(lines, *line, definition, options, comparison);
        return comparison.finish();
    }
    detail::RowSource source{lines, *line, blanks, options.hexadecimal};
    return detail::check_text_table(source, lines.encoding(), {definition, options, source.dialect()}, comparison);
}

} // namespace nimbers
