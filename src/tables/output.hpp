#pragma once

#include <nimbers/tables/write.hpp>

#include <functional>
#include <string_view>

namespace nimbers::detail {

using TextSink = std::function<void(std::string_view)>;

/// The version of the JSON that is written. Every version up to it is read.
inline constexpr int table_json_version = 1;

/// write_table, for a caller that takes the text in pieces.
void write_table_to(const TextSink& sink, const Table& table, const TableWindow& window, const TableStyle& style,
                    const Job& job);

/// Likewise write_columns.
void write_columns_to(const TextSink& sink, const std::vector<Table>& columns, const TableRange& rows,
                      const TableStyle& style, const Job& job);

/// Throws LimitExceeded if a picture cannot have so many entries.
void check_picture_entries(const Integer& entries);

} // namespace nimbers::detail
