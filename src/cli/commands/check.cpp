#include "cli/options/field_options.hpp"
#include "cli/options/table_options.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/input.hpp"
#include "tables/read/layout.hpp"

namespace nimbers::cli {
namespace {

constexpr const auto& layouts = detail::table_layout_names;
constexpr const char* layouts_in_words = "grid, wrapped, list, long, antidiagonals, triangle or sbox";

std::string describe_wrong_entry(const Table& table, const WrongEntry& entry, Notation notation) {
    const auto value = [&](const std::optional<Integer>& label, const char* otherwise) {
        return label ? format_label(*label, notation) : otherwise;
    };
    return "line " + std::to_string(entry.line) + ", " + definition_of(table).describe_place(entry.x, entry.y) +
           ": found " + value(entry.found, "nothing") + ", should be " + value(entry.expected, "undefined");
}

TableCheckOptions chosen_check_options(const Arguments& arguments) {
    for (const char* labels : {"--labels", "--row-labels", "--col-labels"}) arguments.exclude(labels, "--no-labels");
    TableCheckOptions options{.refuse_doubtful = true};
    if (arguments.has("--labels") || arguments.has("--no-labels")) options.labels = arguments.has("--labels");
    options.row_labels = arguments.has("--row-labels");
    options.column_labels = arguments.has("--col-labels");
    if (const auto name = arguments.value("--layout")) {
        options.layout = static_cast<TableLayout>(std::ranges::find(layouts, *name) - layouts.begin());
        if (std::ranges::count(layouts, *name) == 0) throw Error{std::string{"--layout takes "} + layouts_in_words};
    }
    if (const auto rows = chosen_range(arguments, "--rows")) options.first_row = rows->first;
    if (const auto columns = chosen_range(arguments, "--cols")) {
        options.first_column = columns->first;
        const Integer width = columns->last - columns->first + 1;
        if (width > 1 && width <= limits::table_entries) options.width = detail::low_word(width);
    }
    options.offset = chosen_index(arguments, "--offset");
    options.hexadecimal = arguments.has("--hex");
    return options;
}

Status run_check(const Arguments& arguments) {
    if (arguments.operands.size() != 2) {
        throw Error{std::string{"check takes a KIND and a FILE, as in: nimber check mul table.csv\n"
                                "put an expression in quotes, and give - for standard input"} +
                    (arguments.operands.size() > 2 ? "\na table of several expressions is checked one at a time" : "")};
    }
    const Table table = chosen_table(arguments);
    TableCheckOptions options = chosen_check_options(arguments);
    const Notation notation = chosen_notation(arguments);
    Input input{arguments.operands.back()};
    options.on_layout = [&](std::string_view words) { print_line(("read " + input.name() + " as ").append(words)); };
    options.on_wrong = [&](const WrongEntry& entry) { print_line(describe_wrong_entry(table, entry, notation)); };

    TableCheck result;
    try {
        result = check_table(input.stream(), table, options, terminal_job());
    } catch (const Error& error) {
        throw Error{input.name() + ": " + error.what()};
    }
    if (result.lines_of_text != 0)
        print_line("passed over " + detail::counted(result.lines_of_text, "line") + " of text");
    if (result.index_breaks != 0) {
        print_line("indices are missing or out of order in " + detail::counted(result.index_breaks, "place") +
                   ", first at line " + std::to_string(result.first_index_break));
    }
    print_line("compared " + detail::counted(result.compared, "entry", "entries") + ": " +
               (result.wrong == 0 ? "all match" : std::to_string(result.wrong) + " wrong"));
    if (2 * result.wrong > result.compared && result.wrong > 1) {
        note("most entries differ, so the file may hold another table\n"
             "check KIND and --field, or say how it is laid out with --labels, --no-labels, --rows and --cols");
    }
    return result.wrong == 0 ? Status::done : Status::refuted;
}

Command check_command() {
    return {
        "check",
        "KIND FILE",
        "Recompute a saved table or b-file and list each wrong entry",
        "KIND is as for nimber table, and FILE may be - for standard input. It reads every text format that\n"
        "nimber table writes, tables as people save them, and arrays of C, Python, PARI and Mathematica. The\n"
        "file's structure shows its layout, unless --layout gives it: long is lines of x, y and the value,\n"
        "and in an sbox x is the row's header plus the column's.\n\n"
        "The status is 0 if every entry matches, 1 if any is wrong, and 2 if the file cannot be read as a table.",
        {
            field_option(),
            base_option(),
            {"--layout", "NAME", layouts_in_words, "", false, {layouts.begin(), layouts.end()}},
            {"--labels", "", "The first row and column are headers"},
            {"--row-labels", "", "The first column is headers"},
            {"--col-labels", "", "The first row is headers"},
            {"--no-labels", "", "Every number is an entry"},
            {"--rows", "A", "The row where a table without labels starts; 0 by default"},
            {"--cols", "A", "The column where it starts; A..B also gives the width for --layout wrapped or list"},
            {"--offset", "N", "The index at which the antidiagonals of a b-file start"},
            {"--hex", "", "Read and print hexadecimal; in the file, 0x is then optional"},
        },
        {
            "nimber check mul mul.csv",
            "nimber check 1/x b051917.txt",
            "nimber check add sums.txt --base 10 --rows 1 --cols 1",
        },
        run_check,
        table_kinds(),
    };
}

const Registration check_registration{check_command};

} // namespace
} // namespace nimbers::cli
