#pragma once

#include "kernels/kernel.hpp"

#include <cstddef>

namespace nimbers::detail::working {

/// As Kernel::multiply_blocks, for blocks of 8 limbs or more. The first call at each size makes tables, which are kept
/// and are about three times as large as a long block.
void multiply_by_series(Word* out, const Word* a, const Word* b, std::size_t b_stride, std::size_t size,
                        std::size_t count);

} // namespace nimbers::detail::working
