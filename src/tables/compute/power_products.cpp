#include "tables/compute/power_products.hpp"

#include "kernels/binary/working_form.hpp"

#include <algorithm>
#include <bit>

namespace nimbers::detail {
namespace {

/// Sets `product` to 2^(64 i) * 2^(64 j) in the working form, one step x at a time from the lowest. If a lies in the
/// level below x, then a x is a moved to the high half, and a x^2 = a h + a x.
void multiply_limb_powers(std::vector<Word>& product, Word i, Word j) {
    product.assign(std::bit_ceil((i | j) + 1), 0);
    Word* const low = product.data();
    low[0] = 1;
    for (std::size_t half = 1; half < product.size(); half *= 2) {
        if ((i & j & half) != 0) {
            std::copy_n(low, half, low + half);
            working::times_h(low, half);
        } else if (((i | j) & half) != 0) {
            std::swap_ranges(low, low + half, low + half);
        }
    }
    while (product.back() == 0) product.pop_back();
}

} // namespace

std::span<const Word> PowerProducts::operator()(Word i, Word j) {
    const Word row = i / 64;
    const Word column = j / 64;
    Tile& tile = tiles_[row % 2 * 2 + column % 2];
    if (tile.row != row || tile.column != column) {
        multiply_limb_powers(tile.factor, row, column);
        tile.row = row;
        tile.column = column;
    }
    Word limb = word_product(Word{1} << i % 64, Word{1} << j % 64);
    kernel().to_working(&limb, &limb, 1);
    product_.resize(tile.factor.size());
    working::scale(product_.data(), &limb, tile.factor.data(), 1, product_.size());
    kernel().to_labels(product_.data(), product_.data(), product_.size());
    return product_;
}

} // namespace nimbers::detail
