#include "models/embeddings/linear_map.hpp"

#include <nimbers/algebra/matrix.hpp>

#include "core/digit_radix.hpp"
#include "kernels/kernel.hpp"

#include <algorithm>
#include <bit>

namespace nimbers::detail {
namespace {

constexpr std::size_t words_for_bits(std::size_t bits) noexcept {
    return (bits + 63) / 64;
}

/// Vectors of bits, all of one length, side by side.
class BitVectors {
public:
    BitVectors(std::size_t count, std::size_t width) : width_{width}, words_(count * width) {}

    std::size_t width() const noexcept { return width_; }
    Word* operator[](std::size_t i) noexcept { return words_.data() + i * width_; }
    const Word* operator[](std::size_t i) const noexcept { return words_.data() + i * width_; }

    bool bit(std::size_t i, std::size_t place) const noexcept {
        return ((*this)[i][place / 64] >> place % 64 & 1) != 0;
    }

    /// Adds vector i to `out`, or only its words from `begin` to `end`.
    void add_to(Word* out, std::size_t i) const { add_to(out, i, 0, width_); }
    void add_to(Word* out, std::size_t i, std::size_t begin, std::size_t end) const {
        const Word* const vector = (*this)[i];
        if (end - begin > short_width) {
            return kernel().add(out + begin, out + begin, vector + begin, (end - begin) * sizeof(Word));
        }
        for (; begin < end; ++begin) out[begin] ^= vector[begin];
    }

    /// Makes vector `at + mask` the sum of the vectors that the mask picks among `count` of `terms`, from `first` on.
    void tabulate_sums(std::size_t at, const BitVectors& terms, std::size_t first, std::size_t count) noexcept {
        for (std::size_t mask = 1; mask < std::size_t{1} << count; ++mask) {
            const Word* const rest = (*this)[at + (mask & (mask - 1))];
            const Word* const term = terms[first + static_cast<std::size_t>(std::countr_zero(mask))];
            std::transform(rest, rest + width_, term, (*this)[at + mask], std::bit_xor{});
        }
    }

    /// Up to this many words, a plain loop is quicker than a call of the kernel.
    static constexpr std::size_t short_width = 7;

private:
    std::size_t width_;
    std::vector<Word> words_;
};

/// Gauss-Jordan elimination on independent images of `image_words` words, each followed by a row of the identity.
/// Returns for each a place where it alone has a 1. It takes a group of them for each pass through memory, and
/// tabulates their sums eight at a time (the method of the Four Russians).
std::vector<std::size_t> eliminate_bits(BitVectors& vectors, std::size_t count, std::size_t image_words,
                                        const Job& job) {
    constexpr std::size_t group = 32;
    constexpr std::size_t window = 8;
    std::vector<std::size_t> pivots(count);
    BitVectors sums{(std::min(group, count) + window - 1) / window << window, vectors.width()};
    for (std::size_t first = 0; first < count; first += group) {
        checkpoint(job, "inverting a matrix", first, count);
        const std::size_t end = std::min(first + group, count);
        // The group is zero outside these words.
        std::size_t begin_word = image_words;
        const std::size_t end_word = image_words + words_for_bits(end);
        for (std::size_t i = first; i < end; ++i) {
            std::size_t word = 0;
            while (vectors[i][word] == 0) ++word;
            begin_word = std::min(begin_word, word);
            pivots[i] = 64 * word + static_cast<std::size_t>(std::countr_zero(vectors[i][word]));
            for (std::size_t other = first; other < end; ++other) {
                if (other != i && vectors.bit(other, pivots[i])) vectors.add_to(vectors[other], i, word, end_word);
            }
        }
        const auto sums_from = [&](std::size_t start) { return (start - first) / window << window; };
        for (std::size_t start = first; start < end; start += window) {
            sums.tabulate_sums(sums_from(start), vectors, start, std::min(window, end - start));
        }
        for (std::size_t other = 0; other < count; ++other) {
            if (other >= first && other < end) continue;
            for (std::size_t start = first; start < end; start += window) {
                std::size_t mask = 0;
                for (std::size_t i = std::min(start + window, end); i-- > start;) {
                    mask = mask << 1 | std::size_t{vectors.bit(other, pivots[i])};
                }
                if (mask != 0) sums.add_to(vectors[other], sums_from(start) + mask, begin_word, end_word);
            }
        }
    }
    return pivots;
}

/// For p = 2: a table of the images of every value of each window of bits.
class BitMap final : public LinearMap {
public:
    BitMap(std::size_t rows, std::size_t columns, const BitVectors& images)
        : LinearMap{rows, columns}, window_{widest_window(columns * images.width())},
          table_{(columns + window_ - 1) / window_ << window_, images.width()} {
        for (std::size_t first = 0; first < columns; first += window_) {
            table_.tabulate_sums(first / window_ << window_, images, first, std::min(window_, columns - first));
        }
    }

    Integer apply(const Integer& label) const override {
        Integer image;
        const auto width = static_cast<mp_size_t>(table_.width());
        Word* const out = mpz_limbs_write(mpz(image), width);
        if (table_.width() <= BitVectors::short_width) {
            for (std::size_t word = 0; word < table_.width(); ++word) out[word] = image_word(limbs(label), word);
        } else {
            std::fill_n(out, width, 0);
            for_each_entry(limbs(label), [&](std::size_t entry) { table_.add_to(out, entry); });
        }
        mpz_limbs_finish(mpz(image), width);
        return image;
    }

    Word apply_word(Word label) const override { return image_word({&label, 1}, 0); }

private:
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
        // Each vector is an image followed by the label that it is the image of.
        const std::size_t image_words = table_.width();
        const std::size_t label_words = words_for_bits(columns());
        BitVectors pairs{columns(), image_words + label_words};
        for (std::size_t j = 0; j < columns(); ++j) {
            std::copy_n(table_[(j / window_ << window_) + (std::size_t{1} << j % window_)], image_words, pairs[j]);
            pairs[j][image_words + j / 64] = Word{1} << j % 64;
        }
        const std::vector<std::size_t> pivots = eliminate_bits(pairs, columns(), image_words, job);
        BitVectors labels{rows(), label_words};
        for (std::size_t j = 0; j < columns(); ++j) std::copy_n(pairs[j] + image_words, label_words, labels[pivots[j]]);
        return std::make_shared<BitMap>(columns(), rows(), labels);
    }

    std::size_t window_;
    std::size_t windows_per_word_ = 64 / window_;
    BitVectors table_;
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
        BitVectors images{columns.size(), words_for_bits(rows)};
        for (std::size_t j = 0; j < columns.size(); ++j) std::ranges::copy(limbs(columns[j]), images[j]);
        return std::make_shared<BitMap>(rows, columns.size(), images);
    }
    const Radix radix{p};
    std::vector<std::uint32_t> entries(rows * columns.size());
    for (std::size_t j = 0; j < columns.size(); ++j) std::ranges::copy(radix.digits(columns[j]), &entries[j * rows]);
    return std::make_shared<DigitMap>(p, rows, columns.size(), std::move(entries));
}

} // namespace nimbers::detail
