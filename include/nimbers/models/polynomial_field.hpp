#pragma once

#include <nimbers/algebra/polynomial.hpp>
#include <nimbers/core/job.hpp>
#include <nimbers/models/extension_field.hpp>

namespace nimbers {

/// GF(p)[x] / (f): an extension of the prime field. The digits of a label in base p are the coefficients, lowest first.
/// Fields with the same monic modulus are equal, however they were named.
class PolynomialField : public ExtensionField {
public:
    /// For an irreducible polynomial, monic or not, with its coefficients in the prime field.
    /// Throws as ExtensionField does.
    explicit PolynomialField(const Polynomial& modulus, const Job& job = {});

    /// The bytes of AES: x^8 + x^4 + x^3 + x + 1.
    [[nodiscard]] static PolynomialField aes();
    /// The field of GCM: x^128 + x^7 + x^2 + x + 1. A label is a GCM block with its 128 bits reversed.
    [[nodiscard]] static PolynomialField ghash();
    /// The field of the Conway polynomial of this degree. Throws DomainError if the library does not have it.
    [[nodiscard]] static PolynomialField conway(const detail::IntegerArgument& p,
                                                const detail::IntegerArgument& degree);

private:
    friend class Field;
    explicit PolynomialField(detail::Parent parent) noexcept : ExtensionField{std::move(parent)} {}
    static bool describes(const detail::Parent& parent) noexcept;
};

} // namespace nimbers
