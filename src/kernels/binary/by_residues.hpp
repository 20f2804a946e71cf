#pragma once

#include "kernels/kernel.hpp"

#include <cstddef>

namespace nimbers::detail::working {

/// The product of two blocks of `size` limbs, a power of two from 32 up. `out` may be an operand. The first call at
/// each size makes two bit matrices, which are kept and are each about as large as two blocks.
void multiply_by_residues(Word* out, const Word* a, const Word* b, std::size_t size);

/// Whether to take the next `count` products of this size that way, given that it is at least the kernel's
/// least_by_residues.
bool residues_pay(std::size_t size, std::size_t count);

} // namespace nimbers::detail::working
