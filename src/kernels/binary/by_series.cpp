// Long products through power series. Cut each operand into 2^m pieces of D bits, and let g be the nimber 2^(D - 1).
// It generates the pieces' field, so a bit matrix writes each piece as a polynomial in g over GF(2). The steps above
// that field use g only as a variable:
//
//     x_0^2 + x_0 = h_0 = g,        x_k^2 + x_k = h_k = h_(k-1) x_(k-1)
//
// Among power series in g, an h with no constant term gives x the two roots r = h + h^2 + h^4 + ... and r + 1, and with
// either of them the next h has no constant term. So the whole tower splits: a block has 2^m values, one for each
// choice of roots, and blocks multiply value by value. A step takes a0 + a1 x to a0 + r a1 and that plus a1, which is
// the butterfly of an additive FFT. A product is then 2^m (1 + 3m/2) products of series, where the recursion has 3^m.
//
// Give g the weight 1 and x_k the weight 1.5^k / 2. Then x^2 = x + h raises no weight, and an operand weighs at most
// D - 2 + 1.5^m. So no piece of the result has a degree above twice that, and the series are cut off there.

#include "kernels/binary/by_series.hpp"

#include "kernels/binary/bit_matrix.hpp"
#include "kernels/binary/working_form.hpp"
#include "kernels/isa/memory.hpp"

#include <nimbers/core/threads.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <mutex>
#include <optional>

namespace nimbers::detail::working {
namespace {

/// The limbs in a piece, as measured on a Skylake. Longer pieces cost more in the matrices, and shorter ones need more
/// terms for their length.
size_t piece_for(size_t size) {
    return size >= size_t{1} << 16 ? 16 : std::min<size_t>(size / 2, 8);
}

/// The series of a block are taken as rows of consecutive pieces. The first steps stay within a row and the rest within
/// a column, so that each can have a thread and stay in the cache.
class SeriesPlan {
public:
    explicit SeriesPlan(size_t size)
        : piece_{piece_for(size)}, pieces_{size / piece_}, columns_{std::min(pieces_ / 2, longest_row)},
          words_{series_words()}, leave_{powers_of_g()}, enter_{to_powers()}, roots_{find_roots()} {}

    void multiply(Word* out, const Word* a, const Word* b, size_t b_stride, size_t count) const {
        const size_t size = piece_ * pieces_, rows = pieces_ / columns_;
        // Without the further cache line, a column would fall into a few sets of the cache.
        const size_t stride = columns_ * words_ + 8;
        const unsigned threads = size < least_threaded_product ? 1 : thread_count();
        Scratch scratch{2 * rows * stride};
        Word *const x = scratch.words(), *const y = x + rows * stride;
        for (size_t k = 0; k < count; ++k, out += size, a += size, b += b_stride) {
            const bool is_new_factor = k == 0 || b_stride != 0;
            const auto enter = [&](size_t i, unsigned) {
                enter_row(x + i * stride, (i < rows ? a : b) + i % rows * columns_ * piece_);
            };
            const auto multiply_column = [&](size_t j, unsigned) {
                const Line left{x + j * words_, stride, rows, columns_ + j, columns_};
                const Line right{y + j * words_, stride, rows, columns_ + j, columns_};
                evaluate(left);
                if (is_new_factor) evaluate(right);
                for (size_t i = 0; i < rows; ++i) multiply_series(left[i], right[i]);
                interpolate(left);
            };
            const auto leave = [&](size_t i, unsigned) { leave_row(out + i * columns_ * piece_, x + i * stride); };
            parallel_for(is_new_factor ? 2 * rows : rows, enter, threads);
            parallel_for(columns_, multiply_column, threads);
            parallel_for(rows, leave, threads);
        }
    }

private:
    /// Enough pieces to pay for the tables of a product of bit matrices.
    static constexpr size_t longest_row = 256;

    /// `count` series, `stride` words apart. After the `choices` of the steps so far, their next root is number `root`.
    struct Line {
        Word* first;
        size_t stride, count, root, choices;

        Word* operator[](size_t i) const { return first + i * stride; }
        /// Those that the next step leaves with the root r, for side 0, or with r + 1.
        Line half(size_t side) const {
            return {first + side * stride, 2 * stride, count / 2, root + (1 + side) * choices, 2 * choices};
        }
    };

    void add(Word* out, const Word* a) const { kernel().add(out, out, a, words_ * sizeof(Word)); }

    void add_product(Word* out, const Word* a, const Word* b) const { kernel().add_low_product(out, a, b, words_); }

    void multiply_series(Word* a, const Word* b) const {
        Scratch product{words_};
        std::fill_n(product.words(), words_, 0);
        add_product(product.words(), a, b);
        std::copy_n(product.words(), words_, a);
    }

    void evaluate(const Line& a) const {
        if (a.count == 1) return;
        for (size_t i = 0; i < a.count; i += 2) {
            add_product(a[i], a[i + 1], &roots_[a.root * words_]);
            add(a[i + 1], a[i]);
        }
        for (const size_t side : {0, 1}) evaluate(a.half(side));
    }

    void interpolate(const Line& a) const {
        if (a.count == 1) return;
        for (const size_t side : {0, 1}) interpolate(a.half(side));
        for (size_t i = 0; i < a.count; i += 2) {
            add(a[i + 1], a[i]);
            add_product(a[i], a[i + 1], &roots_[a.root * words_]);
        }
    }

    void apply(const gf2::Matrix& map, BitRows<Word> out, BitRows<const Word> in) const {
        std::fill_n(out.words, columns_ * out.stride, 0);
        kernel().add_bit_product(out, in, {map[0].data(), map.stride()}, columns_, map.rows(), piece_);
    }

    void enter_row(Word* row, const Word* pieces) const {
        apply(enter_, {row, words_}, {pieces, piece_});
        evaluate({row, words_, columns_, 1, 1});
    }

    void leave_row(Word* pieces, Word* row) const {
        interpolate({row, words_, columns_, 1, 1});
        apply(leave_, {pieces, piece_}, {row, words_});
    }

    size_t terms() const {
        return 128 * piece_ - 3 + static_cast<size_t>(2 * std::pow(1.5, std::countr_zero(pieces_)));
    }
    size_t series_words() const { return (gf2::words_for(terms()) + 3) / 4 * 4; }

    /// Row j is g^j.
    gf2::Matrix powers_of_g() const {
        gf2::Matrix powers{terms(), 64 * piece_};
        powers.flip(0, 0);
        for (size_t j = 1; j < powers.rows(); ++j) {
            std::ranges::copy(powers[j - 1], powers[j].begin());
            times_h(powers[j].data(), piece_);
        }
        return powers;
    }

    /// The inverse of the first D powers.
    gf2::Matrix to_powers() const {
        const size_t bits = 64 * piece_;
        gf2::Matrix pairs{bits, 2 * bits}, result{bits, bits};
        for (size_t j = 0; j < bits; ++j) {
            std::ranges::copy(leave_[j], pairs[j].begin());
            pairs.flip(j, bits + j);
        }
        gf2::eliminate(pairs, bits, gf2::Form::reduced_echelon);
        for (size_t j = 0; j < bits; ++j) std::ranges::copy(pairs[j].subspan(piece_), result[j].begin());
        return result;
    }

    /// Number 2^k + c is the r of step k, where the bits of c are the earlier choices. Each place first holds its h.
    std::vector<Word> find_roots() const {
        std::vector<Word> roots(pieces_ * words_), h(words_), power(2 * words_);
        const auto place = [&](size_t number) { return &roots[number * words_]; };
        *place(1) = 2;
        for (size_t number = 1; number < pieces_; ++number) {
            Word* const r = place(number);
            std::copy_n(r, words_, h.begin());
            // r = h + r^2, so each half of r gives the whole.
            for (size_t known = 2; known < 64 * words_; known *= 2) {
                const size_t half = std::min(gf2::words_for(known), words_ / 2);
                gf2::square(power, {r, half});
                kernel().add(r, h.data(), power.data(), 2 * half * sizeof(Word));
            }
            if (const size_t choices = std::bit_floor(number); 2 * choices < pieces_) {
                add_product(place(number + choices), h.data(), r);
                kernel().add(place(number + 2 * choices), place(number + choices), h.data(), words_ * sizeof(Word));
            }
        }
        return roots;
    }

    /// The limbs in a piece, the pieces in a block and in a row, and the words in a series.
    size_t piece_, pieces_, columns_, words_;
    gf2::Matrix leave_, enter_;
    std::vector<Word> roots_;
};

} // namespace

void multiply_by_series(Word* out, const Word* a, const Word* b, size_t b_stride, size_t size, size_t count) {
    struct Slot {
        std::once_flag made;
        std::optional<SeriesPlan> plan;
    };
    // Never destroyed, so that products may be taken while the program exits.
    static auto* const slots = new std::array<Slot, 64>;
    Slot& slot = (*slots)[static_cast<size_t>(std::countr_zero(size))];
    std::call_once(slot.made, [&] { slot.plan.emplace(size); });
    slot.plan->multiply(out, a, b, b_stride, count);
}

} // namespace nimbers::detail::working
