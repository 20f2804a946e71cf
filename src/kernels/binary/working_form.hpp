#pragma once

// Arithmetic on blocks in the working form of kernel.hpp. A size is a power of two. `out` is the same array as an
// operand or apart from it. Working memory is linear in the operands.

#include "kernels/kernel.hpp"

#include <cstddef>

namespace nimbers::detail::working {

/// Below this size, starting threads costs more than they save.
inline constexpr std::size_t least_threaded_product = std::size_t{1} << 14;

/// Block by block. Huge blocks are shared between threads.
void multiply(Word* out, const Word* a, const Word* b, std::size_t size, std::size_t count = 1);

/// Multiplies each block by one `factor` of the same size, outside `out`.
void scale(Word* out, const Word* factor, const Word* a, std::size_t size, std::size_t count);

/// Multiplies each block by the nimber 2^(64 size - 1).
void times_h(Word* a, std::size_t size, std::size_t count = 1);

/// Needs no product of blocks.
void square(Word* out, const Word* a, std::size_t size, std::size_t count = 1);
void sqrt(Word* out, const Word* a, std::size_t size, std::size_t count = 1);

/// Sends zero to zero. Costs under two products.
void invert(Word* out, const Word* a, std::size_t size);

/// a^(2^steps), for steps below 64 size. Costs up to three products a block, and about half of one for each bit
/// of `steps`.
void frobenius(Word* out, const Word* a, std::size_t steps, std::size_t size, std::size_t count = 1);

} // namespace nimbers::detail::working
