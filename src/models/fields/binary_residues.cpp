// Polynomials over GF(2) modulo a fixed one, on the carry-less kernels.

#include "models/fields/residues.hpp"

#include "kernels/binary/bit_polynomial.hpp"
#include "kernels/kernel.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

/// An element is the limbs of its label.
class BinaryResidues final : public ResidueState {
public:
    BinaryResidues(const Integer& f, std::size_t n)
        : ResidueState{2, n, (n + 63) / 64 * sizeof(Word), f}, width_{(n + 63) / 64}, divisor_{limbs(f)} {}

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

    void invert_one(Out out, In a) const override {
        const gf2::Bits inverse = gf2::gcd_with_cofactor(residues(a, 1), limbs(modulus())).s;
        set_zero(out);
        std::ranges::copy(inverse, words(out));
    }
    Integer common_factor(In a) const override { return from_limbs(gf2::gcd(residues(a, 1), limbs(modulus()))); }

private:
    static Word* words(Out a) noexcept { return reinterpret_cast<Word*>(a); }
    static const Word* words(In a) noexcept { return reinterpret_cast<const Word*>(a); }
    gf2::Words residues(Out a, std::size_t count) const noexcept { return {words(a), count * width_}; }
    gf2::ConstWords residues(In a, std::size_t count) const noexcept { return {words(a), count * width_}; }

    std::size_t width_;
    gf2::Modulus divisor_;
};

} // namespace

ResiduePointer make_binary_residues(const Integer& modulus) {
    return std::make_shared<BinaryResidues>(modulus, bit_length(modulus) - 1);
}

} // namespace nimbers::detail
