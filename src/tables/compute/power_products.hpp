#pragma once

// Nim-products of powers of two, with no product of long numbers.
//
// 2^i is the product of the steps x_k = 2^(2^k) for the bits k of i, so 2^i * 2^j is the product of x_k^e, where e is
// bit k of i plus bit k of j. The lowest six steps make one limb. The others make a long factor, which a tile of
// 64 by 64 entries shares, and an entry is that factor with each limb multiplied by the one limb.

#include <nimbers/core/integer.hpp>

#include <array>
#include <span>
#include <vector>

namespace nimbers::detail {

/// One thread uses one of these.
class PowerProducts {
public:
    /// The limbs of 2^i * 2^j, with no leading zero, for exponents below 2^24. Valid until the next call.
    /// Linear in their number, except for the first entry of a tile, which costs about half a square.
    std::span<const Word> operator()(Word i, Word j);

private:
    struct Tile {
        Word row = 0;
        Word column = 0;
        std::vector<Word> factor{1}; ///< In the working form, with no leading zero.
        std::size_t zeros = 0;       ///< How many of its lowest limbs are zero.
    };

    /// By the parity of row and column, so that a small window keeps all the tiles that it touches.
    std::array<Tile, 4> tiles_;
    std::vector<Word> product_;
};

} // namespace nimbers::detail
