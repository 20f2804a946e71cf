#pragma once

// Euclid's arithmetic in GF(2)[x], on the words of carryless.hpp.

#include "kernels/binary/carryless.hpp"

#include <vector>

namespace nimbers::detail::gf2 {

/// A polynomial whose last word is not zero. Zero has no words.
using Bits = std::vector<Word>;

/// Without the zero words at its end.
ConstWords trimmed(ConstWords a) noexcept;

/// The degree plus one, and 0 for zero.
std::size_t length(ConstWords a) noexcept;

Bits sum(ConstWords a, ConstWords b);
Bits product(ConstWords a, ConstWords b);

/// a / x^count, without the remainder.
Bits shifted_down(ConstWords a, std::size_t count);

struct Division {
    Bits quotient, remainder;
};

/// A divisor that is prepared for Barrett's reduction. That costs two products, or linear time if few of its words are
/// nonzero. A *residue* is width() words that hold a polynomial of lower degree.
class Modulus {
public:
    /// For f of degree 1 or more.
    explicit Modulus(ConstWords f) : Modulus{f, f.size()} {}

    std::size_t degree() const noexcept { return degree_; }
    std::size_t width() const noexcept { return words_for(degree_); }

    /// Writes the residue of `a`, which may be of any length and overlap `out`.
    void reduce(Words out, ConstWords a) const;

    /// On arrays of residues, one by one. `out` is the same array as an operand or apart from it.
    void multiply(Words out, ConstWords a, ConstWords b) const;
    void square(Words out, ConstWords a) const;

private:
    friend Division divide(ConstWords a, ConstWords b);

    /// A polynomial that many others are multiplied by.
    class Factor {
    public:
        Factor() = default;
        explicit Factor(Bits bits);
        const Bits& bits() const noexcept { return bits_; }
        /// Writes a.size() + bits().size() words of the product, of which the first `unwanted` may be wrong.
        void multiply(Word* out, ConstWords a, std::size_t unwanted) const;

    private:
        Bits bits_;
        /// Where its nonzero words are, if they are few.
        std::vector<std::size_t> places_;
    };

    Modulus(ConstWords f, std::size_t longest_step);
    void divide_step(Word* a, Words quotient, Word* scratch) const;
    void divide_in_place(Words a, Words quotient) const;
    template <class MakeProduct>
    void reduce_products(Words out, MakeProduct make_product) const;

    std::size_t degree_;
    /// How many words of a quotient one step finds.
    std::size_t step_;
    /// f and x^(degree + 64 step) / f, each without its leading term.
    Factor tail_, reciprocal_;
};

/// For b other than zero. Costs a few products.
Division divide(ConstWords a, ConstWords b);

/// Zero only if both are.
Bits gcd(ConstWords a, ConstWords b);

/// gcd = s a + t b, with the s and t of Euclid's algorithm, whose degrees are least.
struct Bezout {
    Bits gcd, s, t;
};
Bezout extended_gcd(ConstWords a, ConstWords b);

/// The same without t. If the gcd is 1, then s is the inverse of a modulo b.
Bezout gcd_with_cofactor(ConstWords a, ConstWords b);

} // namespace nimbers::detail::gf2
