#pragma once

// The entries of pow2 repeat. 2^i * 2^j depends only on the sums of the bits of i and j, place by place, so the 4^m
// entries of an aligned square of side 2^m have just 3^m values. Keeping their digits saves nearly all the work.

#include "tables/compute/power_products.hpp"
#include "tables/compute/sweep.hpp"

#include <nimbers/core/label.hpp>

#include <memory>
#include <mutex>
#include <vector>

namespace nimbers::detail {

/// A cache, shared by the workers of a sweep, of the text of every entry in a band of 2^m rows.
class PowerTexts {
public:
    /// Null for another kind of table, and for a window where no entry would be met again while it is kept.
    static std::unique_ptr<PowerTexts> for_window(const Sweep& sweep, Notation notation);

    /// The bytes that `write` needs at `out`.
    std::size_t room() const noexcept { return room_; }
    /// Writes 2^i * 2^j and returns its end.
    char* write(char* out, Word i, Word j, unsigned worker);

private:
    struct Slot {
        std::mutex mutex;
        Word key = UINT64_MAX;
        std::size_t length = 0;
    };

    PowerTexts(Notation notation, std::size_t room, unsigned band_bits, std::size_t squares, std::size_t slots);

    Notation notation_;
    std::size_t room_;
    unsigned band_bits_;                  ///< m.
    std::size_t squares_;                 ///< How many squares of side 2^m are kept: a power of two.
    std::vector<unsigned> ternary_;       ///< The bits of each number below 2^m, read as ternary digits.
    std::vector<Slot> slots_;             ///< 3^m for each square.
    std::unique_ptr<char[]> texts_;       ///< room_ bytes for each slot, untouched until they are needed.
    std::vector<PowerProducts> products_; ///< One for each worker.
};

} // namespace nimbers::detail
