#pragma once

#include <nimbers/core/job.hpp>
#include <nimbers/field/field.hpp>

#include "models/embeddings/linear_map.hpp"

namespace nimbers::detail {

/// Whether a table to or from this finite field is within the limits.
bool may_tabulate(const Field& field);

/// The table of the standard embedding between two different fields that have one. One is a polynomial field; the
/// other is too, or is the level of the standard tower that has the degree of `from`.
/// Built once, and kept while both are alive. Throws LimitExceeded.
LinearMapPointer standard_map(const Field& from, const Field& to, const Job& job);

} // namespace nimbers::detail
