#pragma once

#include <nimbers/core/job.hpp>
#include <nimbers/field/field.hpp>

#include "models/embeddings/linear_map.hpp"

namespace nimbers::detail {

/// Whether a table to or from GF(p^degree) is within the limits.
bool may_tabulate(Word p, std::size_t degree) noexcept;
/// Throws LimitExceeded unless it is.
void check_tabulated_degree(Word p, std::size_t degree);

/// The table of the standard embedding between two finite fields that have one; null if it keeps every label. A level
/// must be one of the standard tower, with the degree of `from`. Recent tables are kept while their fields are alive.
/// Throws LimitExceeded.
LinearMapPointer standard_map(const Field& from, const Field& to, const Job& job);

} // namespace nimbers::detail
