#pragma once

#include <nimbers/algebra/detail/array.hpp>
#include <nimbers/algebra/detail/values.hpp>
#include <nimbers/algebra/polynomial.hpp>
#include <nimbers/core/job.hpp>

#include <cstddef>
#include <initializer_list>
#include <iosfwd>
#include <optional>
#include <vector>

namespace nimbers {

/// A matrix over a finite field or a whole tower, with its entries packed row by row: over GF(2), one bit each.
/// Rows and columns count from 0.
/// Operands meet in the larger field, as elements do. Wrong shapes throw DomainError, fields that do not mix
/// FieldMismatch, and a result past limits::array_bytes or limits::algebra_work LimitExceeded.
class Matrix {
public:
    /// Zeros.
    Matrix(const Field& field, const detail::IntegerArgument& rows, const detail::IntegerArgument& columns);
    /// From its rows, as labels or as elements: Matrix{field, {{1, 2, 3}, {4, 5, 6}}}.
    Matrix(const Field& field, std::initializer_list<std::initializer_list<detail::Entry>> rows)
        : Matrix(from_rows(field, rows)) {}
    template <detail::EntryRows Rows>
    Matrix(const Field& field, const Rows& rows) : Matrix(from_rows(field, rows)) {}

    [[nodiscard]] static Matrix identity(const Field& field, const detail::IntegerArgument& size);

    [[nodiscard]] Field field() const { return entries_.field(); }
    [[nodiscard]] std::size_t rows() const noexcept { return rows_; }
    [[nodiscard]] std::size_t columns() const noexcept { return columns_; }

    /// A copy of one entry, const so that assigning to it does not compile: `set` changes an entry.
    [[nodiscard]] const Element operator()(std::size_t row, std::size_t column) const;
    /// Stores a label or an element. Throws as Field::element does.
    void set(std::size_t row, std::size_t column, const detail::Entry& value);
    [[nodiscard]] std::vector<Element> row(std::size_t row) const;
    [[nodiscard]] std::vector<Element> column(std::size_t column) const;

    Matrix& operator+=(const Matrix& other) { return *this = *this + other; }
    Matrix& operator-=(const Matrix& other) { return *this = *this - other; }
    Matrix& operator*=(const Matrix& other) { return *this = *this * other; }

    friend Matrix operator+(const Matrix& a, const Matrix& b);
    friend Matrix operator-(const Matrix& a, const Matrix& b);
    friend Matrix operator*(const Matrix& a, const Matrix& b);
    friend Matrix operator-(const Matrix& a);
    friend Matrix operator*(const Element& scalar, const Matrix& a);
    friend Matrix operator*(const Matrix& a, const Element& scalar) { return scalar * a; }
    /// The product with a column vector.
    friend std::vector<Element> operator*(const Matrix& a, const std::vector<Element>& column);

    /// The same shape, and entries that are equal as elements.
    friend bool operator==(const Matrix& a, const Matrix& b);

    /// Writes the labels, with spaces between entries and a line break between rows.
    friend std::ostream& operator<<(std::ostream& stream, const Matrix& a);

private:
    friend struct detail::ArrayAccess;
    Matrix(detail::CompactArray entries, std::size_t rows, std::size_t columns) noexcept
        : entries_(std::move(entries)), rows_{rows}, columns_{columns} {}

    template <class Rows>
    static Matrix from_rows(const Field& field, const Rows& rows) {
        Matrix a(field, 0, 0);
        for (const auto& entries : rows) a.append_row(FieldArray(field, entries));
        return a;
    }
    void append_row(FieldArray entries);

    detail::CompactArray entries_;
    std::size_t rows_;
    std::size_t columns_;
};

Matrix transpose(const Matrix& a);

/// a * b, as a job.
Matrix multiply(const Matrix& a, const Matrix& b, const Job& job = {});

std::size_t rank(const Matrix& a, const Job& job = {});

/// For a square matrix; 1 if it has no rows.
Element determinant(const Matrix& a, const Job& job = {});

/// For a square matrix. Throws DivisionByZero if it is singular.
Matrix inverse(const Matrix& a, const Job& job = {});

/// The reduced row echelon form, with its zero rows kept at the bottom.
Matrix reduced_echelon_form(const Matrix& a, const Job& job = {});

/// The x with a * x == b whose free variables are zero, or nothing if there is no solution.
std::optional<std::vector<Element>> solve(const Matrix& a, const std::vector<Element>& b, const Job& job = {});
/// The same for every column of b at once.
std::optional<Matrix> solve(const Matrix& a, const Matrix& b, const Job& job = {});

/// A basis of the x with a * x == 0: for each free variable in turn, the solution where it is 1 and the others are 0.
std::vector<std::vector<Element>> kernel(const Matrix& a, const Job& job = {});

// These are for a square matrix.

/// The sum of the diagonal.
Element trace(const Matrix& a);

/// a^exponent for any integer. Throws DivisionByZero for a negative power of a singular matrix.
Matrix pow(const Matrix& a, const detail::IntegerArgument& exponent, const Job& job = {});

/// The determinant of x - a. Cubic in the side.
Polynomial characteristic_polynomial(const Matrix& a, const Job& job = {});

/// The monic polynomial of least degree that is zero at `a`. Always exact, and cubic in the side on average over the
/// vectors that it draws.
Polynomial minimal_polynomial(const Matrix& a, const Job& job = {});

} // namespace nimbers
