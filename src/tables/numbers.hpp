#pragma once

#include <nimbers/core/integer.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace nimbers::detail {

/// A list of natural numbers, any of which may be missing. Those that fit in a word need no allocation of their own.
class Numbers {
public:
    std::size_t size() const noexcept { return words_.size(); }
    /// Roughly the memory in use.
    std::size_t bytes() const noexcept { return size() * sizeof(Word) + long_bytes_; }

    bool is_missing(std::size_t i) const noexcept { return kinds_[i] == Kind::missing; }
    bool is_word(std::size_t i) const noexcept { return kinds_[i] == Kind::word; }
    bool has_long_numbers() const noexcept { return !longs_.empty(); }

    /// Meaningful where is_word.
    const Word* words() const noexcept { return words_.data(); }
    /// For a number that is neither missing nor a word.
    const Integer& long_number(std::size_t i) const noexcept { return longs_[words_[i]]; }
    /// For a number that is not missing.
    std::span<const Word> limbs_of(std::size_t i) const noexcept {
        return is_word(i) ? std::span{words() + i, 1} : limbs(long_number(i));
    }
    /// How many words in a row start at `first`, up to `most`.
    std::size_t count_words(std::size_t first, std::size_t most) const noexcept {
        if (others_ == 0) return most;
        std::size_t count = 0;
        while (count < most && is_word(first + count)) ++count;
        return count;
    }

    std::optional<Integer> operator[](std::size_t i) const {
        if (is_missing(i)) return std::nullopt;
        return is_word(i) ? Integer{words_[i]} : long_number(i);
    }

    bool agrees_with(const Numbers& other, std::size_t i) const {
        if (kinds_[i] != other.kinds_[i]) return false;
        return is_word(i) ? words_[i] == other.words_[i] : is_missing(i) || long_number(i) == other.long_number(i);
    }

    /// The least and the greatest, unless all are missing.
    std::optional<std::pair<Integer, Integer>> extremes() const {
        Word least = UINT64_MAX;
        Word greatest = 0;
        for (std::size_t i = 0; i < size(); ++i) {
            if (!is_word(i)) continue;
            least = std::min(least, words_[i]);
            greatest = std::max(greatest, words_[i]);
        }
        const bool has_words = least <= greatest;
        if (longs_.empty())
            return has_words ? std::optional{std::pair{Integer{least}, Integer{greatest}}} : std::nullopt;
        const auto [shortest, longest] = std::minmax_element(longs_.begin(), longs_.end());
        return std::pair{has_words ? Integer{least} : *shortest, *longest};
    }

    void clear() noexcept {
        words_.clear();
        kinds_.clear();
        longs_.clear();
        long_bytes_ = 0;
        others_ = 0;
    }

    void append_missing() { append(Kind::missing, 0); }
    void append(Word n) { append(Kind::word, n); }
    void append(const Integer& n) { fits_word(n) ? append(low_word(n)) : append_long(Integer{n}); }
    void append(Integer&& n) { fits_word(n) ? append(low_word(n)) : append_long(std::move(n)); }
    void append_from(const Numbers& other, std::size_t i) {
        other.kinds_[i] == Kind::long_number ? append(other.long_number(i)) : append(other.kinds_[i], other.words_[i]);
    }

    /// Appends `count` words for the caller to fill.
    std::span<Word> append_words(std::size_t count) {
        words_.resize(size() + count);
        kinds_.resize(size(), Kind::word);
        return std::span{words_}.last(count);
    }
    /// For a word.
    void make_missing(std::size_t i) noexcept {
        kinds_[i] = Kind::missing;
        ++others_;
    }

    /// Appends origin + offset + i * step for i below `count`. Offsets stay from 0 to 2^63.
    void append_run(const Integer& origin, Word offset, int step, std::size_t count) {
        const auto stride = static_cast<Word>(static_cast<std::int64_t>(step));
        if (fits_word(origin) && low_word(origin) >> 63 == 0) {
            const Word first = low_word(origin) + offset;
            Word* const run = append_words(count).data();
#pragma GCC unroll 4
            for (std::size_t i = 0; i < count; ++i) run[i] = first + i * stride;
        } else {
            for (std::size_t i = 0; i < count; ++i) append(origin + (offset + i * stride));
        }
    }

private:
    enum class Kind : std::uint8_t { missing, word, long_number };

    void append(Kind kind, Word word) {
        words_.push_back(word);
        kinds_.push_back(kind);
        if (kind != Kind::word) ++others_;
    }
    void append_long(Integer&& n) {
        append(Kind::long_number, longs_.size());
        long_bytes_ += limbs(n).size_bytes() + 2 * sizeof n;
        longs_.push_back(std::move(n));
    }

    std::vector<Word> words_; ///< For a long number, its index in longs_.
    std::vector<Kind> kinds_;
    std::vector<Integer> longs_;
    std::size_t long_bytes_ = 0;
    std::size_t others_ = 0; ///< How many are not words.
};

} // namespace nimbers::detail
