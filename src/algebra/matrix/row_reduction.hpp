#pragma once

// Gaussian elimination on a packed matrix.

#include "algebra/matrix/right_factor.hpp"

#include <vector>

namespace nimbers::detail {

struct Pivots {
    /// The column of each row's pivot, and so as many as the rank.
    std::vector<std::size_t> columns;
    /// Their product before any is scaled, negated for each exchange of rows.
    Storage product;
};

/// A matrix of `width` columns, of which only the first `columns` may hold pivots.
struct EliminationShape {
    std::size_t rows;
    std::size_t columns;
    std::size_t width;
};

/// The work of reduce_rows.
Word elimination_work(const FieldState& field, const EliminationShape& shape);

/// Nearly all the work is in products of matrices.
Pivots find_pivots(const CompactArray& entries, const EliminationShape& shape, WorkMeter& meter);

/// The same, and brings the entries to reduced echelon form.
Pivots reduce_rows(CompactArray& entries, const EliminationShape& shape, WorkMeter& meter);

} // namespace nimbers::detail
