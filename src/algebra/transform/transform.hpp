#pragma once

// Products of polynomials that share their transforms.

#include "algebra/arrays.hpp"
#include "field/products.hpp"
#include "kernels/aligned_scratch.hpp"

#include <memory>

namespace nimbers::detail {

using TransformPointer = std::unique_ptr<const Transform>;

/// The field's own transform or the additive one. Null if it has none of that shape, or plain products are quicker.
TransformPointer make_transform(const StatePointer& state, const ProductShape& shape);

/// Reduces a polynomial of `count` coefficients, in place, by the modulus of a transform.
void wrap_around(const FieldState& field, const Transform& transform, Out coefficients, std::size_t count);

/// Uninitialised room for some spectra of a transform.
class Spectra {
public:
    Spectra(const Transform& transform, std::size_t count)
        : bytes_{transform.spectrum_bytes()}, room_{count * bytes_} {}

    Out operator[](std::size_t index) const noexcept { return room_.data() + index * bytes_; }

private:
    std::size_t bytes_;
    AlignedScratch<std::byte> room_;
};

/// A column of two polynomials.
struct PolynomialPair {
    Packed first;
    Packed second;
};

/// Multiplies each of the `columns` by the 2 by 2 matrix whose columns are `matrix`. Nothing has leading zeros.
void multiply_pairs(std::span<const PolynomialPair, 2> matrix, std::span<PolynomialPair> columns);

/// a += x^shift * b, without leading zeros.
void add_shifted(Packed& a, const Packed& b, std::size_t shift = 0);

} // namespace nimbers::detail
