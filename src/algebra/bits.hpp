#pragma once

// An array holds an element of GF(2) in a byte. Whatever costs more than one pass over it is done on packed bits.

#include "field/arrays.hpp"
#include "kernels/binary/bit_matrix.hpp"
#include "kernels/binary/bit_packing.hpp"
#include "kernels/binary/bit_polynomial.hpp"

namespace nimbers::detail {

inline bool is_gf2(const FieldState& field) noexcept {
    return field.characteristic() == 2 && field.base() == nullptr;
}

/// For a polynomial over GF(2) with no leading zeros, and back.
inline gf2::Bits bits_of(const Packed& f) {
    gf2::Bits bits(gf2::words_for(f.size()));
    pack_bits(bits.data(), f.at(0), f.size());
    return bits;
}

inline Packed coefficients_of(const StatePointer& field, gf2::ConstWords bits) {
    Packed f = Packed::for_overwrite(field, gf2::length(bits));
    unpack_bits(f.at(0), bits.data(), f.size());
    return f;
}

inline gf2::Matrix bit_matrix_of(In entries, std::size_t rows, std::size_t columns) {
    gf2::Matrix bits{rows, columns};
    for (std::size_t row = 0; row < rows; ++row) pack_bits(bits[row].data(), entries + row * columns, columns);
    return bits;
}

} // namespace nimbers::detail
