#pragma once

// Runs of bits that start anywhere in an array of words.

#include "kernels/binary/carryless.hpp"

namespace nimbers::detail {

/// Fills the words of `out` with `count` bits from bit `first` on. Past the end of `from` they are zeros.
inline void read_run(gf2::Words out, gf2::ConstWords from, std::size_t first, std::size_t count) noexcept {
    const auto word = [&](std::size_t i) { return i < from.size() ? from[i] : 0; };
    for (std::size_t i = 0, at = first / 64; i < out.size(); ++i, ++at) {
        out[i] = word(at) >> first % 64 | word(at + 1) << 1 << (63 - first % 64);
    }
    if (count % 64 != 0) out.back() &= (Word{1} << count % 64) - 1;
}

/// Adds `run` from bit `first` on. Its set bits must fit.
inline void add_run(gf2::Words to, std::size_t first, gf2::ConstWords run) noexcept {
    for (std::size_t i = 0, at = first / 64; i < run.size(); ++i, ++at) {
        to[at] ^= run[i] << first % 64;
        if (const Word spill = run[i] >> 1 >> (63 - first % 64); spill != 0) to[at + 1] ^= spill;
    }
}

} // namespace nimbers::detail
