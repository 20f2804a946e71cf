// Making, reading and writing matrices, and their sums and products.

#include <nimbers/algebra/matrix.hpp>

#include "algebra/bits.hpp"
#include "algebra/matrix/matrix_shape.hpp"
#include "algebra/matrix/right_factor.hpp"

#include <bit>
#include <ostream>

namespace nimbers {
namespace {

using detail::Access;
using detail::ArrayAccess;
using detail::CompactArray;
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

detail::gf2::Bits times_bit_vector(const detail::gf2::Matrix& a, detail::gf2::ConstWords vector) {
    detail::gf2::Bits product(detail::gf2::words_for(a.rows()));
    for (std::size_t i = 0; i < a.rows(); ++i) {
        detail::Word terms = 0;
        for (std::size_t j = 0; j < vector.size(); ++j) terms ^= a[i][j] & vector[j];
        product[i / 64] |= static_cast<detail::Word>(std::popcount(terms) % 2) << i % 64;
    }
    return product;
}

} // namespace

Matrix::Matrix(const Field& field, const detail::IntegerArgument& rows, const detail::IntegerArgument& columns)
    : entries_(FieldArray{field}), rows_{checked_side(*rows, "rows")}, columns_{checked_side(*columns, "columns")} {
    entries_ = CompactArray::zeros(Access::parent(field), rows_ * columns_);
}

Matrix Matrix::identity(const Field& field, const detail::IntegerArgument& size) {
    Matrix a(field, size, size);
    for (std::size_t i = 0; i < a.rows_; ++i) a.set(i, i, 1);
    return a;
}

void Matrix::append_row(FieldArray entries) {
    if (rows_ == 0) columns_ = entries.size();
    if (entries.size() != columns_) {
        throw DomainError{"the rows of a matrix need one length, but row 0 has " + std::to_string(columns_) +
                          " entries and row " + std::to_string(rows_) + " has " + std::to_string(entries.size())};
    }
    const CompactArray row{std::move(entries)};
    const detail::Parent parent = common_parent(entries_, row);
    detail::check_array_size(*parent.state, (rows_ + 1) * columns_);
    if (parent.state.get() != &state_of(entries_)) { // In a whole tower, the row lies in a higher level.
        CompactArray raised = CompactArray::zeros(parent, entries_.size());
        raised.place(0, entries_, 0, entries_.size());
        entries_ = std::move(raised);
    }
    entries_.resize((rows_ + 1) * columns_);
    entries_.place(rows_ * columns_, row, 0, columns_);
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
    return {CompactArray{scalar * detail::Expanded{a.entries_}.array()}, a.rows_, a.columns_};
}

Matrix multiply(const Matrix& a, const Matrix& b, const Job& job) {
    if (a.columns() != b.rows()) {
        throw DomainError{"a " + detail::shape_of(a) + " matrix cannot multiply a " + detail::shape_of(b) +
                          " one\nthe first needs as many columns as the second has rows"};
    }
    const CompactArray& a_entries = detail::entries_of(a);
    const CompactArray& b_entries = detail::entries_of(b);
    const detail::Parent parent = common_parent(a_entries, b_entries);
    const detail::Word work = detail::matrix_work(*parent.state, detail::DoubleWord{a_entries.size()} * b.columns());
    detail::WorkMeter meter{job, "a product of matrices", work};
    detail::check_array_size(*parent.state, a.rows() * b.columns());
    // A thin factor swells to no more than the other one would in bytes.
    if (is_gf2(*parent.state) &&
        (suits_bits(a_entries, a.rows(), a.columns()) || suits_bits(b_entries, b.rows(), b.columns()))) {
        const detail::gf2::Matrix left = bit_matrix_of(a_entries, a.rows(), a.columns());
        if (b.columns() == 1) {
            meter.add(work);
            return ArrayAccess::matrix({parent, times_bit_vector(left, b_entries.bits()), a.rows()}, a.rows(), 1);
        }
        const detail::gf2::Matrix product = detail::gf2::product(left, bit_matrix_of(b_entries, b.rows(), b.columns()),
                                                                 detail::progress_on(meter, work));
        return ArrayAccess::matrix(entries_of(parent, product), a.rows(), b.columns());
    }
    const detail::ExpandedOperands operands{a_entries, b_entries};
    const detail::RightFactor right{parent.state, {operands.right().at(0), b.columns()}, b.rows(), b.columns()};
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
    const CompactArray& entries = detail::entries_of(a);
    const detail::Parent parent = parent_of(entries);
    if (suits_bits(entries, a.rows(), a.columns())) {
        const detail::gf2::Matrix bits = transposed(bit_matrix_of(entries, a.rows(), a.columns()));
        return ArrayAccess::matrix(entries_of(parent, bits), a.columns(), a.rows());
    }
    Packed result = Packed::for_overwrite(parent.state, entries.size());
    transpose_elements(*parent.state, result.at(0), detail::Expanded{entries}.packed().at(0), a.rows(), a.columns());
    return ArrayAccess::matrix(Access::array(parent, std::move(result)), a.columns(), a.rows());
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
