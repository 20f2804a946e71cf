// Polynomials over GF(p), for odd p, modulo a fixed one.

#include "models/fields/residues.hpp"

#include "kernels/digits/digit_arrays.hpp"
#include "kernels/digits/digit_product.hpp"
#include "kernels/scratch.hpp"

#include <algorithm>
#include <bit>

namespace nimbers::detail {
namespace {

/// An element is its digits, padded with zeros to the stride.
template <class Digit>
class OddResidues final : public ResidueState {
public:
    OddResidues(Word p, const Integer& label, const Polynomial& f)
        : ResidueState{p, static_cast<std::size_t>(f.degree()), stride_for(static_cast<std::size_t>(f.degree())),
                       label},
          prime_{p}, tail_{tail_of(f)},
          reciprocal_tail_{tail_of(Polynomial::monomial(f.field().one(), 2 * degree()) / f)} {}

    Word product_cost() const override { return 3 * digit_product_cost(prime_, degree()); }

    void encode(Out out, const Integer& label) const override {
        set_zero(out);
        std::ranges::copy(Radix{prime_.p()}.digits(label), digits(out));
    }
    Integer decode(In a) const override {
        return Radix{prime_.p()}.from_digits(std::vector<std::uint32_t>(digits(a), digits(a) + degree()));
    }
    void encode_words(Out out, const Word* labels, std::size_t count) const override {
        set_zero(out, count);
        for (std::size_t i = 0; i < count; ++i) {
            Digit* next = digits(out + i * stride());
            for (Word rest = labels[i]; rest != 0;) {
                const auto [quotient, remainder] = prime_.divisor().divide(rest);
                *next++ = static_cast<Digit>(remainder);
                rest = quotient;
            }
        }
    }
    void decode_words(Word* labels, In a, std::size_t count) const override {
        for (std::size_t i = 0; i < count; ++i, a += stride()) {
            labels[i] = 0;
            for (std::size_t place = degree(); place-- > 0;) labels[i] = labels[i] * prime_.p() + digits(a)[place];
        }
    }

    void add(Out out, In a, In b, std::size_t count) const override {
        Arrays::add(prime_, digits(out), digits(a), digits(b), count * stride() / sizeof(Digit));
    }
    void subtract(Out out, In a, In b, std::size_t count) const override {
        Arrays::subtract(prime_, digits(out), digits(a), digits(b), count * stride() / sizeof(Digit));
    }

    void multiply(Out out, In a, In b, std::size_t count) const override {
        const std::size_t n = degree();
        DigitScratch<Digit> scratch{4 * n};
        Digit* const product = scratch.data();
        for (std::size_t at = 0; at < count * stride(); at += stride()) {
            multiply_digits(prime_, product, {digits(a + at), n}, {digits(b + at), n});
            reduce(product, product + 2 * n);
            set_zero(out + at);
            std::copy_n(product, n, digits(out + at));
        }
    }

    void invert_one(Out out, In a) const override {
        encode(out, label_of_polynomial(extended_gcd(lift(a), polynomial_with_label(prime_.p(), modulus())).s));
    }
    Integer common_factor(In a) const override {
        return label_of_polynomial(gcd(lift(a), polynomial_with_label(prime_.p(), modulus())));
    }

private:
    using Arrays = DigitArrays<Digit>;

    static Digit* digits(Out a) noexcept { return reinterpret_cast<Digit*>(a); }
    static const Digit* digits(In a) noexcept { return reinterpret_cast<const Digit*>(a); }

    static std::size_t stride_for(std::size_t count) noexcept {
        const std::size_t bytes = count * sizeof(Digit);
        return bytes <= sizeof(Word) ? std::bit_ceil(bytes) : (bytes + sizeof(Word) - 1) / sizeof(Word) * sizeof(Word);
    }

    /// The digits of a monic polynomial without its leading term: at least one, and no more than it needs.
    static std::vector<Digit> tail_of(const Polynomial& f) {
        std::vector<Digit> tail;
        for (const Element& coefficient : f.coefficients())
            tail.push_back(static_cast<Digit>(low_word(coefficient.label())));
        tail.pop_back();
        while (tail.size() > 1 && tail.back() == 0) tail.pop_back();
        return tail;
    }

    Polynomial lift(In a) const { return polynomial_with_label(prime_.p(), decode(a)); }

    /// Barrett's reduction of 2n - 1 digits to n, with room for 2n more. A modulus with a short tail has a reciprocal
    /// with one as short, and then this takes linear time.
    void reduce(Digit* product, Digit* room) const {
        const std::size_t n = degree();
        if (n == 1) return;
        Digit* const quotient = product + n;
        if (reciprocal_tail_.size() > 2) {
            multiply_digits(prime_, room, {quotient, n - 1}, reciprocal_tail_);
            Arrays::add(prime_, quotient, quotient, room + n, reciprocal_tail_.size() - 2);
        }
        multiply_digits(prime_, room, {quotient, n - 1}, tail_);
        Arrays::subtract(prime_, product, product, room, std::min(n, n + tail_.size() - 2));
    }

    DigitModulus prime_;
    std::vector<Digit> tail_;            ///< f - x^n.
    std::vector<Digit> reciprocal_tail_; ///< x^(2n) / f - x^n.
};

} // namespace

ResiduePointer make_odd_residues(Word p, const Integer& modulus) {
    const Polynomial f = polynomial_with_label(p, modulus);
    if (p <= UINT8_MAX) return std::make_shared<OddResidues<std::uint8_t>>(p, modulus, f);
    return std::make_shared<OddResidues<std::uint32_t>>(p, modulus, f);
}

} // namespace nimbers::detail
