// Making, reading and writing matrices, and their sums and products.

#include <nimbers/algebra/matrix.hpp>

#include "algebra/matrix/matrix_shape.hpp"
#include "algebra/matrix/right_factor.hpp"

#include <ostream>

namespace nimbers {
namespace {

using detail::Access;
using detail::ArrayAccess;
using detail::Packed;

std::size_t checked_side(const Integer& count, const std::string& what) {
    if (count.sign() < 0) throw DomainError{"a matrix cannot have " + detail::abbreviate(count) + ' ' + what};
    if (count > limits::array_bytes) {
        throw LimitExceeded{detail::abbreviate(count) + ' ' + what + " are past the limit of " +
                            std::to_string(limits::array_bytes)};
    }
    return detail::low_word(count);
}

void check_index(const Matrix& a, std::size_t index, std::size_t count, const char* what) {
    if (index < count) return;
    throw DomainError{"a " + detail::shape_of(a) + " matrix has no " + what + ' ' + std::to_string(index) +
                      "\nrows and columns count from 0"};
}

void check_same_shape(const Matrix& a, const Matrix& b) {
    if (a.rows() == b.rows() && a.columns() == b.columns()) return;
    throw DomainError{"a sum or a difference needs matrices of one shape, not " + detail::shape_of(a) + " and " +
                      detail::shape_of(b)};
}

} // namespace

Matrix::Matrix(const Field& field, const detail::IntegerArgument& rows, const detail::IntegerArgument& columns)
    : entries_(field), rows_{checked_side(*rows, "rows")}, columns_{checked_side(*columns, "columns")} {
    entries_ = FieldArray::zeros(field, rows_ * columns_);
}

Matrix Matrix::identity(const Field& field, const detail::IntegerArgument& size) {
    Matrix a(field, size, size);
    for (std::size_t i = 0; i < a.rows_; ++i) a.set(i, i, 1);
    return a;
}

void Matrix::append_row(const FieldArray& entries) {
    if (rows_ == 0) columns_ = entries.size();
    if (entries.size() != columns_) {
        throw DomainError{"the rows of a matrix need one length, but row 0 has " + std::to_string(columns_) +
                          " entries and row " + std::to_string(rows_) + " has " + std::to_string(entries.size())};
    }
    // In a whole tower, the new row may lie in a higher level.
    const detail::StatePointer state = detail::common_parent(Access::parent(entries_), Access::parent(entries)).state;
    detail::check_array_size(*state, (rows_ + 1) * columns_);
    Packed& packed = Access::packed(entries_);
    if (packed.state() != state) packed = detail::raised(packed, state);
    packed.resize((rows_ + 1) * columns_);
    state->copy(packed.at(rows_ * columns_), detail::raised(Access::packed(entries), state).at(0), columns_);
    ++rows_;
}

const Element Matrix::operator()(std::size_t row, std::size_t column) const {
    check_index(*this, row, rows_, "row");
    check_index(*this, column, columns_, "column");
    return entries_[row * columns_ + column];
}

void Matrix::set(std::size_t row, std::size_t column, const detail::Entry& value) {
    check_index(*this, row, rows_, "row");
    check_index(*this, column, columns_, "column");
    entries_.set(row * columns_ + column, value);
}

std::vector<Element> Matrix::row(std::size_t row) const {
    check_index(*this, row, rows_, "row");
    return detail::unpack_all(entries_.slice(row * columns_, columns_));
}

std::vector<Element> Matrix::column(std::size_t column) const {
    check_index(*this, column, columns_, "column");
    if (rows_ == 0) return {};
    return detail::unpack_all(entries_.slice(column, rows_, static_cast<std::ptrdiff_t>(columns_)));
}

Matrix operator+(const Matrix& a, const Matrix& b) {
    check_same_shape(a, b);
    return {a.entries_ + b.entries_, a.rows_, a.columns_};
}

Matrix operator-(const Matrix& a, const Matrix& b) {
    check_same_shape(a, b);
    return {a.entries_ - b.entries_, a.rows_, a.columns_};
}

Matrix operator-(const Matrix& a) {
    return {-a.entries_, a.rows_, a.columns_};
}

Matrix operator*(const Element& scalar, const Matrix& a) {
    return {scalar * a.entries_, a.rows_, a.columns_};
}

Matrix multiply(const Matrix& a, const Matrix& b, const Job& job) {
    if (a.columns() != b.rows()) {
        throw DomainError{"a " + detail::shape_of(a) + " matrix cannot multiply a " + detail::shape_of(b) +
                          " one\nthe first needs as many columns as the second has rows"};
    }
    const detail::Operands operands = detail::operands_of(a, b);
    const detail::DoubleWord products = detail::DoubleWord{operands.left().size()} * b.columns();
    detail::WorkMeter meter{job, "a product of matrices", detail::matrix_work(operands.field(), products)};
    const detail::RightFactor right{operands.right(), b.rows(), b.columns()};
    return ArrayAccess::matrix(operands.array(right.multiply(operands.left().at(0), a.rows(), meter)), a.rows(),
                               b.columns());
}

Matrix operator*(const Matrix& a, const Matrix& b) {
    return multiply(a, b);
}

std::vector<Element> operator*(const Matrix& a, const std::vector<Element>& column) {
    return (a * detail::column_matrix(a, column)).column(0);
}

Matrix transpose(const Matrix& a) {
    const Packed& entries = Access::packed(ArrayAccess::array(a));
    Packed result{entries.state(), entries.size()};
    detail::transpose_elements(*entries.state(), result.at(0), entries.at(0), a.rows(), a.columns());
    return ArrayAccess::matrix(Access::array(Access::parent(ArrayAccess::array(a)), std::move(result)), a.columns(),
                               a.rows());
}

bool operator==(const Matrix& a, const Matrix& b) {
    return a.rows_ == b.rows_ && a.columns_ == b.columns_ && a.entries_ == b.entries_;
}

std::ostream& operator<<(std::ostream& stream, const Matrix& a) {
    const std::streamsize width = stream.width(0);
    for (std::size_t i = 0; i < a.rows_; ++i) {
        if (i > 0) stream << '\n';
        stream.width(width);
        stream << a.entries_.slice(i * a.columns_, a.columns_);
    }
    return stream;
}

} // namespace nimbers
