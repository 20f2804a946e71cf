#pragma once

#include <nimbers/algebra/polynomial.hpp>
#include <nimbers/core/job.hpp>
#include <nimbers/field/field.hpp>

namespace nimbers {

/// base[x] / (f), over any finite field. A label has the labels of the coefficients as its digits, in base
/// base().size() and lowest first; so the base keeps its labels, and its elements mix with those of the extension.
/// Fields with the same base and monic modulus are equal. A product costs one of polynomials and a reduction.
class ExtensionField : public Field {
public:
    /// For an irreducible polynomial, monic or not, whose field is the base. Throws DomainError, naming a factor if
    /// there is one, and LimitExceeded past limits::binary_modulus_bits, limits::odd_modulus_bits or
    /// limits::extension_depth.
    explicit ExtensionField(const Polynomial& modulus, const Job& job = {});

    [[nodiscard]] Field base() const;
    /// Monic, over the base.
    [[nodiscard]] Polynomial modulus() const;
    /// The class of x, which is a root of the modulus. Unless that is linear, its label is base().size(). It need not
    /// be primitive.
    [[nodiscard]] Element generator() const;

protected:
    explicit ExtensionField(detail::Parent parent) noexcept : Field{std::move(parent)} {}

private:
    friend class Field;
    static bool describes(const detail::Parent& parent) noexcept;
};

} // namespace nimbers
