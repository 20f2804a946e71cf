#pragma once

#include "algebra/matrix/row_reduction.hpp"

#include <optional>

namespace nimbers::detail {

/// A system a * x == b, in reduced row echelon form.
class Echelon {
public:
    /// Eliminates in the columns of `a`, and carries those of `b` along on their right.
    Echelon(const Matrix& a, const Matrix& b, const Job& job);
    Echelon(const Matrix& a, const Job& job) : Echelon{a, Matrix(a.field(), a.rows(), 0), job} {}

    std::size_t rank() const noexcept { return pivots_.size(); }
    Matrix matrix() && { return ArrayAccess::matrix(std::move(entries_), shape_.rows, shape_.width); }

    /// The x whose free variables are zero, if there is one.
    std::optional<Matrix> solution() const;

    /// The columns of `a` that have no pivot.
    std::vector<std::size_t> free_variables() const;
    /// The x with a * x == 0 in which this free variable is 1, and the others are 0.
    std::vector<Element> kernel_vector(std::size_t variable) const;

private:
    EliminationShape shape_;
    CompactArray entries_;
    std::vector<std::size_t> pivots_; ///< The column of each row's pivot.
};

} // namespace nimbers::detail
