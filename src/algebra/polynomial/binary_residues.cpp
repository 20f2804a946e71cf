// Polynomials over GF(2) modulo a fixed one, on the carry-less kernels.

#include "algebra/polynomial/residue_ring.hpp"

#include "algebra/bits.hpp"
#include "field/products.hpp"
#include "kernels/kernel.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

/// An element is the limbs of its label.
class BinaryResidues final : public ResidueRing {
public:
    BinaryResidues(const Polynomial& f, std::string field_name)
        : ResidueRing{f, gf2::words_for(static_cast<std::size_t>(f.degree())) * sizeof(Word), std::move(field_name)},
          width_{stride() / sizeof(Word)}, modulus_bits_(bits_of(f).begin(), bits_of(f).end()),
          divisor_{modulus_bits_} {
        // Squaring is linear, so what costs is the reduction: two of a product's three parts, or less if f is sparse.
        const auto terms = static_cast<Word>(std::ranges::count_if(modulus_bits_, [](Word word) { return word != 0; }));
        square_cost_ = std::max<Word>(std::min(2 * FieldState::product_cost() / 3, terms * width_), 1);
    }

    Word square_cost() const override { return square_cost_; }

    Storage residue(const Polynomial& f) const override {
        Storage a{stride()};
        divisor_.reduce(residues(a.data(), 1), bits_of(f));
        return a;
    }
    Polynomial lift(const Storage& a) const override {
        const gf2::ConstWords bits = residues(a.data(), 1);
        return ArrayAccess::polynomial({{coefficient_field()}, {bits.begin(), bits.end()}, length()});
    }

    void pack(Out out, In coefficients, std::size_t count) const override {
        set_zero(out);
        pack_bits(words(out), coefficients, count);
    }
    void unpack(Out coefficients, In a) const override { unpack_bits(coefficients, words(a), length()); }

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
        divisor_.multiply(residues(out, count), residues(a, count), residues(b, count));
    }
    void square(Out out, In a, std::size_t count) const override {
        divisor_.square(residues(out, count), residues(a, count));
    }

    /// Kronecker's substitution: one carry-less product, with room between the residues for theirs.
    bool convolve(Out out, In a, std::size_t a_count, In b, std::size_t b_count) const override {
        if (!suits_substitution(*this, a_count, b_count)) return false;
        const std::size_t room = 2 * length() - 1;
        const auto spread = [&](In elements, std::size_t count) {
            gf2::Bits spaced(gf2::words_for(count * room) + 1);
            for (std::size_t i = 0; i < count; ++i) {
                for (std::size_t j = 0, at = i * room; j < width_; ++j, at += 64) {
                    const DoubleWord shifted = DoubleWord{words(elements)[i * width_ + j]} << at % 64;
                    spaced[at / 64] |= static_cast<Word>(shifted);
                    spaced[at / 64 + 1] |= static_cast<Word>(shifted >> 64);
                }
            }
            return spaced;
        };
        const std::size_t count = a_count + b_count - 1;
        gf2::Bits product = gf2::product(spread(a, a_count), spread(b, b_count));
        product.resize(gf2::words_for(count * room) + 2 * width_ + 1);
        const auto word_at = [&](std::size_t at, std::size_t bits) {
            const auto word = static_cast<Word>((DoubleWord{product[at / 64 + 1]} << 64 | product[at / 64]) >> at % 64);
            return bits < 64 ? word & ((Word{1} << bits) - 1) : word;
        };
        // A part is low + high * x^length, so that one batch of products reduces them all.
        gf2::Bits high(count * width_);
        gf2::Bits low(count * width_);
        for (std::size_t i = 0; i < count; ++i) {
            for (std::size_t j = 0; j < width_; ++j) {
                low[i * width_ + j] = word_at(i * room + 64 * j, length() - 64 * j);
                high[i * width_ + j] = word_at(i * room + length() + 64 * j, length() - 1 - 64 * j);
            }
        }
        gf2::Bits power = modulus_bits_;
        power[length() / 64] ^= Word{1} << length() % 64;
        scale(out, reinterpret_cast<In>(power.data()), reinterpret_cast<In>(high.data()), count);
        add(out, out, reinterpret_cast<In>(low.data()), count);
        return true;
    }

    void invert_one(Out out, In a) const override {
        const gf2::Bits inverse = gf2::gcd_with_cofactor(residues(a, 1), modulus_bits_).s;
        set_zero(out);
        std::ranges::copy(inverse, words(out));
    }

private:
    static Word* words(Out a) noexcept { return reinterpret_cast<Word*>(a); }
    static const Word* words(In a) noexcept { return reinterpret_cast<const Word*>(a); }
    gf2::Words residues(Out a, std::size_t count) const noexcept { return {words(a), count * width_}; }
    gf2::ConstWords residues(In a, std::size_t count) const noexcept { return {words(a), count * width_}; }

    std::size_t width_;
    gf2::Bits modulus_bits_;
    gf2::Modulus divisor_;
    Word square_cost_;
};

} // namespace

RingPointer make_binary_residues(const Polynomial& modulus, std::string name) {
    return std::make_shared<BinaryResidues>(modulus, std::move(name));
}

} // namespace nimbers::detail
