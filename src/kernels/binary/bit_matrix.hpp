#pragma once

#include "kernels/binary/carryless.hpp"

#include <functional>
#include <vector>

namespace nimbers::detail::gf2 {

/// Hears now and then how much of the work is done, and may throw to stop it.
using Progress = std::function<void(std::size_t done, std::size_t total)>;

/// A matrix over GF(2). Bit j of a row's words is its entry in column j, and the bits past the last column stay zero.
class Matrix {
public:
    Matrix() = default;
    /// All zeros.
    Matrix(std::size_t rows, std::size_t columns);

    std::size_t rows() const noexcept { return rows_; }
    std::size_t columns() const noexcept { return columns_; }
    /// The words in a row.
    std::size_t width() const noexcept { return words_for(columns_); }
    /// How many words apart the rows start. Those in between are zero.
    std::size_t stride() const noexcept { return stride_; }

    Words operator[](std::size_t row) noexcept { return {words_.data() + row * stride_, width()}; }
    ConstWords operator[](std::size_t row) const noexcept { return {words_.data() + row * stride_, width()}; }

    bool bit(std::size_t row, std::size_t column) const noexcept {
        return ((*this)[row][column / 64] >> column % 64 & 1) != 0;
    }
    void flip(std::size_t row, std::size_t column) noexcept { (*this)[row][column / 64] ^= Word{1} << column % 64; }

    friend bool operator==(const Matrix&, const Matrix&) = default;

private:
    std::size_t rows_ = 0, columns_ = 0, stride_ = 0;
    std::vector<Word> words_;
};

/// For a.columns() equal to b.rows().
Matrix product(const Matrix& a, const Matrix& b, const Progress& progress = {});

Matrix transposed(const Matrix& a);

enum class Form { echelon, reduced_echelon };

/// Brings the first `columns` columns to that form by operations on whole rows, so that any further columns are
/// carried along. Returns the column of each row's pivot, and so as many as the rank.
std::vector<std::size_t> eliminate(Matrix& a, std::size_t columns, Form form, const Progress& progress = {});

} // namespace nimbers::detail::gf2
