#include "cli/options/table_options.hpp"

#include <nimbers/core/limits.hpp>

#include "cli/options/field_options.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/diagnostic.hpp"
#include "core/text.hpp"

namespace nimbers::cli {
namespace {

Integer read_index(std::string_view text, std::string_view option, std::string_view expected) {
    try {
        if (Integer index = detail::evaluate_integer(text); index.sign() >= 0) return index;
    } catch (const LimitExceeded& error) {
        throw Error{std::string{option} + ": " + error.what()};
    } catch (const Error&) {
        // The message below says more about an option than the parser's does.
    }
    throw Error{std::string{option} + " takes " + std::string{expected} + ", and " + detail::quote(text) +
                " is not a natural number"};
}

} // namespace

std::vector<std::string> table_kinds() {
    return {"add", "mul", "pow", "pow2", "tersum"};
}

Table chosen_table(const Arguments& arguments, std::size_t operand) {
    const std::string& kind = arguments.operands[operand];
    arguments.exclude("--field", "--base");
    const std::optional<std::uint64_t> base = arguments.number("--base", 2, limits::base);
    const std::optional<Field> field = arguments.has("--field") ? std::optional{chosen_field(arguments)} : std::nullopt;
    const Table table = with_source({kind}, [&] {
        return field ? Table{kind, *field} : base ? Table{kind, DigitGroup{*base}} : Table{kind};
    });
    if (!table.has_columns() && arguments.has("--cols")) {
        throw Error{"a table in x alone has no columns\nuse --rows for the range of x"};
    }
    if (!table.has_columns() && arguments.has("--offset")) {
        throw Error{"--offset is for a table in x and y: in x alone the index is x\nuse --rows for the range of x"};
    }
    return table;
}

std::optional<Integer> chosen_index(const Arguments& arguments, std::string_view option) {
    const auto text = arguments.value(option);
    if (!text) return std::nullopt;
    return read_index(*text, option, "a number such as 255");
}

std::optional<TableRange> chosen_range(const Arguments& arguments, std::string_view option) {
    const auto text = arguments.value(option);
    if (!text) return std::nullopt;
    constexpr std::string_view expected = "a range such as 0..15";
    const std::size_t dots = text->find("..");
    const std::string first = text->substr(0, dots);
    // Arithmetic would make 20-5 the one row 15.
    if (dots == std::string::npos && first.find('-') != std::string::npos && first.find('^') == std::string::npos) {
        throw Error{std::string{option} + " takes " + std::string{expected} + ", not " + detail::quote(first)};
    }
    return TableRange{read_index(first, option, expected),
                      read_index(dots == std::string::npos ? first : text->substr(dots + 2), option, expected)};
}

} // namespace nimbers::cli
