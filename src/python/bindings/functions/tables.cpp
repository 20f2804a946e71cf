// Making, writing, drawing and checking tables.

#include "python/bindings/functions/binder.hpp"

#include <iostream>

namespace nimbers::python {
namespace {

/// The enumerator with this name; the names are in the order of the enumerators.
template <class Enumeration>
Enumeration named(const std::string& name, std::initializer_list<std::string_view> names) {
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return static_cast<Enumeration>(found - names.begin());
    std::string choices;
    for (const std::string_view choice : names) choices += (choices.empty() ? "" : ", ") + std::string{choice};
    throw DomainError{"'" + name + "' is none of " + choices};
}

/// A stream over one Python function: write(bytes), or read(), which gives no bytes at the end.
class PythonStream : private std::streambuf, public std::iostream {
public:
    explicit PythonStream(Callback function) : std::iostream{this}, function_{std::move(function)} {
        exceptions(badbit); // So that what the function raises comes through.
    }

private:
    using Traits = std::char_traits<char>;

    std::streamsize xsputn(const char* text, std::streamsize count) override {
        const Gil gil;
        function_.call(py::bytes{text, static_cast<std::size_t>(count)});
        return count;
    }
    int underflow() override {
        piece_ = function_.call<std::string>();
        setg(piece_.data(), piece_.data(), piece_.data() + piece_.size());
        return piece_.empty() ? Traits::eof() : Traits::to_int_type(piece_.front());
    }

    Callback function_;
    std::string piece_;
};

} // namespace

template <>
TableRange from_python(py::handle object) {
    return {integer_from(object.attr("start")), integer_from(object.attr("stop")) - 1};
}

template <>
py::object to_python(const TableRange& value) {
    return py::module_::import("builtins").attr("range")(to_python(value.first), to_python(value.last + 1));
}

template <>
TableStyle from_python(py::handle object) {
    TableStyle style;
    style.format = named<TableFormat>(text_from(object.attr("format")),
                                      {"text", "csv", "json", "markdown", "latex", "bfile", "tabular"});
    if (from_python<bool>(object.attr("hexadecimal"))) style.notation = Notation::hexadecimal;
    read(object, "labels", style.labels);
    read(object, "offset", style.offset);
    style.on_warning = [warn = Callback{object.attr("on_warning")}](std::string_view message) { warn.call(message); };
    return style;
}

template <>
py::object to_python(const TablePicture& value) {
    const py::bytes pixels{reinterpret_cast<const char*>(value.pixels.data()), 3 * value.pixels.size()};
    return record("TablePicture", {{"width", value.width}, {"height", value.height}, {"pixels", pixels}});
}

template <>
py::object to_python(const WrongEntry& value) {
    return record(
        "WrongEntry",
        {{"line", value.line}, {"x", value.x}, {"y", value.y}, {"found", value.found}, {"expected", value.expected}});
}

template <>
TableCheckOptions from_python(py::handle object) {
    TableCheckOptions options;
    read(object, "labels", options.labels);
    read(object, "row_labels", options.row_labels);
    read(object, "column_labels", options.column_labels);
    read(object, "first_row", options.first_row);
    read(object, "first_column", options.first_column);
    read(object, "offset", options.offset);
    read(object, "hexadecimal", options.hexadecimal);
    read(object, "width", options.width);
    read(object, "refuse_doubtful", options.refuse_doubtful);
    if (const auto layout = from_python<std::optional<std::string>>(object.attr("layout"))) {
        options.layout =
            named<TableLayout>(*layout, {"grid", "wrapped", "list", "long_form", "antidiagonals", "triangle", "sbox"});
    }
    if (const auto tell = from_python<std::optional<Callback>>(object.attr("on_wrong"))) {
        options.on_wrong = [tell](const WrongEntry& entry) { tell->call(entry); };
    }
    return options;
}

template <>
py::object to_python(const TableCheck& value) {
    return record("TableCheck", {{"layout", value.layout},
                                 {"compared", value.compared},
                                 {"wrong", value.wrong},
                                 {"lines_of_text", value.lines_of_text},
                                 {"index_breaks", value.index_breaks},
                                 {"first_index_break", value.first_index_break}});
}

void bind_tables(Binder& m) {
    using Range = const TableRange&;
    m.slow("table", [](const std::string& kind) { return Table{kind}; });
    m.slow("table", [](const std::string& kind, const Field& field) { return Table{kind, field}; });
    m.slow("table", [](const std::string& kind, const DigitGroup& group) { return Table{kind, group}; });
    m.quick("to_string", [](const Table& table) { return table.expression(); });
    m.quick("has_columns", [](const Table& table) { return table.has_columns(); });
    m.quick("default_window", [](const Table& table) {
        const TableWindow window = table.default_window();
        return std::pair{window.rows, window.columns};
    });
    m.slow("table_entry", [](const Table& table, const Integer& x, const Integer& y) { return table.at(x, y); });
    m.slow("header", [](const Table& table, const Integer& index) { return table.header(index); });

    m.slow("write_table", [](const Callback& write, const Table& table, Range rows, Range columns,
                             const TableStyle& style, const Job& job) {
        PythonStream stream{write};
        write_table(stream, table, {rows, columns}, style, job);
    });
    m.slow("write_columns", [](const Callback& write, const std::vector<Table>& tables, Range rows,
                               const TableStyle& style, const Job& job) {
        PythonStream stream{write};
        write_columns(stream, tables, rows, style, job);
    });
    m.slow("draw_table", [](const Table& table, Range rows, Range columns, std::optional<bool> logarithmic,
                            std::optional<std::uint64_t> digit, const Job& job) {
        return draw_table(table, {rows, columns}, {logarithmic, digit}, job);
    });
    m.slow("check_table",
           [](const Callback& next_piece, const Table& table, const TableCheckOptions& options, const Job& job) {
               PythonStream stream{next_piece};
               return check_table(stream, table, options, job);
           });
}

} // namespace nimbers::python
