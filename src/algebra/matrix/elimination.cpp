// The questions that Gaussian elimination answers.

#include <nimbers/algebra/matrix.hpp>

#include "algebra/matrix/matrix_shape.hpp"
#include "algebra/matrix/row_reduction.hpp"

#include <algorithm>

namespace nimbers {
namespace {

/// The pivots of a matrix, without its echelon form.
detail::Pivots pivots_of(const Matrix& a, const Job& job) {
    const detail::Packed& entries = detail::packed_of(detail::ArrayAccess::array(a));
    const detail::EliminationShape shape{a.rows(), a.columns(), a.columns()};
    detail::WorkMeter meter{job, "elimination", detail::elimination_work(*entries.state(), shape)};
    return detail::find_pivots(entries, shape, meter);
}

/// A matrix in reduced row echelon form.
class Echelon {
public:
    /// Eliminates in the columns of `a`, and carries those of `b` along on their right.
    Echelon(const Matrix& a, const Matrix& b, const Job& job)
        : Echelon{detail::operands_of(a, b), {a.rows(), a.columns(), a.columns() + b.columns()}, job} {}
    Echelon(const Matrix& a, const Job& job) : Echelon{a, Matrix(a.field(), a.rows(), 0), job} {}

    const std::vector<std::size_t>& pivots() const noexcept { return pivots_; }
    std::size_t rank() const noexcept { return pivots_.size(); }

    Element entry(std::size_t row, std::size_t column) const { return detail::unpack(parent_, at(row, column)); }
    Matrix matrix() && {
        FieldArray entries = detail::Access::array(parent_, std::move(entries_));
        return detail::ArrayAccess::matrix(std::move(entries), shape_.rows, shape_.width);
    }

    /// The x with a * x == b whose free variables are zero, if there is one.
    std::optional<Matrix> solution() const {
        const std::size_t sides = shape_.width - shape_.columns;
        for (std::size_t row = rank(); row < shape_.rows; ++row) {
            if (!field_.is_zero(at(row, shape_.columns), sides)) return std::nullopt;
        }
        detail::Packed x = detail::zeros(parent_.state, shape_.columns * sides);
        for (std::size_t row = 0; row < rank(); ++row) {
            field_.copy(x.at(pivots_[row] * sides), at(row, shape_.columns), sides);
        }
        return detail::ArrayAccess::matrix(detail::Access::array(parent_, std::move(x)), shape_.columns, sides);
    }

private:
    Echelon(const detail::Operands& operands, const detail::EliminationShape& shape, const Job& job)
        : parent_{operands.parent()}, field_{*parent_.state}, shape_{shape}, entries_{parent_.state} {
        detail::WorkMeter meter{job, "elimination", detail::elimination_work(field_, shape)};
        entries_ = detail::zeros(parent_.state, shape.rows * shape.width);
        const std::size_t sides = shape.width - shape.columns;
        for (std::size_t row = 0; row < shape.rows && shape.width > 0; ++row) {
            field_.copy(entries_.at(row * shape.width), operands.left().at(row * shape.columns), shape.columns);
            field_.copy(entries_.at(row * shape.width + shape.columns), operands.right().at(row * sides), sides);
        }
        pivots_ = detail::reduce_rows(entries_, shape, meter).columns;
    }

    detail::In at(std::size_t row, std::size_t column) const noexcept {
        return entries_.at(row * shape_.width + column);
    }

    detail::Parent parent_;
    const detail::FieldState& field_;
    detail::EliminationShape shape_;
    detail::Packed entries_;
    std::vector<std::size_t> pivots_; ///< The column of each row's pivot.
};

} // namespace

std::size_t rank(const Matrix& a, const Job& job) {
    return pivots_of(a, job).columns.size();
}

Element determinant(const Matrix& a, const Job& job) {
    detail::check_square(a, "determinant");
    const detail::Parent parent = detail::Access::parent(detail::ArrayAccess::array(a));
    const detail::Pivots pivots = pivots_of(a, job);
    return pivots.columns.size() == a.rows() ? detail::unpack(parent, pivots.product.data()) : a.field().zero();
}

Matrix inverse(const Matrix& a, const Job& job) {
    detail::check_square(a, "inverse");
    const Echelon echelon{a, Matrix::identity(a.field(), a.rows()), job};
    if (echelon.rank() < a.rows()) {
        throw DivisionByZero{"the " + detail::shape_of(a) + " matrix is singular, of rank " +
                             std::to_string(echelon.rank()) + ", and has no inverse"};
    }
    return *echelon.solution();
}

Matrix reduced_echelon_form(const Matrix& a, const Job& job) {
    return Echelon{a, job}.matrix();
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
    const Echelon echelon{a, job};
    const std::size_t dimension = a.columns() - echelon.rank();
    const std::size_t entry_bytes =
        sizeof(Element) + detail::packed_of(detail::ArrayAccess::array(a)).state()->stride();
    if (dimension * a.columns() > limits::array_bytes / entry_bytes) {
        throw LimitExceeded{"a kernel of dimension " + std::to_string(dimension) + " is past the limit of " +
                            std::to_string(limits::array_bytes >> 20) + " MiB\nreduced_echelon_form describes it"};
    }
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
