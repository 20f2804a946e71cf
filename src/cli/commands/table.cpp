#include "cli/options/field_options.hpp"
#include "cli/options/table_options.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/output_file.hpp"
#include "cli/terminal/png_file.hpp"
#include "core/text.hpp"
#include "tables/compute/sweep.hpp"
#include "tables/output.hpp"

#include <algorithm>
#include <array>

namespace nimbers::cli {
namespace {

struct NamedFormat {
    std::string_view name;
    std::string_view extension;
    std::optional<TableFormat> format; ///< Nothing for a picture.
};

constexpr std::array<NamedFormat, 8> table_formats{{
    {"text", "txt", TableFormat::text},
    {"csv", "csv", TableFormat::csv},
    {"json", "json", TableFormat::json},
    {"markdown", "md", TableFormat::markdown},
    {"latex", "tex", TableFormat::latex},
    {"tabular", "tabular", TableFormat::tabular},
    {"bfile", "b", TableFormat::bfile},
    {"png", "png", std::nullopt},
}};

/// Text under one of these names would mislead whatever opens it.
constexpr std::array<std::string_view, 13> foreign_extensions{"bmp", "gif", "gz",  "html", "jpeg", "jpg", "ods",
                                                              "pdf", "svg", "tsv", "xls",  "xlsx", "zip"};

const NamedFormat& chosen_table_format(const Arguments& arguments) {
    const std::string path = arguments.value("--output").value_or("");
    const std::size_t dot = path.rfind('.');
    const std::string extension = dot == std::string::npos ? "" : path.substr(dot + 1);
    const std::string name = detail::to_lower(arguments.value("--format").value_or(extension));
    for (const NamedFormat& format : table_formats) {
        if (name == format.name || name == format.extension) return format;
    }
    if (arguments.has("--format") || std::ranges::count(foreign_extensions, name) != 0) {
        throw Error{"unknown format " + detail::quote(name) +
                    "\nthe formats are text, csv, json, markdown, latex, tabular, bfile and png"};
    }
    return table_formats.front();
}

/// Whether the file is named as the OEIS names a b-file: b, six digits and .txt.
bool has_bfile_name(const std::string& path) {
    const std::string name = detail::to_lower(path.substr(path.rfind('/') + 1));
    return name.size() == 11 && name.starts_with('b') && name.ends_with(".txt") &&
           std::ranges::all_of(name.substr(1, 6), detail::is_digit);
}

/// One table, or several in x alone.
std::vector<Table> chosen_tables(const Arguments& arguments) {
    const std::string usage = "table takes one KIND (add, mul, pow, pow2, tersum or an expression), or several "
                              "expressions in x alone\n"
                              "put an expression in quotes, and give the size with --to, as in: "
                              "nimber table 'x * x + y' --to 8";
    const std::size_t count = arguments.operands.size();
    if (count == 0) throw Error{usage};
    if (count == 1) return {chosen_table(arguments)};
    std::vector<Table> tables;
    tables.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        try {
            tables.push_back(chosen_table(arguments, i));
        } catch (const Error& error) {
            throw Error{error.what() + ('\n' + usage)};
        }
        if (tables.back().has_columns()) throw Error{usage};
    }
    return tables;
}

TableWindow chosen_window(const Arguments& arguments, const Table& table) {
    TableWindow window = table.default_window();
    const auto rows = chosen_range(arguments, "--rows");
    const auto columns = chosen_range(arguments, "--cols");
    if (const auto last = chosen_index(arguments, "--to")) {
        arguments.exclude("--to", "--rows");
        arguments.exclude("--to", "--cols");
        window.rows.last = window.columns.last = *last;
    }
    return {rows.value_or(window.rows), columns.value_or(window.columns)};
}

/// Settles the pixels an entry before any entry is computed.
std::size_t picture_scale(const Table& table, const TableWindow& window, const std::optional<Integer>& wanted) {
    constexpr int default_side = 768;
    constexpr int longest_side = 1 << 16;
    constexpr int most_pixels = 1 << 28;
    const auto length = [](const TableRange& range) { return std::max(Integer{1}, range.last - range.first + 1); };
    const Integer rows = length(window.rows);
    const Integer columns = table.has_columns() ? length(window.columns) : Integer{1};
    const Integer side = std::max(rows, columns);
    detail::check_picture_entries(rows * columns);
    if (side > longest_side) {
        throw LimitExceeded{"a picture is limited to 65536 entries on a side\ndraw a smaller window"};
    }
    const Integer scale = wanted.value_or(std::max(Integer{1}, default_side / side));
    if (side * scale > longest_side || rows * columns * scale * scale > most_pixels) {
        throw LimitExceeded{"a picture is limited to 2^28 pixels, and to 65536 on a side\n"
                            "choose a smaller window or --scale"};
    }
    return detail::low_word(scale);
}

void draw_picture(const Arguments& arguments, const Table& table, const TableWindow& window, OutputFile& file) {
    PictureStyle style{.digit = arguments.number("--bit")};
    std::optional<Integer> pixels;
    for (const std::string& scale : arguments.values("--scale")) {
        if (scale == "log" || scale == "linear") {
            style.logarithmic = scale == "log";
        } else if (const auto number = detail::parse_decimal_word(scale); number && *number != 0) {
            pixels = *number;
        } else {
            throw Error{"--scale takes a positive number of pixels, log or linear, not " + detail::quote(scale)};
        }
    }
    const std::size_t scale = picture_scale(table, window, pixels);
    if (file.is_terminal()) throw Error{"a picture cannot be written to a terminal\nname a file: -o table.png"};
    const Job job = terminal_job();
    write_png(file, draw_table(table, window, style, job), scale, job);
}

Status run_table(const Arguments& arguments) {
    const std::vector<Table> tables = chosen_tables(arguments);
    const Table& table = tables.front();
    const TableWindow window = chosen_window(arguments, table);
    const NamedFormat& format = chosen_table_format(arguments);
    for (const auto& [option, owner] : {std::pair{"--offset", "bfile"}, {"--scale", "png"}, {"--bit", "png"}}) {
        if (arguments.has(option) && format.name != owner)
            throw Error{std::string{option} + " needs --format " + owner};
    }
    if (!format.format && tables.size() > 1) throw Error{"a picture shows one expression\ndraw one for each"};

    const std::string path = arguments.value("--output").value_or("-");
    OutputFile file{path};
    if (format.format) {
        const TableStyle style{*format.format, !arguments.has("--no-labels"), chosen_notation(arguments),
                               chosen_index(arguments, "--offset").value_or(0), note};
        const detail::TextSink sink = [&](std::string_view text) { file.write(text); };
        table.has_columns() ? detail::write_table_to(sink, table, window, style, terminal_job())
                            : detail::write_columns_to(sink, tables, window.rows, style, terminal_job());
    } else {
        draw_picture(arguments, table, window, file);
    }
    file.finish();
    if (has_bfile_name(path) && !arguments.has("--format")) {
        note(path + " is named like a b-file of the OEIS, but holds a table as text\n"
                    "--format bfile is probably wanted");
    }
    return Status::done;
}

Command table_command() {
    Option format{"--format", "T", "text, csv, json, markdown, latex, tabular, bfile or png; by default as -o ends"};
    for (const NamedFormat& named : table_formats) format.choices.emplace_back(named.name);
    return {
        "table",
        "KIND...",
        "Write or draw a table of sums, products, powers or any expression",
        "KIND is add, mul, pow, pow2, tersum, or an expression in x, or in x (the row) and y (the column).\n"
        "In pow the column is an exponent. pow2 is [2^x] * [2^y]: its ranges are exponents, and its headers\n"
        "are the powers. Several expressions in x make one column each. An undefined entry is empty.\n\n"
        "Ranges include both ends. By default they run from 0 to 15, to 8 for pow2 and to 26 for tersum, or\n"
        "as far as a smaller field goes.",
        {
            field_option(),
            base_option(),
            {"--to", "N", "End the rows and the columns at N"},
            {"--rows", "A..B", "The range of x"},
            {"--cols", "A..B", "The range of y"},
            format,
            {"--no-labels", "", "Leave out the headers of rows and columns"},
            hex_option(),
            {"--output", "FILE", "Write to FILE, which is replaced only when the table is complete", "-o"},
            {"--offset", "N", "bfile: the first index; 0 by default"},
            {"--scale", "S", "png: pixels an entry, or log or linear for the colours", "", true, {"log", "linear"}},
            {"--bit", "K", "png: show only bit or digit K of each entry, from 0 at the lowest"},
        },
        {
            "nimber table pow2",
            "nimber table mul --to 255 -o mul.csv",
            "nimber table 'x*x + y' --field 'GF(9)' --format markdown",
            "nimber table 'log(x,18)' 'order(x)' --field 'GF(256)' --format tabular",
            "nimber table 1/x --to 1000 --format bfile",
            "nimber table mul --to 255 --bit 0 -o bit0.png",
        },
        run_table,
        table_kinds(),
    };
}

const Registration table_registration{table_command};

} // namespace
} // namespace nimbers::cli
