#pragma once

#include "algebra/arrays.hpp"

namespace nimbers::detail {

/// Evaluates polynomials at all 2^bits points of a subspace of a binary field, and interpolates them back, each in
/// bits * 2^(bits - 1) products. It is the transform of Lin, Chung and Han on a Cantor basis.
///
/// The coefficients are seen as a table of rows. The upper layers of butterflies pair whole rows; the table is then
/// transposed so that the lower layers do too, and every call to the field is a long batch.
class AdditiveFft {
public:
    static constexpr unsigned least_bits = 5;

    /// The most bits for which a field has a transform; below least_bits if it has none.
    static unsigned most_bits(const FieldState& field) noexcept;

    AdditiveFft(const StatePointer& state, unsigned bits);

    /// The values of a polynomial of at most 2^bits coefficients, in an order that only interpolate relies on.
    Packed evaluate(In coefficients, std::size_t count);
    /// The 2^bits coefficients that give these values.
    Packed interpolate(Packed values);

private:
    enum class Direction : std::uint8_t { forward, backward };

    void expand(Out data, unsigned bits, unsigned low_bits, std::size_t width, Direction direction) const;
    void change_basis(Out data, unsigned bits, std::size_t width, Direction direction) const;
    void upper_layers(Out data, std::size_t count, std::size_t block, Direction direction) const;
    void lower_layers(Out data, std::size_t count, std::size_t node, Direction direction);

    const FieldState& field_;
    unsigned bits_;
    unsigned row_bits_;
    std::size_t row_;       ///< The length of a row.
    std::size_t column_;    ///< The length of a column, which is a row once transposed.
    Packed upper_twiddles_; ///< One for each block of a layer; all layers share them.
    Packed lower_twiddles_; ///< A column of them for each node of the binary tree of blocks.
    Packed products_;
    Packed table_;
};

} // namespace nimbers::detail
