// The questions that Gaussian elimination answers.

#include <nimbers/algebra/matrix.hpp>

#include "algebra/matrix/echelon.hpp"
#include "algebra/matrix/matrix_shape.hpp"

#include <algorithm>

namespace nimbers::detail {

Echelon::Echelon(const Matrix& a, const Matrix& b, const Job& job)
    : shape_{a.rows(), a.columns(), a.columns() + b.columns()}, entries_{FieldArray{a.field()}} {
    const Parent parent = common_parent(entries_of(a), entries_of(b));
    WorkMeter meter{job, "elimination", elimination_work(*parent.state, shape_)};
    entries_ = CompactArray::zeros(parent, shape_.rows * shape_.width);
    for (std::size_t row = 0; row < shape_.rows && shape_.width > 0; ++row) {
        entries_.place(row * shape_.width, entries_of(a), row * a.columns(), a.columns());
        entries_.place(row * shape_.width + a.columns(), entries_of(b), row * b.columns(), b.columns());
    }
    pivots_ = reduce_rows(entries_, shape_, meter).columns;
}

std::optional<Matrix> Echelon::solution() const {
    if (entries_.significant_size() > rank() * shape_.width) return std::nullopt;
    const std::size_t sides = shape_.width - shape_.columns;
    CompactArray x = CompactArray::zeros(parent_of(entries_), shape_.columns * sides);
    for (std::size_t row = 0; row < rank(); ++row) {
        x.place(pivots_[row] * sides, entries_, row * shape_.width + shape_.columns, sides);
    }
    return ArrayAccess::matrix(std::move(x), shape_.columns, sides);
}

std::vector<std::size_t> Echelon::free_variables() const {
    std::vector<std::size_t> variables;
    for (std::size_t column = 0; column < shape_.columns; ++column) {
        if (!std::binary_search(pivots_.begin(), pivots_.end(), column)) variables.push_back(column);
    }
    return variables;
}

std::vector<Element> Echelon::kernel_vector(std::size_t variable) const {
    const Field field = entries_.field();
    std::vector<Element> x(shape_.columns, field.zero());
    x[variable] = field.one();
    for (std::size_t row = 0; row < rank(); ++row) x[pivots_[row]] = -entries_[row * shape_.width + variable];
    return x;
}

} // namespace nimbers::detail

namespace nimbers {
namespace {

/// The pivots of a matrix, without its echelon form.
detail::Pivots pivots_of(const Matrix& a, const Job& job) {
    const detail::CompactArray& entries = detail::entries_of(a);
    const detail::EliminationShape shape{a.rows(), a.columns(), a.columns()};
    detail::WorkMeter meter{job, "elimination", detail::elimination_work(state_of(entries), shape)};
    return detail::find_pivots(entries, shape, meter);
}

} // namespace

std::size_t rank(const Matrix& a, const Job& job) {
    return pivots_of(a, job).columns.size();
}

Element determinant(const Matrix& a, const Job& job) {
    detail::check_square(a, "determinant");
    const detail::Parent parent = parent_of(detail::entries_of(a));
    const detail::Pivots pivots = pivots_of(a, job);
    return pivots.columns.size() == a.rows() ? detail::unpack(parent, pivots.product.data()) : a.field().zero();
}

Matrix inverse(const Matrix& a, const Job& job) {
    detail::check_square(a, "inverse");
    const detail::Echelon echelon{a, Matrix::identity(a.field(), a.rows()), job};
    if (echelon.rank() < a.rows()) {
        throw DivisionByZero{"the " + detail::shape_of(a) + " matrix is singular, of rank " +
                             std::to_string(echelon.rank()) + ", and has no inverse"};
    }
    return *echelon.solution();
}

Matrix reduced_echelon_form(const Matrix& a, const Job& job) {
    return detail::Echelon{a, job}.matrix();
}

std::optional<Matrix> solve(const Matrix& a, const Matrix& b, const Job& job) {
    if (a.rows() != b.rows()) {
        throw DomainError{"a " + detail::shape_of(a) + " matrix needs a right side of " + std::to_string(a.rows()) +
                          " rows, not " + std::to_string(b.rows())};
    }
    return detail::Echelon{a, b, job}.solution();
}

std::optional<std::vector<Element>> solve(const Matrix& a, const std::vector<Element>& b, const Job& job) {
    const std::optional<Matrix> x = solve(a, detail::column_matrix(a, b), job);
    return x ? std::optional{x->column(0)} : std::nullopt;
}

std::vector<std::vector<Element>> kernel(const Matrix& a, const Job& job) {
    const detail::Echelon echelon{a, job};
    const std::size_t dimension = a.columns() - echelon.rank();
    const std::size_t entry_bytes = sizeof(Element) + state_of(detail::entries_of(a)).stride();
    if (dimension * a.columns() > limits::array_bytes / entry_bytes) {
        throw LimitExceeded{"a kernel of dimension " + std::to_string(dimension) + " is past the limit of " +
                            std::to_string(limits::array_bytes >> 20) + " MiB\nreduced_echelon_form describes it"};
    }
    std::vector<std::vector<Element>> basis;
    basis.reserve(dimension);
    for (const std::size_t variable : echelon.free_variables()) basis.push_back(echelon.kernel_vector(variable));
    return basis;
}

} // namespace nimbers
