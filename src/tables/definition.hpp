#pragma once

#include <nimbers/tables/table.hpp>

#include "expression/evaluate/evaluator.hpp"
#include "expression/syntax/syntax.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace nimbers::detail {

enum class Axis : std::uint8_t { row, column };

/// What a Table is. Each entry is the value of syntax() with x and y standing for the headers of its row and column,
/// so pow2 is the product table under other headers.
class TableDefinition {
public:
    TableDefinition(std::string_view kind, const std::optional<Arithmetic>& arithmetic);

    /// The name of the kind, or "expression".
    std::string_view kind() const noexcept { return kind_; }
    const std::string& expression() const noexcept { return expression_; }
    const Syntax& syntax() const noexcept { return syntax_; }
    const Arithmetic& arithmetic() const noexcept { return arithmetic_; }
    /// The base in which labels add digit by digit.
    Word base() const noexcept;

    bool has_columns() const noexcept { return has_columns_; }
    bool has_power_headers() const noexcept { return kind_ == "pow2"; }
    /// Whether it is pow2 in the nimbers or one of their levels.
    bool is_nim_power_table() const;
    Axis axis_of(std::size_t variable) const { return syntax_.variables[variable] == "x" ? Axis::row : Axis::column; }
    /// Whether the axis holds labels, and not merely exponents or counts, which no field bounds.
    bool holds_labels(Axis axis) const noexcept { return holds_labels_[static_cast<std::size_t>(axis)]; }

    TableRange default_range(Axis axis) const;
    /// Throws DomainError or LimitExceeded if the table has no such row or column.
    void check_index(Axis axis, const Integer& index) const;
    /// For an index that has been checked.
    Integer header(const Integer& index) const;
    /// The bits of the longer header of an entry: a measure of the work in it that is known beforehand.
    std::size_t header_bits(const Integer& x, const Integer& y) const;
    /// The header for a message, where a long power of two is written 2^k.
    std::string describe_header(const Integer& index) const;
    /// "row 6, column 7", or "x = 6".
    std::string describe_place(const Integer& x, const Integer& y) const;

    /// A number that no entry exceeds up to this row and column, if the form of the expression gives one.
    std::optional<Integer> bound(const Integer& x, const Integer& y) const;
    /// A field that computes the entries. For a prime base, or a named kind in a level, it is the whole tower.
    std::optional<Field> field() const;

private:
    void read_variables();

    std::string_view kind_ = "expression";
    std::string expression_;
    Syntax syntax_;
    Arithmetic arithmetic_;
    bool has_columns_ = false;
    std::array<bool, 2> holds_labels_{};
    int default_last_ = 15;
    /// The last index whose header is in the field, if that is finite.
    std::optional<Integer> last_index_;
};

} // namespace nimbers::detail
