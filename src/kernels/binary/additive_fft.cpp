// The Frobenius additive FFT of Chen, Cheng, Kuo, Li and Yang (2018).
//
// Cantor's basis of GF(2^64) has v_0 = 1 and v_k^2 + v_k = v_(k-1). Point number i is the sum of the v_k for the bits k
// of i. The polynomial s_k, which is x^2 + x composed k times, vanishes on the first 2^k points and sends v_j to
// v_(j-k). Let X_i be the product of the s_k for the bits k of i. In the basis of the X_i, a polynomial f + s_k g is
// f + c g on one coset of those points, where s_k is c, and f + (c + 1) g on the next: that is a butterfly.
//
// A polynomial over GF(2) has conjugate values at conjugate points. The 2^n points v_(n+32) + point i have 64
// conjugates each, all different, so the values there determine 2^n whole words of coefficients. The first six layers
// of butterflies then shrink to one linear map, from 64 bits that lie 2^n apart to an element.

#include "kernels/binary/additive_fft.hpp"

#include "kernels/binary/tables.hpp"
#include "kernels/isa/memory.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace nimbers::detail::gf2 {
namespace {

/// Divides blocks of 2^(level + 1) coefficients by x^(2^level) + x^(2^shift_level).
struct Fold {
    unsigned level, shift_level;
};

/// The folds that go from powers of x to the X_i, on the bits of i from `low` up to `high`. For k a power of two, s_k
/// is x^(2^k) + x; so expand in powers of s_k, and convert on each side of k. Leaves out the bits below `least`.
void list_folds(std::vector<Fold>& folds, unsigned low, unsigned high, unsigned least) {
    if (high - low < 2 || high <= least) return;
    const unsigned k = std::bit_floor(high - low - 1);
    for (unsigned level = high; level-- > low + k;) folds.push_back({level, level - k});
    list_folds(folds, low + k, high, least);
    list_folds(folds, low, low + k, least);
}

/// The folds on this many low bits of i would move bits within words. They commute with the map to elements, and so
/// wait until each coefficient is a word.
constexpr unsigned late_levels = 8;

/// This many words are worked on together in the first cache, and this many in the second.
constexpr size_t near_words = 2 * FftTables::twiddles, far_words = size_t{1} << 15;

/// Makes the folds on coefficients of 2^unit_level bits, in their order. Consecutive ones with blocks that fit in a
/// cache are made a stretch at a time.
void run_folds(Words a, std::span<const Fold> folds, unsigned unit_level, bool undo) {
    const size_t stretch = a.size() > far_words ? far_words : near_words;
    const auto half_of = [=](Fold fold) { return size_t{1} << (fold.level + unit_level - 6); };
    while (!folds.empty()) {
        size_t count = 0;
        while (a.size() > stretch && count < folds.size() && half_of(folds[count]) < stretch) ++count;
        if (count == 0) {
            const size_t half = half_of(folds[count++]);
            kernel().fft.fold[undo](a.data(), half, a.size() / (2 * half),
                                    size_t{1} << (folds[0].shift_level + unit_level));
        } else {
            for (size_t at = 0; at < a.size(); at += stretch) {
                run_folds(a.subspan(at, stretch), folds.first(count), unit_level, undo);
            }
        }
        folds = folds.subspan(count);
    }
}

/// Converts the first 2^levels coefficients of each block, on all bits of their index but the `least` lowest.
void change_basis(Words a, unsigned levels, unsigned least, unsigned unit_level, bool undo) {
    std::vector<Fold> folds;
    list_folds(folds, 0, levels, least);
    if (undo) std::ranges::reverse(folds);
    run_folds(a, folds, unit_level, undo);
}

unsigned log_of(size_t power) {
    return static_cast<unsigned>(std::countr_zero(power));
}

class Transform {
public:
    /// On 2^levels points.
    explicit Transform(unsigned levels) : levels_{levels} {}

    /// `bits` is scratch.
    void evaluate(Word* values, ConstWords a, Word* bits) const {
        const size_t used = std::bit_ceil(a.size());
        std::fill(std::copy(a.begin(), a.end(), bits), bits + std::max(used, row_words()), 0);
        change_basis({bits, used}, log_of(used) + 6, late_levels, 0, false);
        const size_t rows = (used + row_words() - 1) / row_words();
        for (size_t first = 0; first < row_words(); first += BitSquares::count) {
            BitSquares squares{};
            for (size_t j = 0; j < rows; ++j)
                std::copy_n(bits + j * row_words() + first, BitSquares::count, squares.rows[j]);
            kernel().transpose(squares);
            const auto enter = [&]<class Column>(Column) {
                for (size_t k = 0; k < BitSquares::count; ++k) {
                    Word* const out = values + 64 * (first + k);
                    for (size_t i = 0; i < 64; ++i) out[i] = tables_.enter(static_cast<Column>(squares.rows[i][k]));
                }
            };
            rows <= 32 ? enter(std::uint32_t{}) : enter(Word{});
        }
        change_basis({values, size_t{1} << levels_}, late_levels, 0, 6, false);
        butterflies(values, 0, size_t{1} << levels_, false);
    }

    /// Spoils the values.
    void interpolate(Word* bits, Word* values) const {
        butterflies(values, 0, size_t{1} << levels_, true);
        change_basis({values, size_t{1} << levels_}, late_levels, 0, 6, true);
        for (size_t first = 0; first < row_words(); first += BitSquares::count) {
            BitSquares squares;
            for (size_t k = 0; k < BitSquares::count; ++k) {
                for (size_t i = 0; i < 64; ++i) squares.rows[i][k] = tables_.leave(values[64 * (first + k) + i]);
            }
            kernel().transpose(squares);
            for (size_t j = 0; j < 64; ++j)
                std::copy_n(squares.rows[j], BitSquares::count, bits + j * row_words() + first);
        }
        change_basis({bits, size_t{1} << levels_}, levels_ + 6, late_levels, 0, true);
    }

private:
    size_t row_words() const { return size_t{1} << (levels_ - 6); }

    void layer(Word* values, size_t first, size_t size, unsigned k, bool undo) const {
        const Word offset = tables_.points((first + (Word{1} << (levels_ + 32))) >> k);
        kernel().fft.butterflies[undo](values + first, size_t{1} << k, size >> (k + 1), tables_.even_points, offset);
    }

    /// Depth first, so that most layers run in the cache.
    void butterflies(Word* values, size_t first, size_t size, bool undo) const {
        const unsigned layers = log_of(size);
        if (size <= near_words) {
            for (unsigned i = 0; i < layers; ++i) layer(values, first, size, undo ? i : layers - 1 - i, undo);
            return;
        }
        if (!undo) layer(values, first, size, layers - 1, false);
        butterflies(values, first, size / 2, undo);
        butterflies(values, first + size / 2, size / 2, undo);
        if (undo) layer(values, first, size, layers - 1, true);
    }

    unsigned levels_;
    const FftTables& tables_ = fft_tables();
};

} // namespace

void multiply_by_fft(Words out, ConstWords a, ConstWords b) {
    const size_t size = std::max(std::bit_ceil(a.size() + b.size()), 64 * BitSquares::count);
    const Transform transform{log_of(size)};
    Scratch scratch{3 * size};
    Word *const x = scratch.words(), *const y = x + size, *const bits = y + size;
    transform.evaluate(x, a, bits);
    transform.evaluate(y, b, bits);
    kernel().limbs.multiply(x, x, y, size);
    transform.interpolate(bits, x);
    std::copy_n(bits, a.size() + b.size(), out.begin());
}

} // namespace nimbers::detail::gf2
