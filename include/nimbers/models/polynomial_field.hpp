#pragma once

#include <nimbers/algebra/polynomial.hpp>
#include <nimbers/core/job.hpp>
#include <nimbers/field/field.hpp>

namespace nimbers {

/// GF(p)[x] / (f). The digits of a label in base p are the coefficients, lowest first.
/// Fields with the same monic modulus are equal, however they were named.
class PolynomialField : public Field {
public:
    /// For an irreducible polynomial, monic or not, with its coefficients in the prime field. Proving it irreducible
    /// takes degree / 2 products and p-th powers. Throws DomainError, naming a factor if there is one, and
    /// LimitExceeded past limits::binary_modulus_bits or limits::odd_modulus_bits.
    explicit PolynomialField(const Polynomial& modulus, const Job& job = {});

    /// The bytes of AES: x^8 + x^4 + x^3 + x + 1.
    [[nodiscard]] static PolynomialField aes();
    /// The field of GCM: x^128 + x^7 + x^2 + x + 1. A label is a GCM block with its 128 bits reversed.
    [[nodiscard]] static PolynomialField ghash();
    /// The field of the Conway polynomial of this degree. Throws DomainError if the library does not have it.
    [[nodiscard]] static PolynomialField conway(const detail::IntegerArgument& p,
                                                const detail::IntegerArgument& degree);

    /// Monic, over the prime field.
    [[nodiscard]] Polynomial modulus() const;
    /// The class of x, which is a root of the modulus. Above degree 1 its label is p. It need not be primitive.
    [[nodiscard]] Element generator() const;

private:
    friend class Field;
    explicit PolynomialField(detail::Parent parent) noexcept : Field{std::move(parent)} {}
    static bool describes(const detail::Parent& parent) noexcept;
};

} // namespace nimbers
