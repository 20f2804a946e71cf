// Gaussian elimination, and the questions that it answers.

#include <nimbers/algebra/matrix.hpp>

#include "algebra/matrix/matrix_shape.hpp"
#include "algebra/work.hpp"

#include <algorithm>

namespace nimbers {
namespace {

/// A matrix in row echelon form, with every pivot 1.
class Echelon {
public:
    /// Eliminates in the columns of `a`, and carries those of `b` along on their right.
    Echelon(const Matrix& a, const Matrix& b, const Job& job)
        : Echelon{detail::operands_of(a, b), a, b.columns(), job} {}
    Echelon(const Matrix& a, const Job& job) : Echelon{a, Matrix(a.field(), a.rows(), 0), job} {}

    const std::vector<std::size_t>& pivots() const noexcept { return pivots_; }
    std::size_t rank() const noexcept { return pivots_.size(); }
    /// The determinant of `a`, if that is square.
    Element determinant() const { return rank() == rows_ ? pivot_product_ : detail::Access::zero(parent_); }

    Element entry(std::size_t row, std::size_t column) const { return detail::unpack(parent_, at(row, column)); }
    Matrix matrix() && {
        return detail::ArrayAccess::matrix(detail::Access::array(parent_, std::move(entries_)), rows_, width_);
    }

    /// Clears the entries above the pivots.
    void reduce() {
        // Left of the first column without a pivot, a row that has been cleared holds nothing but its own pivot.
        std::size_t first_free = 0;
        while (first_free < rank() && pivots_[first_free] == first_free) ++first_free;
        for (std::size_t row = rank(); row-- > 0;) {
            clear_column(row, 0, row, std::max(first_free, pivots_[row] + 1));
        }
    }

    /// The x with a * x == b whose free variables are zero, if there is one.
    std::optional<Matrix> solution() {
        const std::size_t sides = width_ - columns_;
        for (std::size_t row = rank(); row < rows_; ++row) {
            if (!field_.is_zero(at(row, columns_), sides)) return std::nullopt;
        }
        reduce();
        detail::Packed x = detail::zeros(parent_.state, columns_ * sides);
        for (std::size_t row = 0; row < rank(); ++row)
            field_.copy(x.at(pivots_[row] * sides), at(row, columns_), sides);
        return detail::ArrayAccess::matrix(detail::Access::array(parent_, std::move(x)), columns_, sides);
    }

private:
    Echelon(const detail::Operands& operands, const Matrix& a, std::size_t sides, const Job& job)
        : parent_{operands.parent()}, field_{*parent_.state}, rows_{a.rows()}, columns_{a.columns()},
          width_{columns_ + sides}, meter_{job, "elimination", estimated_work()},
          entries_{detail::zeros(parent_.state, rows_ * width_)}, pivot_product_{detail::Access::field(parent_).one()} {
        for (std::size_t row = 0; row < rows_ && width_ > 0; ++row) {
            field_.copy(at(row, 0), operands.left().at(row * columns_), columns_);
            field_.copy(at(row, columns_), operands.right().at(row * sides), sides);
        }
        for (std::size_t column = 0; column < columns_ && rank() < rows_; ++column) eliminate(column);
    }

    detail::Word estimated_work() const {
        const detail::DoubleWord steps = std::min(rows_, columns_);
        const detail::DoubleWord block = detail::DoubleWord{rows_} * width_;
        return detail::work_of(field_, steps * (block + steps * steps / 3 - steps * (rows_ + width_) / 2) +
                                           steps * steps * (width_ - steps) / 2);
    }

    detail::Out at(std::size_t row, std::size_t column) noexcept { return entries_.at(row * width_ + column); }
    detail::In at(std::size_t row, std::size_t column) const noexcept { return entries_.at(row * width_ + column); }

    void eliminate(std::size_t column) {
        const std::size_t top = rank();
        std::size_t row = top;
        while (row < rows_ && field_.is_zero(at(row, column))) ++row;
        if (row == rows_) return;
        if (row != top) {
            std::swap_ranges(at(row, column), at(row, width_), at(top, column));
            pivot_product_ = -pivot_product_;
        }
        const Element pivot = entry(top, column);
        pivot_product_ *= pivot;
        field_.scale(at(top, column), detail::Access::data(inverse(pivot)), at(top, column), width_ - column);
        pivots_.push_back(column);
        clear_column(top, top + 1, rows_, column + 1);
    }

    /// Subtracts multiples of a pivot's row from the rows `first` up to `last`. Beside its pivot, that row is zero
    /// left of column `from`.
    void clear_column(std::size_t pivot_row, std::size_t first, std::size_t last, std::size_t from) {
        const std::size_t column = pivots_[pivot_row];
        detail::Packed negated{parent_.state, width_ - from};
        field_.negate(negated.at(0), at(pivot_row, from), negated.size());
        detail::trim(negated);
        const detail::Word row_work = detail::work_of(field_, width_ - from) + 1;
        for (std::size_t row = first; row < last; ++row) {
            meter_.add(row_work);
            if (field_.is_zero(at(row, column))) continue;
            field_.add_scaled(at(row, from), at(row, column), negated.at(0), negated.size());
            field_.set_zero(at(row, column));
        }
    }

    detail::Parent parent_;
    const detail::FieldState& field_;
    std::size_t rows_;
    std::size_t columns_; ///< Those of `a`.
    std::size_t width_;   ///< With those of `b`.
    detail::WorkMeter meter_;
    detail::Packed entries_;
    std::vector<std::size_t> pivots_; ///< The column of each row's pivot.
    Element pivot_product_;
};

void check_square(const Matrix& a, const char* what) {
    if (a.rows() == a.columns()) return;
    throw DomainError{"a " + detail::shape_of(a) + " matrix has no " + what + ": it is not square"};
}

} // namespace

std::size_t rank(const Matrix& a, const Job& job) {
    return Echelon{a, job}.rank();
}

Element determinant(const Matrix& a, const Job& job) {
    check_square(a, "determinant");
    return Echelon{a, job}.determinant();
}

Matrix inverse(const Matrix& a, const Job& job) {
    check_square(a, "inverse");
    Echelon echelon{a, Matrix::identity(a.field(), a.rows()), job};
    if (echelon.rank() < a.rows()) {
        throw DivisionByZero{"the " + detail::shape_of(a) + " matrix is singular, of rank " +
                             std::to_string(echelon.rank()) + ", and has no inverse"};
    }
    return *echelon.solution();
}

Matrix reduced_echelon_form(const Matrix& a, const Job& job) {
    Echelon echelon{a, job};
    echelon.reduce();
    return std::move(echelon).matrix();
}

std::optional<Matrix> solve(const Matrix& a, const Matrix& b, const Job& job) {
    if (a.rows() != b.rows()) {
        throw DomainError{"a " + detail::shape_of(a) + " matrix needs a right side of " + std::to_string(a.rows()) +
                          " rows, not " + std::to_string(b.rows())};
    }
    return Echelon{a, b, job}.solution();
}

std::optional<std::vector<Element>> solve(const Matrix& a, const std::vector<Element>& b, const Job& job) {
    const std::optional<Matrix> x = solve(a, detail::column_matrix(a, b), job);
    return x ? std::optional{x->column(0)} : std::nullopt;
}

std::vector<std::vector<Element>> kernel(const Matrix& a, const Job& job) {
    Echelon echelon{a, job};
    const std::size_t dimension = a.columns() - echelon.rank();
    const std::size_t entry_bytes =
        sizeof(Element) + detail::packed_of(detail::ArrayAccess::array(a)).state()->stride();
    if (dimension * a.columns() > limits::array_bytes / entry_bytes) {
        throw LimitExceeded{"a kernel of dimension " + std::to_string(dimension) + " is past the limit of " +
                            std::to_string(limits::array_bytes >> 20) + " MiB\nreduced_echelon_form describes it"};
    }
    echelon.reduce();
    const std::vector<std::size_t>& pivots = echelon.pivots();
    std::vector<std::vector<Element>> basis;
    for (std::size_t column = 0; column < a.columns(); ++column) {
        if (std::binary_search(pivots.begin(), pivots.end(), column)) continue;
        std::vector<Element>& x = basis.emplace_back(a.columns(), a.field().zero());
        x[column] = a.field().one();
        for (std::size_t row = 0; row < pivots.size(); ++row) x[pivots[row]] = -echelon.entry(row, column);
    }
    return basis;
}

} // namespace nimbers
