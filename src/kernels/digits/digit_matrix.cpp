#include "kernels/digits/digit_matrix.hpp"

#include "kernels/aligned_scratch.hpp"
#include "kernels/digits/real_digits.hpp"
#include "kernels/digits/wide_vectors.hpp"

#include <algorithm>
#include <cstring>
#include <type_traits>

// A digit of the right factor stays whole. For a large p, each row of the left one becomes two *lines*, of its low
// pieces and of its high ones. A *tile* of the product, a few lines by two vectors, is summed in registers. Its lines
// stay in the first-level cache while a block of the right factor, in *strips* of its width, passes from the second.

namespace nimbers::detail {
namespace {

/// How many products of a piece and a digit may be summed, with room left to join two such sums and add a digit.
std::size_t exact_depth(const DigitModulus& modulus, const DigitPieces& pieces) noexcept {
    const double largest_product = pieces.largest() * static_cast<double>(modulus.p()) / 2;
    return static_cast<std::size_t>((DigitPieces::largest_sum - 0x1p48) / largest_product);
}

/// Blocks of the right factor are at most this deep and this wide, to stay in the second-level cache.
constexpr std::size_t deepest_block = 128;
constexpr std::size_t widest_block = 256;
constexpr std::size_t most_tile_lines = 8;
constexpr std::size_t widest_tile = 16;
/// How far apart lines start: an odd number of cache lines.
constexpr std::size_t line_pitch = deepest_block + 8;

template <class Number, std::size_t Lanes>
struct VectorOf {
    using Type [[gnu::vector_size(Lanes * sizeof(Number))]] = Number;
};

/// A product whose right factor is one block, and room for its lines and strips.
template <class Digit>
struct BlockProduct {
    DigitRows<Digit> sum;
    DigitRows<const Digit> left;
    DigitRows<const Digit> right;
    std::size_t rows;
    std::size_t depth;
    std::size_t columns;
    DigitPieces pieces;
    double* lines;
    double* strips;
};

/// Everything is inlined, to take on the caller's instruction set.
template <class Digit, std::size_t Lanes>
struct Tiles : BlockProduct<Digit> {
    using Block = BlockProduct<Digit>;
    using Block::pieces, Block::lines, Block::strips;
    using Block::sum, Block::left, Block::right, Block::rows, Block::depth, Block::columns;
    using Reals = typename VectorOf<double, Lanes>::Type;
    using Signed = typename VectorOf<std::int32_t, Lanes>::Type;
    using Unsigned = typename VectorOf<std::uint32_t, Lanes>::Type;
    using Digits = typename VectorOf<Digit, Lanes>::Type;
    /// GCC widens or narrows a vector well only by a factor of two.
    using Halfway = typename VectorOf<std::conditional_t<sizeof(Digit) == 1, std::uint16_t, Digit>, Lanes>::Type;
    struct [[gnu::may_alias]] Aligned {
        Reals value;
    };

    static constexpr std::size_t width = 2 * Lanes;
    static constexpr std::size_t height = Lanes < 8 ? 6 : most_tile_lines; ///< AVX-512 has twice the registers.

    [[gnu::always_inline]] static Reals& at(double* numbers) { return reinterpret_cast<Aligned*>(numbers)->value; }

    [[gnu::always_inline]] void run() const {
        for (std::size_t k = 0; k < depth; ++k) {
            for (std::size_t column = 0; column < columns; column += width) {
                double* const strip = strips + column * depth + k * width;
                load(at(strip), right[k], column, columns);
                load(at(strip + Lanes), right[k], column + Lanes, columns);
            }
        }
        const std::size_t tile_rows = height / pieces.count();
        for (std::size_t top = 0; top < rows; top += tile_rows) {
            const std::size_t taken = std::min(tile_rows, rows - top);
            for (std::size_t i = 0; i < taken; ++i) write_lines(lines + i * pieces.count() * line_pitch, left[top + i]);
            for (std::size_t column = 0; column < columns; column += width) {
                Reals tile[2][height];
                multiply(tile, strips + column * depth);
                for (std::size_t i = 0; i < taken; ++i) {
                    add_to(sum[top + i], column, &tile[0][i * pieces.count()]);
                    add_to(sum[top + i], column + Lanes, &tile[1][i * pieces.count()]);
                }
            }
        }
    }

    /// The digits of a row from `first` on, with zeros from `end` on.
    [[gnu::always_inline]] void load(Reals& out, const Digit* row, std::size_t first, std::size_t end) const {
        Digits digits;
        if (first + Lanes <= end) {
            std::memcpy(&digits, row + first, sizeof digits);
        } else {
            Digit padded[Lanes];
            for (std::size_t j = 0; j < Lanes; ++j) padded[j] = first + j < end ? row[first + j] : 0;
            std::memcpy(&digits, padded, sizeof digits);
        }
        Unsigned wide = __builtin_convertvector(__builtin_convertvector(digits, Halfway), Unsigned);
        pieces.balance(wide);
        out = __builtin_convertvector(__builtin_convertvector(wide, Signed), Reals);
    }

    [[gnu::always_inline]] void write_lines(double* line, const Digit* row) const {
        for (std::size_t k = 0; k < depth; k += Lanes) {
            load(at(line + k), row, k, depth);
            if (pieces.count() == 2) pieces.split_once(at(line + k), at(line + line_pitch + k));
        }
    }

    [[gnu::always_inline]] void multiply(Reals (&tile)[2][height], double* strip) const {
        Reals low[height];
        Reals high[height];
#pragma GCC unroll 8
        for (std::size_t i = 0; i < height; ++i) low[i] = high[i] = Reals{};
#pragma GCC unroll 2
        for (std::size_t k = 0; k < depth; ++k) {
#pragma GCC unroll 8
            for (std::size_t i = 0; i < height; ++i) {
                low[i] += at(strip + k * width) * lines[i * line_pitch + k];
                high[i] += at(strip + k * width + Lanes) * lines[i * line_pitch + k];
            }
        }
#pragma GCC unroll 8
        for (std::size_t i = 0; i < height; ++i) tile[0][i] = low[i], tile[1][i] = high[i];
    }

    /// `sums` has one vector for each piece.
    [[gnu::always_inline]] void add_to(Digit* row, std::size_t first, const Reals* sums) const {
        Reals total = sums[pieces.count() - 1];
        if (pieces.count() == 2) pieces.join(total, sums[0]);
        Reals earlier;
        load(earlier, row, first, columns);
        total += earlier;
        pieces.reduce(total);
        Unsigned wide = __builtin_convertvector(__builtin_convertvector(total, Signed), Unsigned);
        pieces.unbalance(wide);
        const Digits digits = __builtin_convertvector(__builtin_convertvector(wide, Halfway), Digits);
        if (first + Lanes <= columns) {
            std::memcpy(row + first, &digits, sizeof digits);
        } else {
            for (std::size_t j = 0; first + j < columns; ++j) row[first + j] = digits[j];
        }
    }
};

template <class Digit>
void add_block_product(const BlockProduct<Digit>& block) {
#if defined(__x86_64__)
    if (vector_width() == VectorWidth::widest) return run_with_widest_vectors([&] { Tiles<Digit, 8>{block}.run(); });
    if (has_wide_vectors()) return run_with_wide_vectors([&] { Tiles<Digit, 4>{block}.run(); });
#endif
    Tiles<Digit, 2>{block}.run();
}

} // namespace

template <class Digit>
void add_digit_matrix_product(const DigitModulus& modulus, DigitRows<Digit> sum, DigitRows<const Digit> left,
                              DigitRows<const Digit> right, std::size_t rows, std::size_t depth, std::size_t columns) {
    if (rows == 0 || depth == 0) return;
    constexpr std::size_t least_block = 32; // Reducing after fewer products costs more than a second piece.
    const DigitPieces pieces{modulus, exact_depth(modulus, {modulus, 1}) >= least_block ? 1U : 2U};
    const std::size_t blocks = (depth - 1) / std::min(exact_depth(modulus, pieces), deepest_block) + 1;
    const std::size_t block = (depth - 1) / blocks + 1;
    constexpr std::size_t line_room = most_tile_lines * line_pitch;
    const AlignedScratch<double> room{line_room + block * (std::min(columns, widest_block) + widest_tile)};
    // The last tile may have lines to spare, whose sums are not used.
    for (std::size_t line = rows * pieces.count(); line < most_tile_lines; ++line) {
        std::fill_n(room.data() + line * line_pitch, block, 0.0);
    }
    for (std::size_t column = 0; column < columns; column += widest_block) {
        for (std::size_t first = 0; first < depth; first += block) {
            add_block_product<Digit>({{sum[0] + column, sum.pitch},
                                      {left[0] + first, left.pitch},
                                      {right[first] + column, right.pitch},
                                      rows,
                                      std::min(block, depth - first),
                                      std::min(widest_block, columns - column),
                                      pieces,
                                      room.data(),
                                      room.data() + line_room});
        }
    }
}

template void add_digit_matrix_product(const DigitModulus&, DigitRows<std::uint8_t>, DigitRows<const std::uint8_t>,
                                       DigitRows<const std::uint8_t>, std::size_t, std::size_t, std::size_t);
template void add_digit_matrix_product(const DigitModulus&, DigitRows<std::uint32_t>, DigitRows<const std::uint32_t>,
                                       DigitRows<const std::uint32_t>, std::size_t, std::size_t, std::size_t);

} // namespace nimbers::detail
