#pragma once

// What arrays need beyond the kernels' own loops. `out` is the same array as an operand or apart from it.

#include "kernels/kernel.hpp"

#include <cstddef>

namespace nimbers::detail {

/// For labels of 1, 2, 4, 8 or 16 bytes.
const ArrayKernel& label_arrays(std::size_t bytes);

/// Inverts such labels, and sends zero to zero. Long arrays cost three products an element.
void invert_labels(void* out, const void* a, std::size_t bytes, std::size_t count);

namespace working {

/// out += factor * a, for `count` blocks and one factor outside `out`.
void add_scaled(Word* out, const Word* factor, const Word* a, std::size_t size, std::size_t count);

/// One block: the sum of the products of `count` blocks.
void dot(Word* out, const Word* a, const Word* b, std::size_t size, std::size_t count);

/// Inverts each block, and sends zero to zero.
void invert_each(Word* out, const Word* a, std::size_t size, std::size_t count);

} // namespace working
} // namespace nimbers::detail
