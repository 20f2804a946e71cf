#include <nimbers/tables/table.hpp>

#include "tables/compute/computer.hpp"
#include "tables/definition.hpp"

namespace nimbers {

Table::Table(std::string_view kind) : definition_{std::make_shared<detail::TableDefinition>(kind, std::nullopt)} {}

Table::Table(std::string_view kind, const Field& field)
    : definition_{std::make_shared<detail::TableDefinition>(kind, field)} {}

Table::Table(std::string_view kind, const DigitGroup& group)
    : definition_{std::make_shared<detail::TableDefinition>(kind, group)} {}

const std::string& Table::expression() const noexcept {
    return definition_->expression();
}

bool Table::has_columns() const noexcept {
    return definition_->has_columns();
}

TableWindow Table::default_window() const {
    return {definition_->default_range(detail::Axis::row), definition_->default_range(detail::Axis::column)};
}

std::optional<Integer> Table::at(const detail::IntegerArgument& x, const detail::IntegerArgument& y) const {
    definition_->check_index(detail::Axis::row, *x);
    definition_->check_index(detail::Axis::column, *y);
    return detail::EntryComputer{*definition_}.at(*x, *y);
}

Integer Table::header(const detail::IntegerArgument& index) const {
    definition_->check_index(detail::Axis::column, *index);
    return definition_->header(*index);
}

} // namespace nimbers
