#include "models/embeddings/linear_map.hpp"

#include <nimbers/algebra/matrix.hpp>

#include "core/digit_radix.hpp"
#include "kernels/binary/bit_matrix.hpp"

#include <algorithm>
#include <functional>

namespace nimbers::detail {
namespace {

/// For p = 2: a table of the images of every value of each window of bits.
class BitMap final : public LinearMap {
public:
    BitMap(std::size_t rows, std::size_t columns, const gf2::Matrix& images)
        : LinearMap{rows, columns}, window_{widest_window(columns * images.width())},
          table_{(columns + window_ - 1) / window_ << window_, rows} {
        for (std::size_t j = 0; j < columns; ++j) {
            const std::size_t earlier = std::size_t{1} << j % window_, start = j / window_ << window_;
            for (std::size_t entry = start; entry < start + earlier; ++entry) {
                std::ranges::transform(table_[entry], images[j], table_[entry + earlier].begin(), std::bit_xor{});
            }
        }
    }

    Integer apply(const Integer& label) const override {
        Integer image;
        const auto width = static_cast<mp_size_t>(table_.width());
        Word* const out = mpz_limbs_write(mpz(image), width);
        if (table_.width() <= short_width) {
            for (std::size_t word = 0; word < table_.width(); ++word) out[word] = image_word(limbs(label), word);
        } else {
            std::fill_n(out, width, 0);
            for_each_entry(limbs(label), [&](std::size_t entry) { gf2::add({out, table_.width()}, table_[entry]); });
        }
        mpz_limbs_finish(mpz(image), width);
        return image;
    }

    Word apply_word(Word label) const override { return image_word({&label, 1}, 0); }

private:
    /// Up to this many words, a plain loop is quicker than a call of the kernel.
    static constexpr std::size_t short_width = 7;

    /// Bytes while the table stays in the cache, and narrower windows to bound its memory.
    static std::size_t widest_window(std::size_t matrix_words) noexcept {
        return matrix_words <= 1 << 10 ? 8 : matrix_words <= 1 << 18 ? 4 : 2;
    }

    /// Visits the entries of the table whose sum is the image.
    template <class Visit>
    void for_each_entry(std::span<const Word> label, Visit visit) const {
        const std::size_t values = std::size_t{1} << window_;
        for (std::size_t i = 0; i < label.size(); ++i) {
            std::size_t start = i * windows_per_word_ * values;
            for (Word rest = label[i]; rest != 0; rest >>= window_, start += values)
                visit(start + (rest & (values - 1)));
        }
    }

    Word image_word(std::span<const Word> label, std::size_t word) const {
        Word sum = 0;
        for_each_entry(label, [&](std::size_t entry) { sum ^= table_[entry][word]; });
        return sum;
    }

    LinearMapPointer make_left_inverse(const Job& job) const override {
        // Each row is an image followed by the label that it is the image of.
        const std::size_t image_words = table_.width();
        gf2::Matrix pairs{columns(), 64 * image_words + columns()};
        for (std::size_t j = 0; j < columns(); ++j) {
            std::ranges::copy(table_[(j / window_ << window_) + (std::size_t{1} << j % window_)], pairs[j].begin());
            pairs.flip(j, 64 * image_words + j);
        }
        const std::vector<std::size_t> pivots =
            gf2::eliminate(pairs, rows(), gf2::Form::reduced_echelon, [&](std::size_t done, std::size_t total) {
                checkpoint(job, "inverting a matrix", done, total);
            });
        gf2::Matrix labels{rows(), columns()};
        for (std::size_t j = 0; j < pivots.size(); ++j) {
            std::ranges::copy(pairs[j].subspan(image_words), labels[pivots[j]].begin());
        }
        return std::make_shared<BitMap>(columns(), rows(), labels);
    }

    std::size_t window_;
    std::size_t windows_per_word_ = 64 / window_;
    gf2::Matrix table_;
};

/// For odd p: the digits of the matrix, column by column.
class DigitMap final : public LinearMap {
public:
    DigitMap(Word p, std::size_t rows, std::size_t columns, std::vector<std::uint32_t> entries)
        : LinearMap{rows, columns}, radix_{p}, entries_{std::move(entries)} {}

    Integer apply(const Integer& label) const override {
        const WordDivisor p{radix_.base()};
        const Word terms_per_word = (~Word{0} - p.value()) / ((p.value() - 1) * (p.value() - 1));
        std::vector<Word> sums(rows());
        const std::uint32_t* column = entries_.data();
        Word terms = 0;
        for (const Word digit : radix_.digits(label)) {
            if (terms++ == terms_per_word) {
                for (Word& sum : sums) sum = p.remainder(sum);
                terms = 1;
            }
            for (Word& sum : sums) sum += digit * *column++;
        }
        std::vector<std::uint32_t> digits(rows());
        for (std::size_t i = 0; i < rows(); ++i) digits[i] = static_cast<std::uint32_t>(p.remainder(sums[i]));
        return radix_.from_digits(digits);
    }

private:
    LinearMapPointer make_left_inverse(const Job& job) const override {
        // Each row is an image followed by the label that it is the image of.
        const PrimeField prime{radix_.base()};
        Matrix pairs(prime, columns(), rows() + columns());
        for (std::size_t j = 0; j < columns(); ++j) {
            for (std::size_t i = 0; i < rows(); ++i) pairs.set(j, i, prime.element(entries_[j * rows() + i]));
            pairs.set(j, rows() + j, prime.one());
        }
        pairs = reduced_echelon_form(pairs, job);
        std::vector<std::uint32_t> labels(rows() * columns());
        for (std::size_t j = 0, pivot = 0; j < columns(); ++j) {
            while (pairs(j, pivot).is_zero()) ++pivot;
            for (std::size_t i = 0; i < columns(); ++i) {
                labels[pivot * columns() + i] = static_cast<std::uint32_t>(low_word(pairs(j, rows() + i).label()));
            }
        }
        return std::make_shared<DigitMap>(radix_.base(), columns(), rows(), std::move(labels));
    }

    Radix radix_;
    std::vector<std::uint32_t> entries_;
};

} // namespace

LinearMapPointer make_linear_map(Word p, std::size_t rows, std::span<const Integer> columns) {
    if (p == 2) {
        gf2::Matrix images{columns.size(), rows};
        for (std::size_t j = 0; j < columns.size(); ++j) std::ranges::copy(limbs(columns[j]), images[j].begin());
        return std::make_shared<BitMap>(rows, columns.size(), images);
    }
    const Radix radix{p};
    std::vector<std::uint32_t> entries(rows * columns.size());
    for (std::size_t j = 0; j < columns.size(); ++j) std::ranges::copy(radix.digits(columns[j]), &entries[j * rows]);
    return std::make_shared<DigitMap>(p, rows, columns.size(), std::move(entries));
}

} // namespace nimbers::detail
