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

/// 2^i * 2^j in the working form, for exponents below 64.
const Word& short_power_product(Word i, Word j) {
    static const auto products = [] {
        std::array<Word, std::size_t{64} * 64> table{};
        for (std::size_t n = 0; n < table.size(); ++n) table[n] = word_product(Word{1} << n / 64, Word{1} << n % 64);
        kernel().to_working(table.data(), table.data(), table.size());
        return table;
    }();
    return products[64 * i + j];
}

} // namespace

std::span<const Word> PowerProducts::operator()(Word i, Word j) {
    const Word row = i / 64;
    const Word column = j / 64;
    Tile& tile = tiles_[row % 2 * 2 + column % 2];
    if (tile.row != row || tile.column != column) {
        multiply_limb_powers(tile.factor, row, column);
        tile.zeros = std::ranges::find_if(tile.factor, [](Word limb) { return limb != 0; }) - tile.factor.begin();
        tile.row = row;
        tile.column = column;
    }
    product_.resize(tile.factor.size());
    Word* const rest = std::fill_n(product_.data(), tile.zeros, 0);
    const std::size_t count = product_.size() - tile.zeros;
    working::scale(rest, &short_power_product(i % 64, j % 64), tile.factor.data() + tile.zeros, 1, count);
    kernel().to_labels(rest, rest, count);
    return product_;
}

} // namespace nimbers::detail
