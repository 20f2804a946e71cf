#include "tables/read/dialect.hpp"

#include "core/text.hpp"
#include "tables/read/lines.hpp"

#include <algorithm>
#include <utility>

namespace nimbers::detail {
namespace {

/// How well a dialect explains some lines.
struct DialectFit {
    std::size_t clean_lines = 0;
    std::size_t numbers = 0;
    bool separates = false;

    auto rank() const { return std::pair{clean_lines, clean_lines == 0 ? numbers : 0}; }
};

DialectFit fit_of(std::span<const std::string_view> lines, const Dialect& dialect) {
    constexpr std::size_t enough_bytes = std::size_t{1} << 16;
    constexpr std::size_t enough_lines = 3;
    DialectFit fit;
    Cells cells;
    std::size_t bytes = 0;
    for (std::size_t i = 0; i < lines.size() && (i < enough_lines || bytes < enough_bytes); ++i) {
        bytes += lines[i].size();
        split_cells(lines[i], dialect.separator, cells);
        std::size_t numbers = 0;
        std::size_t words = 0;
        for (const std::string_view cell : cells) {
            const CellKind kind = kind_of_cell(cell, dialect);
            numbers += kind == CellKind::number || kind == CellKind::inexact ? 1 : 0;
            words += kind == CellKind::word ? 1 : 0;
        }
        const bool header = words == 1 && numbers > 1 && kind_of_cell(cells.front(), dialect) == CellKind::word;
        fit.clean_lines += header || (numbers != 0 && words == 0) ? 1 : 0;
        fit.numbers += numbers;
        fit.separates = fit.separates || (numbers != 0 && cells.size() > 1);
    }
    return fit;
}

std::pair<Dialect, DialectFit> best_dialect(std::span<const std::string_view> lines, Dialect dialect) {
    std::pair best{dialect, fit_of(lines, dialect)};
    // A tie goes to the later one, which is the less likely to occur inside a number.
    for (const char separator : {',', '|', '&', ';', '\t'}) {
        dialect.separator = separator;
        const DialectFit fit = fit_of(lines, dialect);
        if (fit.separates && fit.rank() >= best.second.rank()) best = {dialect, fit};
    }
    return best;
}

bool is_padded_group(std::string_view cell) {
    return cell.size() == 3 && cell.front() == '0' && std::ranges::all_of(cell, is_digit);
}

bool has_starred_number(std::string_view line) {
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
        const std::size_t length = is_digit(line[i]) ? 0 : star_length(line.substr(i));
        if (length == 0 || i + length == line.size() || !is_digit(line[i + length])) continue;
        if (i == 0 || (line[i - 1] != '*' && !is_digit(line[i - 1]) && !is_letter(line[i - 1]))) return true;
    }
    return false;
}

} // namespace

Dialect guess_dialect(std::span<const std::string_view> lines, bool hexadecimal) {
    Dialect start{.hexadecimal = hexadecimal, .stars = std::ranges::any_of(lines, has_starred_number)};
    auto [dialect, fit] = best_dialect(lines, start);
    if (!hexadecimal && 2 * fit.clean_lines < lines.size()) {
        start.hexadecimal = true;
        const auto [other, other_fit] = best_dialect(lines, start);
        if (other_fit.clean_lines > 2 * fit.clean_lines + 1) dialect = other;
    }
    Cells cells;
    for (const std::string_view line : lines) {
        split_cells(line, dialect.separator, cells);
        if (std::ranges::any_of(cells, shows_thousands)) dialect.thousands = true;
        if (dialect.separator == ',' && std::ranges::any_of(cells, is_padded_group)) dialect.commas_in_numbers = true;
    }
    return dialect;
}

std::string_view name_of_separator(char separator) {
    switch (separator) {
    case ',': return "commas";
    case ';': return "semicolons";
    case '\t': return "tabs";
    case '|': return "bars";
    case '&': return "ampersands";
    default: return "spaces";
    }
}

} // namespace nimbers::detail
