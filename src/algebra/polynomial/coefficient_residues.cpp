// Residues over any finite field, kept as their packed coefficients.

#include "algebra/polynomial/residue_ring.hpp"

#include "algebra/euclid/divisor.hpp"
#include "algebra/euclid/gcd.hpp"
#include "algebra/polynomial/product.hpp"
#include "core/digit_radix.hpp"
#include "field/products.hpp"
#include "field/stride.hpp"
#include "kernels/digits/digit_product.hpp"

#include <nimbers/core/limits.hpp>

#include <algorithm>
#include <bit>

namespace nimbers::detail {
namespace {

/// Writes the `count` digits of a label in base field.size(), as elements of that field. Quasi-linear.
void encode_digits(const FieldState& field, Out out, const Integer& label, std::size_t count) {
    if (field.size() <= limits::base) {
        const std::vector<std::uint32_t> digits = Radix{low_word(field.size())}.digits(label);
        field.set_zero(out, count);
        return field.encode_words(out, std::vector<Word>(digits.begin(), digits.end()).data(), digits.size());
    }
    if (count == 1) return field.encode(out, label);
    const std::size_t half = count / 2;
    Integer high;
    Integer low;
    divide_qr(label, integer_power(field.characteristic(), half * field.degree()), high, low);
    encode_digits(field, out, low, half);
    encode_digits(field, out + half * field.stride(), high, count - half);
}

Integer decode_digits(const FieldState& field, In a, std::size_t count) {
    if (field.size() <= limits::base) {
        std::vector<Word> digits(count);
        field.decode_words(digits.data(), a, count);
        return Radix{low_word(field.size())}.from_digits(std::vector<std::uint32_t>(digits.begin(), digits.end()));
    }
    if (count == 1) return field.decode(a);
    const std::size_t half = count / 2;
    return decode_digits(field, a, half) + decode_digits(field, a + half * field.stride(), count - half) *
                                               integer_power(field.characteristic(), half * field.degree());
}

/// A residue is its coefficients, padded with zeros to the stride.
class CoefficientResidues final : public ResidueRing {
public:
    CoefficientResidues(const Polynomial& f, std::string field_name)
        : ResidueRing{f, stride_for(f), std::move(field_name)}, scalars_{state_of(f)},
          slots_{stride() / scalars_.stride()}, divisor_{packed_of(f), SIZE_MAX},
          product_cost_{3 * (scalars_.base() == nullptr ? digit_product_cost(DigitModulus{characteristic()}, length())
                                                        : product_work(scalars_, length(), length()) + length())} {}

    Word product_cost() const override { return product_cost_; }
    Word square_cost() const override { return characteristic() == 2 ? product_cost_ / 2 : product_cost_; }

    void pack(Out out, In coefficients, std::size_t count) const override {
        scalars_.copy(out, coefficients, count);
        scalars_.set_zero(out + count * scalars_.stride(), slots_ - count);
    }
    void unpack(Out coefficients, In a) const override { scalars_.copy(coefficients, a, length()); }

    void encode(Out out, const Integer& label) const override {
        if (const Word word = low_word(label); fits_word(label)) return encode_words(out, &word, 1);
        set_zero(out);
        encode_digits(scalars_, out, label, length());
    }
    Integer decode(In a) const override {
        if (!has_word_labels()) return decode_digits(scalars_, a, length());
        Word label = 0;
        decode_words(&label, a, 1);
        return label;
    }
    void encode_words(Out out, const Word* labels, std::size_t count) const override {
        const bool is_one_digit = !fits_word(scalars_.size());
        const WordDivisor radix{is_one_digit ? 2 : low_word(scalars_.size())};
        in_digit_pieces(count, [&](Word* digits, std::size_t first, std::size_t piece) {
            std::fill_n(digits, piece * slots_, 0);
            for (std::size_t i = 0; i < piece; ++i) {
                Word* next = digits + i * slots_;
                if (is_one_digit) *next = labels[first + i];
                for (Word rest = is_one_digit ? 0 : labels[first + i]; rest != 0;) {
                    const auto [quotient, remainder] = radix.divide(rest);
                    *next++ = remainder;
                    rest = quotient;
                }
            }
            scalars_.encode_words(out + first * stride(), digits, piece * slots_);
        });
    }
    void decode_words(Word* labels, In a, std::size_t count) const override {
        const Word radix = low_word(scalars_.size());
        in_digit_pieces(count, [&](Word* digits, std::size_t first, std::size_t piece) {
            scalars_.decode_words(digits, a + first * stride(), piece * slots_);
            for (std::size_t i = 0; i < piece; ++i) {
                Word label = 0;
                for (std::size_t place = length(); place-- > 0;) label = label * radix + digits[i * slots_ + place];
                labels[first + i] = label;
            }
        });
    }

    void include(Out out, const FieldState& subfield, In a, std::size_t count) const override {
        PackedScratch constants{scalars_, count};
        repack(scalars_, constants.at(0), subfield, a, count);
        for (std::size_t i = 0; i < count; ++i) pack(out + i * stride(), constants.at(i), 1);
    }
    bool descend(Out out, In a) const override {
        scalars_.copy(out, a);
        return scalars_.is_zero(a + scalars_.stride(), length() - 1);
    }
    void scale_by_subfield(Out a, const FieldState& subfield, In factor) const override {
        Storage constant{scalars_.stride()};
        repack(scalars_, constant.data(), subfield, factor);
        scalars_.scale(a, constant.data(), a, length());
    }

    void add(Out out, In a, In b, std::size_t count) const override { scalars_.add(out, a, b, count * slots_); }
    void subtract(Out out, In a, In b, std::size_t count) const override {
        scalars_.subtract(out, a, b, count * slots_);
    }
    void negate(Out out, In a, std::size_t count) const override { scalars_.negate(out, a, count * slots_); }

    void multiply(Out out, In a, In b, std::size_t count) const override {
        if (works_by_columns(count)) return multiply_by_columns(out, a, b, count);
        PackedScratch product{scalars_, 2 * length()};
        for (std::size_t at = 0; at < count * stride(); at += stride()) {
            const std::size_t a_count = significant(a + at);
            const std::size_t b_count = significant(b + at);
            detail::convolve(coefficient_field(), product.at(0), a + at, a_count, b + at, b_count);
            reduce(out + at, product.at(0), a_count + b_count - 1);
        }
    }

    /// In characteristic 2 the cross terms cancel.
    void square(Out out, In a, std::size_t count) const override {
        if (characteristic() != 2 || works_by_columns(count)) return multiply(out, a, a, count);
        PackedScratch room{scalars_, 4 * length()};
        scalars_.set_zero(room.at(length()), length());
        for (std::size_t at = 0; at < count * stride(); at += stride()) {
            const std::size_t terms = significant(a + at);
            scalars_.square(room.at(length() - terms), a + at, terms);
            transpose_elements(scalars_, room.at(2 * length()), room.at(length() - terms), 2, terms);
            reduce(out + at, room.at(2 * length()), 2 * terms - 1);
        }
    }

    /// Kronecker's substitution: one long product over the base, with room between the residues for theirs.
    bool convolve(Out out, In a, std::size_t a_count, In b, std::size_t b_count) const override {
        if (!suits_substitution(*this, a_count, b_count)) return false;
        const std::size_t room = 2 * length() - 1;
        const auto spread = [&](In residues, std::size_t count) {
            Packed spaced = zeros(coefficient_field(), (count - 1) * room + length());
            for (std::size_t i = 0; i < count; ++i) unpack(spaced.at(i * room), residues + i * stride());
            return spaced;
        };
        Packed product = detail::convolve(spread(a, a_count), spread(b, b_count));
        for (std::size_t i = 0; i < a_count + b_count - 1; ++i) reduce(out + i * stride(), product.at(i * room), room);
        return true;
    }

    void invert_one(Out out, In a) const override {
        Packed coefficients = Packed::for_overwrite(coefficient_field(), significant(a));
        scalars_.copy(coefficients.at(0), a, coefficients.size());
        const Packed inverse = inverse_modulo(std::move(coefficients), packed_of(entries_of(modulus()).elements()));
        pack(out, inverse.at(0), inverse.size());
    }

private:
    static std::size_t stride_for(const Polynomial& f) noexcept {
        const std::size_t bytes = static_cast<std::size_t>(f.degree()) * state_of(f).stride();
        return bytes <= sizeof(Word) ? std::bit_ceil(bytes) : (bytes + sizeof(Word) - 1) / sizeof(Word) * sizeof(Word);
    }

    /// Calls step(room for their digits, first, count) on pieces of an array.
    template <class Step>
    void in_digit_pieces(std::size_t count, Step step) const {
        const std::size_t piece = piece_length(slots_ * sizeof(Word), count);
        DigitScratch<Word> digits{piece * slots_};
        for_each_piece(count, piece, [&](std::size_t first, std::size_t n) { step(digits.data(), first, n); });
    }

    /// How many coefficients there are without the leading zeros, but at least one.
    std::size_t significant(In a) const noexcept {
        std::size_t count = length();
        while (count > 1 && scalars_.is_zero(a + (count - 1) * scalars_.stride())) --count;
        return count;
    }

    /// Packs the residue of a polynomial, which it overwrites.
    void reduce(Out out, Out coefficients, std::size_t count) const {
        divisor_.divide_in_place(coefficients, count);
        pack(out, coefficients, std::min(count, length()));
    }

    /// A residue shorter than a vector leaves the base's batch operations nothing to work on, so many such residues are
    /// multiplied side by side.
    bool works_by_columns(std::size_t count) const noexcept {
        constexpr std::size_t vector_bytes = 32;
        return stride() <= vector_bytes && count > length();
    }

    /// The schoolbook product and long division, where column i holds coefficient i of every residue.
    void multiply_by_columns(Out out, In a, In b, std::size_t count) const {
        const std::size_t longest = piece_length(stride(), count);
        const Packed& tail = divisor_.negated_tail();
        PackedScratch room{scalars_, (4 * slots_ + 1) * longest};
        for_each_piece(count, longest, [&](std::size_t first, std::size_t piece) {
            const auto a_column = [&](std::size_t i) { return room.at(i * piece); };
            const auto b_column = [&](std::size_t i) { return a_column(slots_ + i); };
            const auto column = [&](std::size_t i) { return a_column(2 * slots_ + i); };
            const Out term = a_column(4 * slots_);
            transpose_elements(scalars_, a_column(0), a + first * stride(), piece, slots_);
            transpose_elements(scalars_, b_column(0), b + first * stride(), piece, slots_);
            scalars_.set_zero(column(0), 2 * slots_ * piece);
            for (std::size_t i = 0; i < length(); ++i) {
                for (std::size_t j = 0; j < length(); ++j) {
                    scalars_.multiply(term, a_column(i), b_column(j), piece);
                    scalars_.add(column(i + j), column(i + j), term, piece);
                }
            }
            for (std::size_t top = 2 * length() - 1; top-- > length();) {
                for (std::size_t j = 0; j < tail.size(); ++j) {
                    if (scalars_.is_zero(tail.at(j))) continue;
                    scalars_.add_scaled(column(top - length() + j), tail.at(j), column(top), piece);
                }
            }
            scalars_.set_zero(column(length()), (slots_ - length()) * piece);
            transpose_elements(scalars_, out + first * stride(), column(0), slots_, piece);
        });
    }

    const FieldState& scalars_;
    std::size_t slots_; ///< The coefficients and the padding of one residue.
    Divisor divisor_;
    Word product_cost_;
};

} // namespace

RingPointer make_coefficient_residues(const Polynomial& modulus, std::string name) {
    return std::make_shared<CoefficientResidues>(monic(modulus), std::move(name));
}

} // namespace nimbers::detail
