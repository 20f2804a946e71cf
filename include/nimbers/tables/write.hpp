#pragma once

#include <nimbers/core/job.hpp>
#include <nimbers/core/label.hpp>
#include <nimbers/tables/table.hpp>

#include <functional>
#include <iosfwd>
#include <string_view>
#include <vector>

namespace nimbers {

/// `latex` is a file that compiles by itself, and `tabular` is only that environment.
enum class TableFormat { text, csv, json, markdown, latex, bfile, tabular };

struct TableStyle {
    TableFormat format = TableFormat::text;
    /// Whether rows and columns have headers. JSON and b-files ignore it.
    bool labels = true;
    /// JSON ignores it.
    Notation notation = Notation::decimal;
    /// The first index in the b-file of a table with columns.
    Integer offset = 0;
    /// Told, on the calling thread and once for each cause, that the OEIS would not take this b-file or that TeX could
    /// not hold this tabular. The table is written all the same.
    std::function<void(std::string_view message)> on_warning{};
};

/// Writes a window of a table as it is computed, on all threads, in memory that does not grow with the window.
/// Before it writes anything it throws DomainError for a window that the table does not have, and LimitExceeded for one
/// that is too large. Throws DomainError at a gap in a b-file, and Error if the stream fails.
void write_table(std::ostream& stream, const Table& table, const TableWindow& window, const TableStyle& style = {},
                 const Job& job = {});

/// Writes tables in x alone side by side, each headed by its expression. One table is written as write_table writes it.
/// Throws as that does, and DomainError if there is no table, one has columns, their fields differ, or several are to
/// go in a b-file.
void write_columns(std::ostream& stream, const std::vector<Table>& columns, const TableRange& rows,
                   const TableStyle& style = {}, const Job& job = {});

} // namespace nimbers
