#pragma once

#include "algebra/arrays.hpp"
#include "field/products.hpp"

namespace nimbers::detail {

/// Evaluates polynomials at all 2^bits points of a subspace of a binary field, and interpolates them back, each in
/// bits * 2^(bits - 1) products. It is the transform of Lin, Chung and Han on a Cantor basis.
///
/// The coefficients are seen as a table of rows. The upper layers of butterflies pair whole rows; the table is then
/// transposed so that the lower layers do too, and every call to the field is a long batch.
class AdditiveFft final : public Transform {
public:
    static constexpr unsigned least_bits = 5;

    /// The most bits for which a field has a transform; below least_bits if it has none.
    static unsigned most_bits(const FieldState& field) noexcept;
    /// The least length at which it pays, where each transform serves several products.
    static std::size_t shortest_shared(const FieldState& field) noexcept;

    AdditiveFft(const StatePointer& state, unsigned bits);

    std::vector<std::size_t> lower_exponents() const override;
    void forward(Out spectrum, In coefficients, std::size_t count) const override;
    void backward(Out coefficients, std::size_t first, std::size_t count, std::span<const In> left,
                  std::span<const In> right) const override;

private:
    enum class Direction : std::uint8_t { forward, backward };

    void expand(Out data, unsigned bits, unsigned low_bits, std::size_t width, Direction direction) const;
    void change_basis(Out data, unsigned bits, std::size_t width, Direction direction) const;
    void upper_layers(Out data, std::size_t count, std::size_t block, Direction direction) const;
    void lower_layers(Out data, std::size_t count, std::size_t node, Direction direction, Out products) const;

    const FieldState& field_;
    unsigned bits_;
    unsigned row_bits_;
    std::size_t row_;       ///< The length of a row.
    std::size_t column_;    ///< The length of a column, which is a row once transposed.
    Packed upper_twiddles_; ///< One for each block of a layer; all layers share them.
    Packed lower_twiddles_; ///< A column of them for each node of the binary tree of blocks.
};

} // namespace nimbers::detail
