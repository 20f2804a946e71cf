#include <nimbers/tables/write.hpp>

#include "core/text.hpp"
#include "tables/write/cell_writer.hpp"
#include "tables/write/escape.hpp"
#include "tables/write/grid.hpp"

#include <array>
#include <numeric>
#include <ostream>

namespace nimbers {
namespace detail {
namespace {

/// How a format spells the top left corner.
struct CornerSigns {
    std::string_view sum;
    std::string_view product;
    std::string_view power;
    std::string_view expression;
    std::string_view sequence = "x";

    std::string_view of(const TableDefinition& table) const {
        if (table.kind() == "expression") return table.has_columns() ? expression : sequence;
        if (table.kind() == "pow") return power;
        return table.kind() == "add" || table.kind() == "tersum" ? sum : product;
    }
};

void warn_of(const TableStyle& style, std::string_view message) {
    if (style.on_warning) style.on_warning(message);
}

void write_text(Grid grid) {
    grid.set_headings([](std::string_view heading) { return std::string{heading}; });
    grid.marks = {"", " | ", " ", "\n"};
    const std::string_view corner = CornerSigns{"+", "*", "^", "x\\y"}.of(grid.sweep.table());
    grid.align(corner.size());
    if (grid.labels) {
        grid.write_top(corner);
        grid.write_repeatedly("-", grid.header_width + 1);
        grid.sink("+");
        grid.write_repeatedly("-", grid.total_entry_width() + grid.sweep.width());
        grid.sink("\n");
    }
    grid.write_rows();
}

void write_csv(Grid grid) {
    grid.set_headings(csv_heading);
    grid.marks = {"", ",", ",", "\n"};
    // Many readers drop a blank line, and a spreadsheet takes a corner of + for the start of a formula.
    if (grid.sweep.width() == 1 && !grid.labels) grid.marks.undefined = "\"\"";
    if (grid.labels) grid.write_top(grid.sweep.table().has_columns() ? "x\\y" : "x");
    grid.write_rows();
}

void write_markdown(Grid grid) {
    grid.set_headings(markdown_heading);
    grid.marks = {"| ", " | ", " | ", " |\n"};
    if (grid.labels) {
        grid.write_top(CornerSigns{"⊕", "⊗", "x^y", "x\\y"}.of(grid.sweep.table()));
    } else {
        grid.write_repeatedly("|  ", grid.sweep.width());
        grid.sink("|\n");
    }
    grid.write_repeatedly("|--:", grid.sweep.width() + (grid.labels ? 1 : 0));
    grid.sink("|\n");
    grid.write_rows();
}

/// In tenths of a point, rounded up: the width in TeX's ordinary type of a character of a label, with any kern after
/// it.
std::uint64_t latex_character_width(char c) {
    constexpr std::string_view letters = "bcdefx";
    constexpr std::array<std::uint64_t, 6> widths{59, 45, 56, 45, 31, 53};
    const std::size_t letter = letters.find(c);
    return letter == std::string_view::npos ? 50 : widths[letter];
}

/// The points that the widest cells of all the columns take together. Takes a pass.
std::uint64_t measure_latex_cells(const Grid& grid) {
    std::vector<std::uint64_t> widest(grid.sweep.width() + 1);
    std::size_t column = 0;
    std::uint64_t width = 0;
    const TextSink measure = [&](std::string_view text) {
        for (const char c : text) {
            width = c == ',' || c == '\n' ? 0 : width + latex_character_width(c);
            column = c == '\n' ? 0 : c == ',' ? column + 1 : column;
            widest[column] = std::max(widest[column], width);
        }
    };
    const Grid cells{grid.sweep, measure, {"", ",", ",", "\n"}, grid.notation, grid.labels, grid.headings};
    if (cells.labels) cells.write_top("xxx");
    cells.write_rows();
    return std::accumulate(widest.begin(), widest.end(), std::uint64_t{9}) / 10;
}

struct LatexPages {
    std::uint64_t rows; ///< On each.
    bool is_too_wide;   ///< Whether ordinary type needs more than the widest page that PDF has.
};

/// TeX holds a page in a few million words of memory. A column takes 12 points, and a character about 5 and under 6.
/// In small type, at 6 and under 4 points, the widest table that is allowed fits a page.
LatexPages plan_latex_pages(Grid grid) {
    constexpr std::uint64_t most_entries = std::uint64_t{1} << 20;
    constexpr std::uint64_t most_points = 16000;
    constexpr std::uint64_t page_points = 14400 - 29; // Less the margins.
    constexpr std::uint64_t page_rows = 1024;
    constexpr std::uint64_t page_words = std::uint64_t{1} << 21;
    const Sweep& sweep = grid.sweep;
    const std::string way_out = "\nmake it a window at a time, or choose another format";
    if (sweep.size() > most_entries) throw LimitExceeded{"a LaTeX table is limited to 2^20 entries" + way_out};
    // No byte of a heading is wider than an x.
    grid.set_headings([](std::string_view heading) { return std::string(heading.size(), 'x'); });
    grid.align(1);
    const std::uint64_t cells = sweep.width() + (grid.labels ? 1 : 0);
    const std::uint64_t digits = grid.header_width + grid.total_entry_width();
    if (12 * cells + 5 * digits > most_points) {
        throw LimitExceeded{"a LaTeX table is limited to a width of 16000 points, and this one needs " +
                            std::to_string(12 * cells + 5 * digits) + way_out};
    }
    const bool surely_fits = 12 * cells + 6 * (digits + 2) <= page_points; // The corner may take two more.
    return {std::min(page_rows, page_words / (100 * cells + 2 * digits)),
            !surely_fits && 12 * cells + measure_latex_cells(grid) > page_points};
}

/// Sets the marks, and gives the text from \begin{tabular} to the first row of entries.
std::string start_tabular(Grid& grid) {
    grid.marks = {"", " & ", " & ", " \\\\\n"};
    std::string top = "\\begin{tabular}{" + std::string{grid.labels ? "r|" : ""};
    top.append(grid.sweep.width(), 'r') += "}\n";
    if (!grid.labels) return top;
    const TextSink append = [&](std::string_view text) { top += text; };
    const CornerSigns signs{"$\\oplus$", "$\\otimes$", "$x^y$", "$x\\backslash{}y$", "$x$"};
    Grid heading{grid.sweep, append, grid.marks, grid.notation, true};
    heading.set_headings(latex_heading);
    heading.write_top(signs.of(grid.sweep.table()));
    return top + "\\hline\n";
}

void write_tabular(Grid grid, const TableStyle& style) {
    const LatexPages pages = plan_latex_pages(grid);
    const std::string top = start_tabular(grid);
    if (pages.is_too_wide || pages.rows < grid.sweep.height()) {
        warn_of(style, "this tabular may be too large for TeX to set on one page\nthe format latex fits it to pages");
    }
    grid.sink(top);
    grid.write_rows();
    grid.sink("\\end{tabular}\n");
}

void write_latex(Grid grid) {
    const LatexPages pages = plan_latex_pages(grid);
    grid.rows_to_a_page = pages.rows;
    const std::string top = "\\nimbertablestart\n" + start_tabular(grid);
    const std::string bottom = "\\end{tabular}%\n\\nimbertableend\n";
    const std::string page_break = bottom + "\\par\n" + top;
    grid.page_break = page_break;
    // \begin{document} makes \@nodocument mean \relax.
    grid.sink(R"(% Compile this file by itself for pages that fit the table, or \input it in a document.
\expandafter\ifx\csname @nodocument\endcsname\relax
\def\nimbertablestart{}\def\nimbertableend{}\def\nimbertablefinish{}
\else
\documentclass{article}\begin{document}\hoffset=-0.8in\voffset=-0.8in
\def\nimbertablestart{\setbox0=\hbox\bgroup}\def\nimbertablefinish{\end{document}}
\def\nimbertableend{\egroup\ifdefined\pdfpagewidth
\pdfpagewidth=\dimexpr\wd0+0.4in\relax\pdfpageheight=\dimexpr\ht0+\dp0+0.4in\relax\fi\shipout\box0 }
)");
    if (pages.is_too_wide) grid.sink("\\tiny\\tabcolsep=3pt\n");
    grid.sink("\\fi\n" + top);
    grid.write_rows();
    grid.sink(bottom + "\\nimbertablefinish\n");
}

void write_json(Grid grid) {
    const TableDefinition& table = grid.sweep.table();
    const auto* field = std::get_if<Field>(&table.arithmetic());
    grid.labels = false;
    grid.notation = Notation::decimal;
    grid.marks = {"    [", "", ", ", "]", ",\n", "\"", "null"};
    const bool several = grid.sweep.has_several_tables();
    std::string expression = several ? "" : table.expression();
    std::string headings;
    for (std::size_t i = 0; several && i < grid.sweep.width(); ++i) {
        const std::string heading = as_heading(grid.sweep.tables()[i]->expression());
        expression.append(i == 0 ? "" : "; ").append(heading);
        headings.append(i == 0 ? "" : ", ").append(json_string(heading));
    }
    grid.sink("{\n  \"version\": " + std::to_string(table_json_version) + ",\n  \"kind\": " +
              json_string(several ? "columns" : table.kind()) + ",\n  \"expression\": " + json_string(expression) +
              ",\n  \"field\": " + (field != nullptr ? json_string(field->name()) : "null") +
              ",\n  \"base\": " + json_string(std::to_string(table.base())) + ",\n  \"rows\": [");
    grid.write_headers(grid.sweep.window().rows, ",\n    ");
    if (table.has_columns() || several) {
        grid.sink("],\n  \"columns\": [");
        several ? grid.sink(headings) : grid.write_headers(grid.sweep.window().columns, ",\n    ");
        grid.sink("],\n");
    } else {
        grid.sink("],\n  \"columns\": null,\n");
        grid.marks.row_start = "    ";
        grid.marks.row_end = "";
    }
    grid.sink("  \"values\": [\n");
    grid.write_rows();
    grid.sink("\n  ]\n}\n");
}

/// The first line that is longer than the OEIS takes, with all that follows it; otherwise nothing.
std::string_view from_long_line(std::string_view lines) {
    constexpr std::size_t longest = 1000;
    while (!lines.empty()) {
        const std::size_t end = lines.rfind('\n', longest);
        if (end == std::string_view::npos) break;
        lines.remove_prefix(end + 1);
    }
    return lines;
}

void write_bfile(const Sweep& sweep, const TextSink& sink, const TableStyle& style) {
    const TableDefinition& table = sweep.table();
    if (sweep.has_several_tables()) {
        throw DomainError{"a b-file holds one sequence\nwrite one for each expression, or choose another format"};
    }
    if (style.offset.sign() < 0) throw DomainError{"the offset of a b-file cannot be negative"};
    if (style.notation == Notation::hexadecimal) {
        warn_of(style, "the OEIS takes only decimal b-files, and this one is hexadecimal");
    }
    const auto format = [&](const Sweep::Block& block, CellWriter& out) {
        Numbers positions;
        if (table.has_columns()) positions.append_run(style.offset, block.first, 1, block.xs.size());
        for (std::size_t i = 0; i < block.xs.size(); ++i) {
            if (i < block.entries.size() && block.entries.is_missing(i)) continue;
            out.put_index(table.has_columns() ? positions : block.xs, i);
            out.put_entries(block, i, 1, 0, " ");
            out.put("\n");
        }
    };
    bool has_long_line = false;
    bool started = table.has_columns();
    write_blocks(sweep, {style.notation}, format, [&](const Sweep::Block& block) {
        for (std::size_t i = 0; i < block.entries.size(); ++i) {
            if (!block.entries.is_missing(i)) {
                started = true;
            } else if (started) {
                throw DomainError{"a b-file cannot have a gap, and the entry at " +
                                  table.describe_place(*block.xs[i], *block.ys[i]) +
                                  " is undefined\nchoose a window without it, or another format"};
            }
        }
        if (const std::string_view line = has_long_line ? "" : from_long_line(block.text); !line.empty()) {
            has_long_line = true;
            warn_of(style, "the OEIS takes no line of over 1000 characters in a b-file, and the line of index " +
                               abbreviate(parse_label(line.substr(0, line.find(' ')))) + " has " +
                               std::to_string(line.find('\n')) + "\nend the window before it");
        }
        sink(block.text);
    });
    if (!started) throw DomainError{"the b-file would be empty: every entry is undefined"};
}

void write_sweep(const TextSink& sink, const Sweep& sweep, const TableStyle& style) {
    const Grid grid{sweep, sink, {}, style.notation, style.labels};
    switch (style.format) {
    case TableFormat::text: return write_text(grid);
    case TableFormat::csv: return write_csv(grid);
    case TableFormat::json: return write_json(grid);
    case TableFormat::markdown: return write_markdown(grid);
    case TableFormat::latex: return write_latex(grid);
    case TableFormat::tabular: return write_tabular(grid, style);
    case TableFormat::bfile: return write_bfile(sweep, sink, style);
    }
}

TextSink stream_sink(std::ostream& stream) {
    return [&stream](std::string_view text) {
        if (!stream.write(text.data(), static_cast<std::streamsize>(text.size()))) {
            throw Error{"the table cannot be written: the stream has failed"};
        }
    };
}

} // namespace

void write_table_to(const TextSink& sink, const Table& table, const TableWindow& window, const TableStyle& style,
                    const Job& job) {
    const bool by_antidiagonals = style.format == TableFormat::bfile && table.has_columns();
    const Sweep::Order order = by_antidiagonals ? Sweep::Order::antidiagonals : Sweep::Order::rows;
    write_sweep(sink, Sweep{definition_of(table), window, order, job}, style);
}

void write_columns_to(const TextSink& sink, const std::vector<Table>& columns, const TableRange& rows,
                      const TableStyle& style, const Job& job) {
    if (columns.size() == 1 && !columns.front().has_columns()) {
        return write_table_to(sink, columns.front(), {rows}, style, job);
    }
    std::vector<const TableDefinition*> definitions;
    definitions.reserve(columns.size());
    for (const Table& column : columns) definitions.push_back(&definition_of(column));
    write_sweep(sink, Sweep{std::move(definitions), rows, job}, style);
}

} // namespace detail

void write_table(std::ostream& stream, const Table& table, const TableWindow& window, const TableStyle& style,
                 const Job& job) {
    detail::write_table_to(detail::stream_sink(stream), table, window, style, job);
}

void write_columns(std::ostream& stream, const std::vector<Table>& columns, const TableRange& rows,
                   const TableStyle& style, const Job& job) {
    detail::write_columns_to(detail::stream_sink(stream), columns, rows, style, job);
}

} // namespace nimbers
