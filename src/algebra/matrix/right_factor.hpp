#pragma once

// Products of packed matrices.

#include "algebra/arrays.hpp"
#include "algebra/work.hpp"
#include "kernels/binary/bit_matrix.hpp"

namespace nimbers::detail {

/// The work in this many products of entries, within a product of matrices or an elimination.
Word matrix_work(const FieldState& field, DoubleWord products);

/// A part of a matrix, whose rows start `pitch` elements apart.
struct PackedRows {
    In first;
    std::size_t pitch;
};

/// A matrix, laid out to be the right factor of many products.
class RightFactor {
public:
    /// May go on reading the entries where they are.
    RightFactor(const StatePointer& state, PackedRows entries, std::size_t rows, std::size_t columns);
    RightFactor(Packed entries, std::size_t rows, std::size_t columns);
    RightFactor(const RightFactor&) = delete;
    RightFactor& operator=(const RightFactor&) = delete;
    ~RightFactor() = default;

    /// The product of `left`, a matrix of `count` rows, with this one.
    Packed multiply(In left, std::size_t count, WorkMeter& meter) const;
    /// Adds that product to rows that start `pitch` elements apart.
    void add_product(Out sum, std::size_t pitch, PackedRows left, std::size_t count, WorkMeter& meter) const;

private:
    enum class Method : std::uint8_t {
        bits,        ///< Over GF(2).
        by_field,    ///< FieldState::add_matrix_product.
        dots,        ///< With the entries transposed.
        scaled_rows, ///< Which passes over the zeros of the left factor.
    };

    static Method choose_method(const FieldState& field, std::size_t rows, std::size_t columns);
    /// The same for a band of rows, which one pass over this matrix serves.
    void add_band(Out sum, std::size_t pitch, PackedRows left, std::size_t count, WorkMeter& meter) const;

    PackedRows entries_;
    Packed kept_; ///< The entries, unless they are the caller's or in `bits_`.
    gf2::Matrix bits_;
    std::size_t rows_;
    std::size_t columns_;
    Method method_;
};

} // namespace nimbers::detail
