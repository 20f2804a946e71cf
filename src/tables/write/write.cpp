#include <nimbers/tables/write.hpp>

#include "core/text.hpp"
#include "tables/write/grid.hpp"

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

void write_text(Grid grid) {
    grid.marks = {"", " | ", " ", "\n"};
    const std::string_view corner = CornerSigns{"+", "*", "^", "x\\y"}.of(grid.sweep.table());
    grid.align(corner.size());
    if (grid.labels) {
        grid.write_top(corner);
        grid.write_repeatedly("-", grid.header_width + 1);
        grid.sink("+");
        grid.write_repeatedly(std::string(grid.entry_width + 1, '-'), grid.sweep.width());
        grid.sink("\n");
    }
    grid.write_rows();
}

void write_csv(Grid grid) {
    grid.marks = {"", ",", ",", "\n"};
    // Many readers drop a blank line, and a spreadsheet takes a corner of + for the start of a formula.
    if (grid.sweep.width() == 1 && !grid.labels) grid.marks.undefined = "\"\"";
    if (grid.labels) grid.write_top(grid.sweep.table().has_columns() ? "x\\y" : "x");
    grid.write_rows();
}

void write_markdown(Grid grid) {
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

/// TeX holds a page in a few million words of memory, and measures nothing beyond 16,383 points.
std::uint64_t latex_rows_to_a_page(Grid grid) {
    constexpr std::uint64_t most_entries = std::uint64_t{1} << 20;
    constexpr std::uint64_t most_points = 16000;
    constexpr std::uint64_t page_rows = 1024;
    constexpr std::uint64_t page_words = std::uint64_t{1} << 21;
    const Sweep& sweep = grid.sweep;
    const std::string way_out = "\nmake it a window at a time, or choose another format";
    if (sweep.size() > most_entries) throw LimitExceeded{"a LaTeX table is limited to 2^20 entries" + way_out};
    grid.align(1);
    const std::uint64_t cells = sweep.width() + (grid.labels ? 1 : 0);
    const std::uint64_t digits = grid.header_width + sweep.width() * grid.entry_width;
    if (12 * cells + 5 * digits > most_points) {
        throw LimitExceeded{"a LaTeX table is limited to a width of 16000 points, and this one needs " +
                            std::to_string(12 * cells + 5 * digits) + way_out};
    }
    return std::min(page_rows, page_words / (100 * cells + 2 * digits));
}

/// From \begin{tabular} to the first row of entries.
std::string latex_top(const Grid& grid) {
    std::string top = "\\begin{tabular}{" + std::string{grid.labels ? "r|" : ""};
    top.append(grid.sweep.width(), 'r') += "}\n";
    if (!grid.labels) return top;
    const TextSink append = [&](std::string_view text) { top += text; };
    const CornerSigns signs{"$\\oplus$", "$\\otimes$", "$x^y$", "$x\\backslash{}y$", "$x$"};
    Grid{grid.sweep, append, grid.marks, grid.notation, true}.write_top(signs.of(grid.sweep.table()));
    return top + "\\hline\n";
}

void write_latex(Grid grid) {
    grid.rows_to_a_page = latex_rows_to_a_page(grid);
    grid.marks = {"", " & ", " & ", " \\\\\n"};
    const std::string top = "\\nimbertablestart\n" + latex_top(grid);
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
\fi
)");
    grid.sink(top);
    grid.write_rows();
    grid.sink(bottom + "\\nimbertablefinish\n");
}

std::string json_string(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string out = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < ' ' || c == '"' || c == '\\') {
            out += {'\\', 'u', '0', '0', hex[byte >> 4], hex[byte & 15]};
        } else {
            out += c;
        }
    }
    return out + '"';
}

void write_json(Grid grid) {
    const TableDefinition& table = grid.sweep.table();
    const auto* field = std::get_if<Field>(&table.arithmetic());
    grid.labels = false;
    grid.notation = Notation::decimal;
    grid.marks = {"    [", "", ", ", "]", ",\n", "\"", "null"};
    grid.sink("{\n  \"version\": " + std::to_string(table_json_version) + ",\n  \"kind\": " +
              json_string(table.kind()) + ",\n  \"expression\": " + json_string(table.expression()) +
              ",\n  \"field\": " + (field != nullptr ? json_string(field->name()) : "null") +
              ",\n  \"base\": " + json_string(std::to_string(table.base())) + ",\n  \"rows\": [");
    grid.write_headers(grid.sweep.window().rows, ",\n    ");
    if (table.has_columns()) {
        grid.sink("],\n  \"columns\": [");
        grid.write_headers(grid.sweep.window().columns, ",\n    ");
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

void write_bfile(const Sweep& sweep, const TextSink& sink, const TableStyle& style) {
    const TableDefinition& table = sweep.table();
    if (style.offset.sign() < 0) throw DomainError{"the offset of a b-file cannot be negative"};
    const auto format = [&](Sweep::Block& block) {
        Numbers positions;
        if (table.has_columns()) positions.append_run(style.offset, block.first, 1, block.entries.size());
        const auto append = [&](const Numbers& numbers, std::size_t i, Notation notation, char end) {
            numbers.is_word(i) ? append_label(block.text, numbers.words()[i], notation)
                               : append_label(block.text, numbers.long_number(i), notation);
            block.text += end;
        };
        for (std::size_t i = 0; i < block.entries.size(); ++i) {
            if (block.entries.is_missing(i)) continue;
            append(table.has_columns() ? positions : block.xs, i, Notation::decimal, ' ');
            append(block.entries, i, style.notation, '\n');
        }
    };
    bool started = table.has_columns();
    sweep.run("table", format, [&](const Sweep::Block& block) {
        for (std::size_t i = 0; i < block.entries.size(); ++i) {
            if (!block.entries.is_missing(i)) {
                started = true;
            } else if (started) {
                throw DomainError{"a b-file cannot have a gap, and the entry at " +
                                  table.describe_place(*block.xs[i], *block.ys[i]) +
                                  " is undefined\nchoose a window without it, or another format"};
            }
        }
        sink(block.text);
    });
    if (!started) throw DomainError{"the b-file would be empty: every entry is undefined"};
}

} // namespace

void write_table_to(const TextSink& sink, const Table& table, const TableWindow& window, const TableStyle& style,
                    const Job& job) {
    const bool by_antidiagonals = style.format == TableFormat::bfile && table.has_columns();
    const Sweep sweep{definition_of(table), window, by_antidiagonals ? Sweep::Order::antidiagonals : Sweep::Order::rows,
                      job};
    const Grid grid{sweep, sink, {}, style.notation, style.labels};
    switch (style.format) {
    case TableFormat::text: return write_text(grid);
    case TableFormat::csv: return write_csv(grid);
    case TableFormat::json: return write_json(grid);
    case TableFormat::markdown: return write_markdown(grid);
    case TableFormat::latex: return write_latex(grid);
    case TableFormat::bfile: return write_bfile(sweep, sink, style);
    }
}

} // namespace detail

void write_table(std::ostream& stream, const Table& table, const TableWindow& window, const TableStyle& style,
                 const Job& job) {
    const auto sink = [&](std::string_view text) {
        if (!stream.write(text.data(), static_cast<std::streamsize>(text.size()))) {
            throw Error{"the table cannot be written: the stream has failed"};
        }
    };
    detail::write_table_to(sink, table, window, style, job);
}

} // namespace nimbers
