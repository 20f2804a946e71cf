#pragma once

// Arithmetic modulo a polynomial over GF(p). Here a polynomial is a label too: its coefficients are the digits.

#include <nimbers/algebra/polynomial.hpp>
#include <nimbers/core/job.hpp>

#include "field/state.hpp"

#include <memory>
#include <optional>

namespace nimbers::detail {

/// GF(p)[x] / (f) for a monic f of positive degree. Until f is known to be irreducible it is only a ring, and may be
/// used for sums, products and Frobenius powers but not for inverses or roots.
class ResidueState : public FieldState {
public:
    const Integer& modulus() const noexcept { return modulus_; }
    /// The label of the class of x.
    Word generator() const noexcept;

    /// The monic greatest common divisor of `a` and the modulus.
    virtual Integer common_factor(In a) const = 0;

    /// A field's usual name if it has one, however it was made.
    std::string name() const final;

protected:
    ResidueState(Word p, std::size_t degree, std::size_t stride, Integer modulus)
        : FieldState{p, degree, stride}, modulus_{std::move(modulus)} {}

private:
    Integer modulus_;
};

using ResiduePointer = std::shared_ptr<const ResidueState>;

ResiduePointer make_binary_residues(const Integer& modulus);
ResiduePointer make_odd_residues(Word p, const Integer& modulus);

inline ResiduePointer make_residues(Word p, const Integer& modulus) {
    return p == 2 ? make_binary_residues(modulus) : make_odd_residues(p, modulus);
}

/// The state of a PolynomialField, or null for any other field.
inline const ResidueState* as_residues(const FieldState& field) noexcept {
    return dynamic_cast<const ResidueState*>(&field);
}

/// Whether a PolynomialField may have this degree.
bool is_modulus_within_limit(Word p, std::size_t degree);

/// The polynomial over GF(p) with this label, and back.
Polynomial polynomial_with_label(Word p, const Integer& label);
Integer label_of_polynomial(const Polynomial& f);

/// An irreducible factor of least degree of the ring's modulus, or nothing if the modulus is irreducible.
std::optional<Integer> find_modulus_factor(const ResidueState& ring, const Job& job);

/// The first irreducible polynomial from x^degree + x on, in order of label, for a degree of at least 2.
Integer first_irreducible(Word p, std::size_t degree, const Job& job);

} // namespace nimbers::detail
