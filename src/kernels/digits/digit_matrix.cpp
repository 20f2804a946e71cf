#include "kernels/digits/digit_matrix.hpp"

#include "kernels/aligned_scratch.hpp"
#include "kernels/digits/complex_lanes.hpp"
#include "kernels/digits/real_digits.hpp"

#include <algorithm>
#include <cstring>

// A digit of the right factor stays whole. For a large p, each row of the left one becomes two *lines*, of its low
// pieces and of its high ones. A *tile* of the product, a few lines by two vectors, is summed in registers.

namespace nimbers::detail {
namespace {

constexpr std::size_t tile_lines = 6;

/// How many products of a piece and a digit may be summed, with room left to join two such sums.
std::size_t exact_depth(const DigitModulus& modulus, const DigitPieces& pieces) noexcept {
    const double largest_product = pieces.largest() * static_cast<double>(modulus.p()) / 2;
    return static_cast<std::size_t>((DigitPieces::largest_sum - 0x1p48) / largest_product);
}

template <class Reals>
struct Tile {
    static constexpr std::size_t width = 2 * fourier::lanes_of<Reals>;

    double sums[tile_lines][width];

    /// `strip` is depth by width, and aligned.
    [[gnu::always_inline]] void multiply(const double* lines, std::size_t pitch, const double* strip,
                                         std::size_t depth) {
        Reals low[tile_lines]{};
        Reals high[tile_lines]{};
#pragma GCC unroll 2
        for (std::size_t k = 0; k < depth; ++k) {
            Reals first;
            Reals second;
            std::memcpy(&first, strip + k * width, sizeof first);
            std::memcpy(&second, strip + k * width + width / 2, sizeof second);
#pragma GCC unroll 6
            for (std::size_t i = 0; i < tile_lines; ++i) {
                low[i] += first * lines[i * pitch + k];
                high[i] += second * lines[i * pitch + k];
            }
        }
#pragma GCC unroll 6
        for (std::size_t i = 0; i < tile_lines; ++i) {
            const Reals first = low[i];
            const Reals second = high[i];
            std::memcpy(sums[i], &first, sizeof first);
            std::memcpy(sums[i] + width / 2, &second, sizeof second);
        }
    }

    template <class Digit>
    [[gnu::always_inline]] void add_to(DigitRows<Digit> out, std::size_t rows, std::size_t columns,
                                       DigitModulus modulus, DigitPieces pieces) {
        for (std::size_t i = 0; i < rows; ++i) {
            double whole[width];
            if (pieces.count() == 2) {
                for (std::size_t j = 0; j < width; ++j) whole[j] = pieces.join(sums[2 * i + 1][j], sums[2 * i][j]);
            } else {
                std::memcpy(whole, sums[i], sizeof whole);
            }
            Digit digits[width];
            for (std::size_t j = 0; j < width; ++j) digits[j] = static_cast<Digit>(pieces.digit(whole[j]));
            Digit* const row = out[i];
            if (columns == width) {
                for (std::size_t j = 0; j < width; ++j) digits[j] = modulus.add(digits[j], row[j]);
                std::memcpy(row, digits, sizeof digits);
            } else {
                for (std::size_t j = 0; j < columns; ++j) row[j] = modulus.add(digits[j], row[j]);
            }
        }
    }
};

} // namespace

template <class Digit>
void add_digit_matrix_product(const DigitModulus& modulus, DigitRows<Digit> sum, DigitRows<const Digit> left,
                              DigitRows<const Digit> right, std::size_t rows, std::size_t depth, std::size_t columns) {
    if (rows == 0 || depth == 0) return;
    // Reducing after fewer products than the first costs more than a second piece; the second fills the cache.
    constexpr std::size_t least_block = 32;
    constexpr std::size_t most_block = 256;
    const DigitPieces pieces{modulus, exact_depth(modulus, {modulus, 1}) >= least_block ? 1U : 2U};
    const std::size_t blocks = (depth - 1) / std::min(exact_depth(modulus, pieces), most_block / pieces.count()) + 1;
    const std::size_t block = (depth - 1) / blocks + 1;
    const std::size_t pitch = (block + 7) / 8 * 8 | 8; // An odd number of cache lines.
    const std::size_t tile_rows = tile_lines / pieces.count();
    const std::size_t line_count = (rows + tile_rows - 1) / tile_rows * tile_lines;
    const AlignedScratch<double> room{line_count * pitch + block * Tile<fourier::FourReals>::width};
    double* const lines = room.data();
    double* const strip = lines + line_count * pitch;
    std::fill(lines + rows * pieces.count() * pitch, strip, 0.0);

    fourier::with_real_lanes([=]<class Reals>(std::type_identity<Reals>) __attribute__((always_inline)) {
        constexpr std::size_t width = Tile<Reals>::width;
        for (std::size_t first = 0; first < depth; first += block) {
            const std::size_t terms = std::min(block, depth - first);
            for (std::size_t i = 0; i < rows; ++i) {
                pieces.split(lines + i * pieces.count() * pitch, pitch, left[i] + first, terms);
            }
            for (std::size_t column = 0; column < columns; column += width) {
                const std::size_t taken = std::min(width, columns - column);
                for (std::size_t k = 0; k < terms; ++k) {
                    Digit digits[width]{};
                    if (taken == width) {
                        std::memcpy(digits, right[first + k] + column, sizeof digits);
                    } else {
                        std::copy_n(right[first + k] + column, taken, digits);
                    }
                    for (std::size_t j = 0; j < width; ++j) strip[k * width + j] = pieces.balanced(digits[j]);
                }
                for (std::size_t i = 0; i < rows; i += tile_rows) {
                    Tile<Reals> tile;
                    tile.multiply(lines + i * pieces.count() * pitch, pitch, strip, terms);
                    tile.add_to(DigitRows<Digit>{sum[i] + column, sum.pitch}, std::min(tile_rows, rows - i), taken,
                                modulus, pieces);
                }
            }
        }
    });
}

template void add_digit_matrix_product(const DigitModulus&, DigitRows<std::uint8_t>, DigitRows<const std::uint8_t>,
                                       DigitRows<const std::uint8_t>, std::size_t, std::size_t, std::size_t);
template void add_digit_matrix_product(const DigitModulus&, DigitRows<std::uint32_t>, DigitRows<const std::uint32_t>,
                                       DigitRows<const std::uint32_t>, std::size_t, std::size_t, std::size_t);

} // namespace nimbers::detail
