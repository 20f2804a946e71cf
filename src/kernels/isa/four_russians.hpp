#pragma once

// Products of bit matrices by the method of the Four Russians: with the 16 sums of four rows of b in a table, four
// entries of a cost one look-up. Larger tables would need fewer look-ups, but would not stay in the first cache.

#include "kernels/isa/memory.hpp"

namespace nimbers::detail {
namespace {

/// Kernel::add_bit_product on a strip of b and c that is Count chunks wide.
template <class Chunk, size_t Count>
[[gnu::noinline]] void add_strip_product(BitRows<Word> c, BitRows<const Word> a, BitRows<const Word> b, size_t rows,
                                         size_t depth) {
    constexpr size_t tables = 8;
    // Rows lie too far apart for the CPU to foresee them.
    constexpr size_t ahead = 6;
    alignas(64) Chunk sums[tables][16][Count];
    for (size_t first = 0; first < depth; first += 4 * tables) {
        for (size_t t = 0; t < tables; ++t) {
            for (size_t k = 0; k < Count; ++k) {
                Chunk terms[4], sum{};
                for (size_t bit = 0; bit < 4; ++bit) {
                    const size_t row = first + 4 * t + bit;
                    terms[bit] = row < depth ? read<Chunk>(b.words + row * b.stride, k) : Chunk{};
                }
                sums[t][0][k] = sum;
                NIMBERS_UNROLL
                for (unsigned i = 1; i < 16; ++i) sums[t][i ^ i / 2][k] = sum = sum ^ terms[__builtin_ctz(i)];
            }
        }
        for (size_t i = 0; i < rows; ++i) {
            const std::uint32_t entries = read<std::uint32_t>(a.words + i * a.stride, first / 32);
            if (entries == 0) continue;
            if (i + ahead < rows) {
                __builtin_prefetch(a.words + (i + ahead) * a.stride + first / 64);
                for (size_t k = 0; k < Count * sizeof(Chunk) / 8; k += 8)
                    __builtin_prefetch(c.words + (i + ahead) * c.stride + k);
            }
            Word* const row = c.words + i * c.stride;
            Chunk sum[Count];
            for (size_t k = 0; k < Count; ++k) sum[k] = read<Chunk>(row, k);
            // Each byte is 16 times the number of an entry.
            std::uint32_t places[] = {entries << 4 & 0xf0f0f0f0, entries & 0xf0f0f0f0};
            for (std::uint32_t& place : places) keep_in_register(place);
            NIMBERS_UNROLL
            for (size_t t = 0; t < tables; ++t) {
                const void* entry = advance(sums, (places[t % 2] >> t / 2 * 8 & 0xff) * sizeof(sum) / 16);
                keep_in_register(entry);
                for (size_t k = 0; k < Count; ++k) {
                    sum[k] = sum[k] ^ static_cast<const Chunk*>(entry)[16 * Count * t + k];
                    keep_in_register(sum[k]);
                }
            }
            for (size_t k = 0; k < Count; ++k) write(row, k, sum[k]);
        }
    }
}

template <class Chunk>
void add_bit_product(BitRows<Word> c, BitRows<const Word> a, BitRows<const Word> b, size_t rows, size_t depth,
                     size_t width) {
    // Enough rows to pay for the tables, and few enough for their strip to stay in the second cache.
    constexpr size_t band = 512;
    for (size_t first = 0; first < rows; first += band) {
        size_t done = 0;
        const auto add_strips = [&](size_t words, auto add_strip) {
            for (; width - done >= words; done += words) {
                add_strip({c.words + first * c.stride + done, c.stride}, {a.words + first * a.stride, a.stride},
                          {b.words + done, b.stride}, lesser(band, rows - first), depth);
            }
        };
        constexpr size_t chunk_words = sizeof(Chunk) / 8;
        add_strips(4 * chunk_words, add_strip_product<Chunk, 4>);
        add_strips(2 * chunk_words, add_strip_product<Chunk, 2>);
        add_strips(chunk_words, add_strip_product<Chunk, 1>);
        add_strips(1, add_strip_product<Word, 1>);
    }
}

/// Exchanges the two off-diagonal quarters of every square of side 2 Half, and then of each smaller side.
template <size_t Half = 32>
void transpose_squares(BitSquares& squares) {
    constexpr Word mask = ~Word{0} / ((Word{1} << Half) + 1);
    for (size_t first = 0; first < 64; first += 2 * Half) {
        for (size_t i = first; i < first + Half; ++i) {
            Word* __restrict const upper = squares.rows[i], * __restrict const lower = squares.rows[i + Half];
#pragma GCC unroll 1
            for (size_t k = 0; k < BitSquares::count; ++k) {
                const Word difference = (upper[k] >> Half ^ lower[k]) & mask;
                upper[k] ^= difference << Half;
                lower[k] ^= difference;
            }
        }
    }
    if constexpr (Half > 1) transpose_squares<Half / 2>(squares);
}

} // namespace
} // namespace nimbers::detail
