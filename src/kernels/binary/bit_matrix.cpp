#include "kernels/binary/bit_matrix.hpp"

#include "kernels/kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace nimbers::detail::gf2 {
namespace {

using std::size_t;

/// The kernels are quickest on a multiple of this many words.
constexpr size_t chunk_words = 4;

size_t whole_chunks(size_t width) {
    return width < chunk_words - 1 ? width : (width + chunk_words - 1) / chunk_words * chunk_words;
}

/// Rows that lie a multiple of a large power of two apart would compete for a few sets of the cache.
size_t stride_for(size_t width) {
    const size_t stride = whole_chunks(width);
    return stride != 0 && stride % 32 == 0 ? stride + 8 : stride;
}

size_t lowest_bit(Word a) {
    return static_cast<size_t>(std::countr_zero(a));
}

/// The reduced echelon form of up to 64 columns, grown from one row at a time.
struct Panel {
    Word pivots = 0;
    size_t rank = 0;
    /// For each pivot, its row, and which of the accepted rows that is the sum of.
    std::array<Word, 64> rows{}, recipes{};

    /// Accepts a row unless it depends on the earlier ones.
    bool accept(Word row) {
        Word recipe = Word{1} << rank;
        for (Word rest = row & pivots; rest != 0; rest &= rest - 1) {
            row ^= rows[lowest_bit(rest)];
            recipe ^= recipes[lowest_bit(rest)];
        }
        if (row == 0) return false;
        const size_t pivot = lowest_bit(row);
        for (size_t i = 0; i < pivot; ++i) {
            const Word has_it = -(rows[i] >> pivot & 1);
            rows[i] ^= row & has_it;
            recipes[i] ^= recipe & has_it;
        }
        rows[pivot] = row;
        recipes[pivot] = recipe;
        pivots |= Word{1} << pivot;
        ++rank;
        return true;
    }
};

} // namespace

Matrix::Matrix(size_t rows, size_t columns)
    : rows_{rows}, columns_{columns}, stride_{stride_for(width())}, words_(rows * stride_) {}

Matrix product(const Matrix& a, const Matrix& b, const Progress& progress) {
    constexpr size_t rows_per_report = 512;
    Matrix c{a.rows(), b.columns()};
    for (size_t first = 0; first < a.rows(); first += rows_per_report) {
        if (progress) progress(first, a.rows());
        kernel().add_bit_product({c[first].data(), c.stride()}, {a[first].data(), a.stride()},
                                 {b[0].data(), b.stride()}, std::min(rows_per_report, a.rows() - first), b.rows(),
                                 whole_chunks(b.width()));
    }
    return c;
}

Matrix transposed(const Matrix& a) {
    Matrix result{a.columns(), a.rows()};
    for (size_t i = 0; i < result.width(); ++i) {
        for (size_t j = 0; j < a.width(); j += BitSquares::count) {
            const size_t words = std::min(BitSquares::count, a.width() - j);
            BitSquares squares{};
            for (size_t k = 0; k < 64 && 64 * i + k < a.rows(); ++k)
                std::copy_n(&a[64 * i + k][j], words, squares.rows[k]);
            kernel().transpose(squares);
            for (size_t k = 0; k < std::min(64 * words, a.columns() - 64 * j); ++k)
                result[64 * j + k][i] = squares.rows[k % 64][k / 64];
        }
    }
    return result;
}

// A word of columns at a time: find rows that span them, reduce those by one product, and clear the columns in all
// other rows by another.
std::vector<size_t> eliminate(Matrix& a, size_t columns, Form form, const Progress& progress) {
    std::vector<size_t> pivots;
    pivots.reserve(std::min(a.rows(), columns));
    std::vector<Word> entries(a.rows());
    for (size_t word = 0; 64 * word < columns && pivots.size() < a.rows(); ++word) {
        if (progress) progress(64 * word, columns);
        const size_t top = pivots.size();
        const Word wanted = ~Word{0} >> (64 - std::min<size_t>(columns - 64 * word, 64));
        Panel panel;
        for (size_t i = top; i < a.rows() && panel.pivots != wanted; ++i) {
            if (!panel.accept(a[i][word] & wanted) || i == top + panel.rank - 1) continue;
            std::ranges::swap_ranges(a[i], a[top + panel.rank - 1]);
        }
        if (panel.rank == 0) continue;

        // Row k of `leading` has the panel's pivot number k.
        const size_t start = word - word % chunk_words, width = whole_chunks(a.width()) - start;
        Matrix leading{panel.rank, 64 * width};
        std::array<Word, 64> recipes{};
        for (Word rest = panel.pivots; rest != 0; rest &= rest - 1) {
            recipes[pivots.size() - top] = panel.recipes[lowest_bit(rest)];
            pivots.push_back(64 * word + lowest_bit(rest));
        }
        kernel().add_bit_product({leading[0].data(), leading.stride()}, {recipes.data(), 1},
                                 {&a[top][start], a.stride()}, panel.rank, panel.rank, width);

        const size_t first = form == Form::echelon ? pivots.size() : 0;
        for (size_t i = first; i < a.rows(); ++i) {
            entries[i] = a[i][word];
            // Closes up the columns that have no pivot.
            for (Word gaps = ~panel.pivots & (std::bit_floor(panel.pivots) - 1); gaps != 0;
                 gaps = (gaps & (gaps - 1)) >> 1) {
                const Word below = (gaps & -gaps) - 1;
                entries[i] = (entries[i] & below) | (entries[i] >> 1 & ~below);
            }
        }
        if (first < a.rows()) {
            kernel().add_bit_product({&a[first][start], a.stride()}, {&entries[first], 1},
                                     {leading[0].data(), leading.stride()}, a.rows() - first, panel.rank, width);
        }
        for (size_t k = 0; k < panel.rank; ++k) std::ranges::copy(leading[k], &a[top + k][start]);
    }
    return pivots;
}

} // namespace nimbers::detail::gf2
