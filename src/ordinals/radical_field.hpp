#pragma once

#include "ordinals/radical.hpp"

#include <optional>

namespace nimbers::detail {

/// A step as a field. If it is flat, its scalars being GF(2)[g] / M(g), an element is packed as one polynomial modulo
/// M(y^q), and costs what one of a PolynomialField does. Otherwise it is packed as its q coefficients.
///
/// Digit number e of a label, in base |K|, is the coefficient of y^i, where i has the digits of e in base r reversed.
/// That is the order of the ordinals, since kappa(r^n) is the r-th power of kappa(r^(n+1)).
class RadicalField : public FieldState {
public:
    /// For labels that are those of a step with other scalars, and with the generator y / factor.
    struct Relabelling {
        LinearMapPointer scalars; ///< From the labels of ours to those of the others.
        Element factor;
    };

    RadicalField(const Element& radicand, PrimePower index, StatePointer base = prime_state(2),
                 const std::optional<Relabelling>& relabelling = std::nullopt);

    const Radical& radical() const noexcept { return radical_; }
    /// The q coefficients of an element, and back from at most that many.
    Packed split(In a) const;
    void join(Out out, const Packed& coefficients) const;

    std::string name() const override;
    Word product_cost() const final { return product_cost_; }

    void encode(Out out, const Integer& label) const final;
    Integer decode(In a) const final;
    void encode_words(Out out, const Word* labels, std::size_t count) const final;
    void decode_words(Word* labels, In a, std::size_t count) const final;

    void add(Out out, In a, In b, std::size_t count) const final;
    void subtract(Out out, In a, In b, std::size_t count) const final { add(out, a, b, count); }
    void multiply(Out out, In a, In b, std::size_t count) const final;
    void multiply_one(Out out, In a, In b) const final;
    void square(Out out, In a, std::size_t count) const final;
    void frobenius(Out out, In a, std::size_t steps, std::size_t count) const final;
    bool convolve(Out out, In a, std::size_t a_count, In b, std::size_t b_count) const final;
    void invert_one(Out out, In a) const final;

private:
    std::size_t exponent_of_digit(std::size_t digit) const noexcept;
    const LinearMap& word_labels() const;

    Radical radical_;
    RingPointer flat_; ///< Null unless the step is flat.
    Word product_cost_;
    /// With a relabelling: its map, and the powers of its factor and of the inverse of that.
    LinearMapPointer scalar_labels_;
    Packed factors_, inverse_factors_;
    Lazy<LinearMapPointer> word_labels_; ///< From packed words to labels.
};

} // namespace nimbers::detail
