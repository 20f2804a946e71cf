#pragma once

// One step of Conway's tower: K[y] / (y^q + a), for a finite binary field K of *scalars*, a power q of an odd prime r
// that does not divide the degree of K, and a *radicand* a that is no r-th power in K.

#include "algebra/polynomial/residue_ring.hpp"
#include "kernels/binary/bit_matrix.hpp"
#include "models/embeddings/linear_map.hpp"
#include "ordinals/kappa.hpp"

#include <functional>

namespace nimbers::detail {

/// Up to this degree, scalars are cheaply rewritten in the powers of any generator, and cheaply raised to any power.
inline constexpr std::size_t short_scalars = 1024;

/// GF(2)[x] / f.
RingPointer residues_modulo(gf2::ConstWords f);

/// The field GF(2)(g) in the basis 1, g, g^2, ...
struct PowerBasis {
    /// For a g of this degree.
    PowerBasis(const Element& g, std::size_t degree, const Job& job);
    /// For an element of g's field that lies in GF(2)(g).
    Element rewrite(const Element& a) const;

    LinearMapPointer labels; ///< From those of `field` to those of g's field.
    RingPointer field;       ///< GF(2)[x] modulo the minimal polynomial of g.
};

/// 1, a, a^2, ...
Packed first_powers(const Element& a, std::size_t count);

/// Between the elements of a binary field whose stride is whole words, and the rows of a matrix.
gf2::Matrix rows_of(const Packed& elements);
Packed elements_of(const StatePointer& field, const gf2::Matrix& rows);

/// The arithmetic of a step on arrays of at most q coefficients, lowest first.
class Radical {
public:
    Radical(Element radicand, PrimePower index);

    const Element& radicand() const noexcept { return radicand_; }
    PrimePower index() const noexcept { return index_; }
    const StatePointer& scalars() const noexcept { return Access::parent(radicand_).state; }
    /// Whether the scalars are written in the powers of the radicand. Then y generates the whole field over GF(2).
    bool is_flat() const noexcept { return is_flat_; }

    /// Reduces up to 2q - 1 coefficients in place, leaving the first q.
    void fold(Out coefficients, std::size_t count) const;
    /// For nonempty factors.
    Packed product(const Packed& a, const Packed& b) const;
    /// The product of conjugate(a, k) for k below `count`, where that is the k-th power of an automorphism.
    Packed product_of_conjugates(const Packed& a, std::size_t count,
                                 const std::function<Packed(const Packed&, std::size_t)>& conjugate) const;
    /// a^(2^steps), with q coefficients. It costs a Frobenius power and a product for each, whatever the steps.
    Packed frobenius(Packed a, std::size_t steps) const;

    /// Another generator of the step, factor * y, and its q-th power.
    struct Generator {
        Element factor;
        Element radicand;
    };
    /// One whose radicand has this degree, which divides that of the scalars and is a multiple of order_of_two(r).
    Generator generator_over(std::size_t degree, const Job& job) const;

private:
    struct Monomial {
        Element coefficient;
        std::size_t exponent = 0;
    };
    /// A Frobenius power sends c y^i to conjugate(c) * factors[i] * y^(i * multiplier mod q).
    struct FrobeniusTable {
        Packed factors;
        std::size_t multiplier;
        gf2::Matrix conjugates; ///< Of the powers of the radicand, in a flat step.
    };

    void multiply(Monomial& a, const Monomial& b) const;
    Monomial frobenius_of_y(std::size_t steps) const;
    FrobeniusTable frobenius_table(std::size_t steps) const;
    Element trace_of_multiple(const Element& factor, std::size_t degree, const Job& job) const;

    Element radicand_;
    PrimePower index_;
    bool is_flat_;
    Cache<std::size_t, FrobeniusTable> tables_; ///< By their steps.
};

} // namespace nimbers::detail
