// Polynomials over GF(2) modulo a fixed one, on the carry-less kernels.

#include "models/fields/residues.hpp"

#include "kernels/binary/carryless.hpp"
#include "kernels/kernel.hpp"
#include "kernels/scratch.hpp"

#include <algorithm>
#include <bit>

namespace nimbers::detail {
namespace {

/// A polynomial over GF(2) with fixed room, for Euclid's algorithm.
class BitPolynomial {
public:
    BitPolynomial(std::span<const Word> words, std::size_t room) : words_(room + 1) {
        std::ranges::copy(words, words_.begin());
        find_length(words.size());
    }

    /// The degree plus one; 0 for zero.
    std::size_t length() const noexcept { return length_; }
    std::span<const Word> words() const noexcept { return {words_.data(), (length_ + 63) / 64}; }

    /// Adds other * x^shift.
    void add_shifted(const BitPolynomial& other, std::size_t shift) noexcept {
        Word* out = words_.data() + shift / 64;
        Word carry = 0;
        for (const Word word : other.words()) {
            *out++ ^= word << shift % 64 | carry;
            carry = word >> 1 >> (63 - shift % 64);
        }
        *out ^= carry;
        find_length((std::max(length_, other.length_ + shift) + 63) / 64);
    }

private:
    void find_length(std::size_t size) noexcept {
        while (size != 0 && words_[size - 1] == 0) --size;
        length_ = size == 0 ? 0 : 64 * size - static_cast<std::size_t>(std::countl_zero(words_[size - 1]));
    }

    std::vector<Word> words_;
    std::size_t length_ = 0;
};

/// The words of a polynomial whose leading term, which starts a word, is left out.
std::vector<Word> tail_words(const Integer& f) {
    std::vector<Word> tail(limbs(f).begin(), limbs(f).end() - 1);
    while (tail.size() > 1 && tail.back() == 0) tail.pop_back();
    return tail;
}

/// x^(2n) / f, for f of degree n.
Integer barrett_reciprocal(const Integer& f) {
    const Integer power = Integer{1} << 2 * (bit_length(f) - 1);
    const BitPolynomial divisor{limbs(f), limbs(f).size()};
    Integer quotient;
    for (BitPolynomial rest{limbs(power), limbs(power).size()}; rest.length() >= divisor.length();) {
        mpz_setbit(mpz(quotient), rest.length() - divisor.length());
        rest.add_shifted(divisor, rest.length() - divisor.length());
    }
    return quotient;
}

/// The square of a polynomial of 32 bits.
constexpr Word spread_bits(Word a) noexcept {
    a = (a | a << 16) & 0x0000'ffff'0000'ffff;
    a = (a | a << 8) & 0x00ff'00ff'00ff'00ff;
    a = (a | a << 4) & 0x0f0f'0f0f'0f0f'0f0f;
    a = (a | a << 2) & 0x3333'3333'3333'3333;
    return (a | a << 1) & 0x5555'5555'5555'5555;
}

/// An element is the limbs of its label. To reduce a product, it and the modulus are both multiplied by the power of
/// x that makes the degree of the modulus a whole number of words.
class BinaryResidues final : public ResidueState {
public:
    BinaryResidues(const Integer& f, std::size_t n)
        : ResidueState{2, n, (n + 63) / 64 * sizeof(Word), f}, width_{(n + 63) / 64},
          shift_{static_cast<unsigned>(64 * width_ - n)}, tail_{tail_words(f << shift_)},
          reciprocal_tail_{tail_words(barrett_reciprocal(f << shift_))} {}

    void encode(Out out, const Integer& label) const override {
        set_zero(out);
        std::ranges::copy(limbs(label), words(out));
    }
    Integer decode(In a) const override { return from_limbs({words(a), width_}); }
    void encode_words(Out out, const Word* labels, std::size_t count) const override {
        if (width_ > 1) set_zero(out, count);
        for (std::size_t i = 0; i < count; ++i) words(out)[i * width_] = labels[i];
    }
    void decode_words(Word* labels, In a, std::size_t count) const override { std::copy_n(words(a), count, labels); }

    void add(Out out, In a, In b, std::size_t count) const override { kernel().add(out, a, b, count * stride()); }
    void subtract(Out out, In a, In b, std::size_t count) const override { add(out, a, b, count); }

    void multiply(Out out, In a, In b, std::size_t count) const override {
        if (width_ == 1) return multiply_words(words(out), words(a), words(b), count);
        reduce_each(out, count, [&](Word* product, std::size_t at) {
            carryless_multiply(product, words(a) + at, width_, words(b) + at, width_);
        });
    }
    void square(Out out, In a, std::size_t count) const override {
        if (width_ == 1) return multiply(out, a, a, count);
        reduce_each(out, count, [&](Word* product, std::size_t at) {
            for (const Word word : std::span{words(a) + at, width_}) {
                *product++ = spread_bits(word & 0xffff'ffff);
                *product++ = spread_bits(word >> 32);
            }
        });
    }

    void invert_one(Out out, In a) const override {
        const BitPolynomial cofactor = euclid(a).second;
        set_zero(out);
        std::ranges::copy(cofactor.words(), words(out));
    }
    Integer common_factor(In a) const override { return from_limbs(euclid(a).first.words()); }

private:
    static Word* words(Out a) noexcept { return reinterpret_cast<Word*>(a); }
    static const Word* words(In a) noexcept { return reinterpret_cast<const Word*>(a); }

    /// Barrett's reduction of the products that make_product(room, offset of the element in words) writes. A modulus
    /// with a short tail has a reciprocal with one as short, and then this takes linear time.
    template <class MakeProduct>
    void reduce_each(Out out, std::size_t count, MakeProduct make_product) const {
        DigitScratch<Word> scratch{4 * width_};
        Word* const product = scratch.data();
        Word* const quotient = product + width_;
        Word* const room = product + 2 * width_;
        const auto width = static_cast<mp_size_t>(width_);
        for (std::size_t at = 0; at < count * width_; at += width_) {
            make_product(product, at);
            if (shift_ != 0) mpn_lshift(product, product, 2 * width, shift_);
            carryless_multiply(room, quotient, width_, reciprocal_tail_.data(), reciprocal_tail_.size());
            for (std::size_t i = 0; i < reciprocal_tail_.size(); ++i) quotient[i] ^= room[width_ + i];
            carryless_multiply(room, quotient, width_, tail_.data(), tail_.size());
            for (std::size_t i = 0; i < width_; ++i) words(out)[at + i] = product[i] ^ room[i];
            if (shift_ != 0) mpn_rshift(words(out) + at, words(out) + at, width, shift_);
        }
    }

    /// The same for elements of one word.
    void multiply_words(Word* out, const Word* a, const Word* b, std::size_t count) const {
        const auto times = [schoolbook = kernel().carryless_schoolbook](Word x, Word y) {
            std::array<Word, 2> product{};
            schoolbook(product.data(), &x, 1, &y, 1);
            return product;
        };
        for (std::size_t i = 0; i < count; ++i) {
            const auto [low, high] = times(a[i] << shift_, b[i]);
            const Word quotient = high ^ times(high, reciprocal_tail_[0])[1];
            out[i] = (low ^ times(quotient, tail_[0])[0]) >> shift_;
        }
    }

    /// The greatest common divisor of `a` and the modulus, and what `a` must be multiplied by to give it.
    std::pair<BitPolynomial, BitPolynomial> euclid(In a) const {
        const Word one = 1;
        const std::size_t room = width_ + 1;
        std::pair larger{BitPolynomial{limbs(modulus()), room}, BitPolynomial{{}, room}};
        std::pair smaller{BitPolynomial{{words(a), width_}, room}, BitPolynomial{{&one, 1}, room}};
        for (; smaller.first.length() != 0; std::swap(larger, smaller)) {
            while (larger.first.length() >= smaller.first.length()) {
                const std::size_t shift = larger.first.length() - smaller.first.length();
                larger.first.add_shifted(smaller.first, shift);
                larger.second.add_shifted(smaller.second, shift);
            }
        }
        return larger;
    }

    std::size_t width_;
    unsigned shift_;
    std::vector<Word> tail_;
    std::vector<Word> reciprocal_tail_;
};

} // namespace

ResiduePointer make_binary_residues(const Integer& modulus) {
    return std::make_shared<BinaryResidues>(modulus, bit_length(modulus) - 1);
}

} // namespace nimbers::detail
