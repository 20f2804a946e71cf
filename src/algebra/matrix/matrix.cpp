// Making, reading and writing matrices, and their sums and products.

#include <nimbers/algebra/matrix.hpp>

#include "algebra/matrix/matrix_shape.hpp"
#include "algebra/polynomial/product.hpp"

#include <ostream>

namespace nimbers {
namespace {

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

/// In a whole tower, repacks an array if it must to hold elements of `parent`.
void make_room(detail::Array& array, const detail::Parent& parent) {
    const detail::StatePointer state = detail::common_parent(detail::parent_of(array), parent).state;
    if (array.whole_tower && state != array.packed.state()) array.packed = detail::raised(array.packed, state);
}

using Entrywise = void (detail::FieldState::*)(detail::Out, detail::In, detail::In, std::size_t) const;

Matrix combine_entries(const Matrix& a, const Matrix& b, Entrywise operation) {
    if (a.rows() != b.rows() || a.columns() != b.columns()) {
        throw DomainError{"a sum or a difference needs matrices of one shape, not " + detail::shape_of(a) + " and " +
                          detail::shape_of(b)};
    }
    const detail::Operands operands{a, b};
    Packed result = operands.left();
    (operands.field().*operation)(result.at(0), result.at(0), operands.right().at(0), result.size());
    return ArrayAccess::matrix({std::move(result), operands.parent().whole_tower}, a.rows(), a.columns());
}

} // namespace

Matrix::Matrix(const Field& field, const detail::IntegerArgument& rows, const detail::IntegerArgument& columns)
    : array_{Packed{detail::Access::parent(field).state}, !field.is_finite()}, rows_{checked_side(*rows, "rows")},
      columns_{checked_side(*columns, "columns")} {
    array_.packed = detail::zeros(array_.packed.state(), rows_ * columns_);
}

Matrix Matrix::identity(const Field& field, const detail::IntegerArgument& size) {
    Matrix a(field, size, size);
    for (std::size_t i = 0; i < a.rows_; ++i) a.array_.packed.state()->set_one(a.array_.packed.at(i * a.rows_ + i));
    return a;
}

void Matrix::append_row(const std::vector<Element>& entries) {
    if (rows_ == 0) columns_ = entries.size();
    if (entries.size() != columns_) {
        throw DomainError{"the rows of a matrix need one length, but row 0 has " + std::to_string(columns_) +
                          " entries and row " + std::to_string(rows_) + " has " + std::to_string(entries.size())};
    }
    make_room(array_, detail::common_parent(detail::parent_of(array_), entries));
    detail::check_array_size(*array_.packed.state(), (rows_ + 1) * columns_);
    array_.packed.resize((rows_ + 1) * columns_);
    for (std::size_t j = 0; j < columns_; ++j) array_.packed.set(rows_ * columns_ + j, entries[j]);
    ++rows_;
}

Field Matrix::field() const {
    return detail::Access::field(detail::parent_of(array_));
}

const Element Matrix::operator()(std::size_t row, std::size_t column) const {
    check_index(*this, row, rows_, "row");
    check_index(*this, column, columns_, "column");
    return detail::element_at(array_, row * columns_ + column);
}

void Matrix::set(std::size_t row, std::size_t column, const detail::Entry& value) {
    check_index(*this, row, rows_, "row");
    check_index(*this, column, columns_, "column");
    const Element entry = value.in(field());
    make_room(array_, detail::Access::parent(entry));
    array_.packed.set(row * columns_ + column, entry);
}

std::vector<Element> Matrix::row(std::size_t row) const {
    check_index(*this, row, rows_, "row");
    return detail::unpack_all({detail::slice(array_.packed, row * columns_, columns_), array_.whole_tower});
}

std::vector<Element> Matrix::column(std::size_t column) const {
    check_index(*this, column, columns_, "column");
    std::vector<Element> entries;
    entries.reserve(rows_);
    for (std::size_t i = 0; i < rows_; ++i) entries.push_back(detail::element_at(array_, i * columns_ + column));
    return entries;
}

Matrix operator+(const Matrix& a, const Matrix& b) {
    return combine_entries(a, b, &detail::FieldState::add);
}

Matrix operator-(const Matrix& a, const Matrix& b) {
    return combine_entries(a, b, &detail::FieldState::subtract);
}

Matrix operator-(const Matrix& a) {
    return -a.field().one() * a;
}

Matrix operator*(const Element& scalar, const Matrix& a) {
    const detail::Parent parent = detail::common_parent(detail::parent_of(a.array_), detail::Access::parent(scalar));
    Packed entries = detail::raised(a.array_.packed, parent.state);
    parent.state->scale(entries.at(0), detail::Access::data(detail::raise_to(parent, scalar)), entries.at(0),
                        entries.size());
    return {{std::move(entries), parent.whole_tower}, a.rows_, a.columns_};
}

Matrix multiply(const Matrix& a, const Matrix& b, const Job& job) {
    if (a.columns() != b.rows()) {
        throw DomainError{"a " + detail::shape_of(a) + " matrix cannot multiply a " + detail::shape_of(b) +
                          " one\nthe first needs as many columns as the second has rows"};
    }
    const detail::Operands operands{a, b};
    const detail::DoubleWord products = detail::DoubleWord{operands.left().size()} * b.columns();
    detail::WorkMeter meter{job, "a product of matrices", detail::work_of(operands.field(), products)};
    const detail::RightFactor right{operands.right(), b.rows(), b.columns()};
    return ArrayAccess::matrix({right.multiply(operands.left().at(0), a.rows(), meter), operands.parent().whole_tower},
                               a.rows(), b.columns());
}

Matrix operator*(const Matrix& a, const Matrix& b) {
    return multiply(a, b);
}

std::vector<Element> operator*(const Matrix& a, const std::vector<Element>& column) {
    return (a * detail::column_matrix(a, column)).column(0);
}

Matrix transpose(const Matrix& a) {
    const auto& [entries, whole_tower] = ArrayAccess::array(a);
    Packed result{entries.state(), entries.size()};
    detail::transpose_elements(*entries.state(), result.at(0), entries.at(0), a.rows(), a.columns());
    return ArrayAccess::matrix({std::move(result), whole_tower}, a.columns(), a.rows());
}

bool operator==(const Matrix& a, const Matrix& b) {
    return a.rows_ == b.rows_ && a.columns_ == b.columns_ && detail::same_elements(a.array_, b.array_);
}

std::ostream& operator<<(std::ostream& stream, const Matrix& a) {
    const std::streamsize width = stream.width(0);
    for (std::size_t i = 0; i < a.rows_; ++i) {
        if (i > 0) stream << '\n';
        for (std::size_t j = 0; j < a.columns_; ++j) {
            if (j > 0) stream << ' ';
            stream.width(width);
            stream << a(i, j);
        }
    }
    return stream;
}

} // namespace nimbers
