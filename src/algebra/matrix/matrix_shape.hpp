#pragma once

#include "algebra/arrays.hpp"

#include <string>

namespace nimbers::detail {

/// "2 by 3", for a message.
inline std::string shape_of(const Matrix& a) {
    return std::to_string(a.rows()) + " by " + std::to_string(a.columns());
}

/// Throws DomainError unless it is square, saying that it has no `what`.
inline void check_square(const Matrix& a, const char* what) {
    if (a.rows() != a.columns())
        throw DomainError{"a " + shape_of(a) + " matrix has no " + what + ": it is not square"};
}

/// A vector as a matrix of one column, over the field where it meets `partner`.
inline Matrix column_matrix(const Matrix& partner, const std::vector<Element>& entries) {
    const Field field = Access::field(common_parent(parent_of(entries_of(partner)), entries));
    return ArrayAccess::matrix(FieldArray(field, entries), entries.size(), 1);
}

} // namespace nimbers::detail
